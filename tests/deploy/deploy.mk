# The image under podman, the package, nginx in front, and a first run on a bare system.

TEST_ALL += manifests-test container-test
PACKAGES_ALL += buildah podman runc mmdebstrap nodejs npm jq
RELEASE_CHECKS += replicas-test public-server-test package-test
PACKAGES_RELEASE += nodejs npm openssl lintian podman runc mmdebstrap

# Made from this system's own package sources, so that no image registry is needed.
BASE_ROOT := build/base-root.tar
AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo)

$(BASE_ROOT):
	@mkdir -p $(@D)
	$(AS_ROOT) tests/deploy/base_root.sh > $@.part && mv $@.part $@

.PHONY: manifests-test container-test replicas-test public-server-test package-test
.PHONY: newer-microhttpd-test bare-root-test
manifests-test: $(BUILD)/grove tests/node_modules/.package-lock.json
	$(NODE_TEST) tests/deploy/manifests.test.js

container-test: $(BASE_ROOT) ## Build the image and try it under podman; needs root
	$(AS_ROOT) tests/deploy/container.sh $<

# Debian's nginx is too old to look names up again, so with it that one test is skipped.
ifneq ($(shell command -v micromamba),)
RELEASE_CHECKS += newer-microhttpd-test
NGINX_PACKAGE := build/conda/nginx
NGINX_BINARY := $(NGINX_PACKAGE)/bin/nginx
else
NGINX_PACKAGE := build/debs/nginx
NGINX_BINARY := $(NGINX_PACKAGE)/usr/sbin/nginx
endif

build/conda/nginx:
	micromamba create --quiet --yes --prefix $(abspath $@) --channel conda-forge 'nginx>=1.27.3' || \
		{ rm -rf $@; exit 1; }

replicas-test: $(BUILD)/grove $(NGINX_PACKAGE)
	NGINX_BINARY=$(NGINX_BINARY) $(NODE_TEST) tests/deploy/replicas.test.js

public-server-test: $(BUILD)/grove build/debs/nginx tests/node_modules/.package-lock.json
	NGINX_BINARY=build/debs/nginx/usr/sbin/nginx $(NODE_TEST) tests/deploy/public_server.test.js

package-test: deb $(BASE_ROOT)
	$(AS_ROOT) tests/deploy/package.sh $(BASE_ROOT) $(BUILD)/grove_*.deb

# libmicrohttpd 1.0 has the same ABI. A folder with it alone leaves the other libraries as they are.
build/conda/microhttpd:
	micromamba create --quiet --yes --prefix $(abspath $@) --channel conda-forge 'libmicrohttpd>=1.0' || \
		{ rm -rf $@; exit 1; }
	mkdir $@/alone && ln -s ../lib/libmicrohttpd.so.12 $@/alone/

newer-microhttpd-test: $(BUILD)/grove $(BUILD)/http-tests $(BUILD)/load-tests build/conda/microhttpd
	export LD_LIBRARY_PATH=$(abspath build/conda/microhttpd/alone) GROVE=$< && $(BUILD)/http-tests && \
		CK_RUN_SUITE=tests/load/connections_test.c $(BUILD)/load-tests

bare-root-test: $(BASE_ROOT) ## Try `make run` and `make test` on a bare system; needs root
	$(AS_ROOT) tests/deploy/bare_root.sh $<
