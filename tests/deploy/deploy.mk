# The image under podman, replicas behind nginx, and a first run on a bare system.

TEST_ALL += manifests-test container-test
PACKAGES_ALL += buildah podman runc mmdebstrap nodejs npm jq
RELEASE_CHECKS += replicas-test
PACKAGES_RELEASE += nodejs

# Made from this system's own package sources, so that no image registry is needed.
BASE_ROOT := build/base-root.tar
AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo)

$(BASE_ROOT):
	@mkdir -p $(@D)
	$(AS_ROOT) tests/deploy/base_root.sh > $@.part && mv $@.part $@

.PHONY: manifests-test container-test replicas-test bare-root-test
manifests-test: $(BUILD)/grove tests/node_modules/.package-lock.json
	$(NODE_TEST) tests/deploy/manifests.test.js

container-test: $(BASE_ROOT) ## Build the image and try it under podman; needs root
	$(AS_ROOT) tests/deploy/container.sh $<

# Debian's nginx is too old to look names up again, so with it that one test is skipped.
ifneq ($(shell command -v micromamba),)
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

bare-root-test: $(BASE_ROOT) ## Try `make run` and `make test` on a bare system; needs root
	$(AS_ROOT) tests/deploy/bare_root.sh $<
