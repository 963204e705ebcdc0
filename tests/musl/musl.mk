# The service compiles against musl, as on Alpine. Debian has no libraries built for musl, so it is
# not linked; warnings are errors, so a call to what musl lacks is caught all the same. The part that
# needs no library is linked and run: the workers, the allocator and the Life engines.

RELEASE_CHECKS += musl-test
PACKAGES_RELEASE += musl-tools
MUSL_HEADERS := build/musl/include

# musl-gcc must not see /usr/include, which also holds glibc's, so the other headers are copied.
$(MUSL_HEADERS): Makefile
	rm -rf $@ && mkdir -p $@
	dpkg -L $(filter-out gcc libc6-dev,$(PACKAGES_RUN)) linux-libc-dev | sed -n 's|^/usr/include/\(.*\.h\)$$|\1|p' | \
		(cd /usr/include && xargs cp --parents --dereference -t $(abspath $@))

$(BUILD)/engines-on-workers: $(call objects,tests/musl/engines_on_workers.c) $(SERVER) $(CORE)
	$(LINK) -lm

.PHONY: musl-test
musl-test: $(MUSL_HEADERS) ## Compile the service against musl, and run its engines there
	+@$(SUBMAKE) $(PARALLEL) VARIANT=musl BUILD=build/musl CC=musl-gcc CFLAGS=-O0 WERROR=1 \
		CPPFLAGS='-isystem $< -isystem $</$(shell gcc -print-multiarch)' \
		build/musl/engines-on-workers build/musl/obj/server/main.o
	build/musl/engines-on-workers
