# What is checked before a release, and not by CI. It needs Debian on x86-64.

RELEASE_CHECKS += test-without-avx2 test-arm64
PACKAGES_RELEASE += qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
ARM64_PACKAGES := check libsubunit-dev libpng-dev libgif-dev nettle-dev zlib1g-dev
ARM64_ROOT := build/arm64-libraries
CORE_TEST_FOLDERS = $(wildcard $(patsubst core/%,tests/unit/%,$(wildcard core/*)))
API_SUPPORT := tests/support/%call.c tests/support/json_lines.c
CORE_TESTS = $(filter-out $(API_SUPPORT),$(call sources,$(CORE_TEST_FOLDERS) tests/support))
EMULATED := CK_TIMEOUT_MULTIPLIER=10

.PHONY: release-check test-arm64 test-without-avx2
release-check: ## Test what rarely breaks: other CPUs, musl, Firefox, nginx and the package
	$(NEED) $(PACKAGES_TEST) $(sort $(PACKAGES_RELEASE))
	+@$(SUBMAKE) -s $(PARALLEL) all
	+@$(SUBMAKE) -s -j1 $(RELEASE_CHECKS)

# `make test` links it too, which fails as soon as a test of the core calls the server.
test-programs: $(BUILD)/core-tests
$(BUILD)/core-tests: $(call objects,$(CORE_TESTS)) $(CORE) | $(BUILD)/core-is-pure
	$(LINK) $(CORE_LIBS) -lz $(CHECK_LIBS)

test-without-avx2:
	+@$(SUBMAKE) $(PARALLEL) $(BUILD)/core-tests
	$(EMULATED) qemu-x86_64 -cpu qemu64 $(BUILD)/core-tests

$(ARM64_ROOT):
	tests/release/arm64-libraries.sh $@ $(ARM64_PACKAGES)

test-arm64: | $(ARM64_ROOT)
	+@$(SUBMAKE) $(PARALLEL) build/arm64/core-tests BUILD=build/arm64 WERROR=1 \
		CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar CPPFLAGS='-isystem $(ARM64_ROOT)/usr/include' \
		LDFLAGS='-static -L$(ARM64_ROOT)/usr/lib/aarch64-linux-gnu'
	$(EMULATED) qemu-aarch64 build/arm64/core-tests
