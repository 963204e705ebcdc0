# `make help` lists the targets. Each folder of tests brings its own in a *.mk file.

VERSION := 1.2.0
PREFIX ?= /usr/local

# A variant builds in a folder of its own: make VARIANT=asan test
VARIANT ?=
BUILD ?= build$(if $(VARIANT),/$(VARIANT))
CFLAGS ?= -O3 -g
SANITIZERS := -O1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
# It also counts edges, which costs little, so that the brief fuzzing can share this build.
flags_asan := $(SANITIZERS) -fsanitize-coverage=inline-8bit-counters,pc-table
flags_tsan := -O1 -fsanitize=thread

# The other compiler, so that these builds show its warnings too.
ifneq ($(filter asan fuzz,$(VARIANT)),)
CC := clang
endif

ALL_CPPFLAGS = -I. -D_GNU_SOURCE -DGROVE_VERSION='"$(VERSION)"' $(CPPFLAGS)
ALL_CFLAGS = -std=c11 -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
	$(if $(WERROR),-Werror) -pthread $(CFLAGS) $(flags_$(VARIANT))
LINK = $(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^
CORE_LIBS := -lpng -lgif -lnettle -lm
SERVER_LIBS := -lmicrohttpd -ljansson -ltiff -lisal -lz $(CORE_LIBS)
CHECK_LIBS = $(shell pkg-config --libs check)

X86_64 := $(filter x86_64-%,$(shell $(CC) -dumpmachine 2>/dev/null))
AVX2_FLAGS := -mavx2 -mbmi -mbmi2 -mpopcnt
AVX512_FLAGS := $(AVX2_FLAGS) -mavx512f -mavx512bw -mavx512vl
for_this_cpu = $(filter-out $(if $(X86_64),,%_avx2.c %_avx512.c),$1)
sources = $(call for_this_cpu,$(sort $(shell find $1 -name '*.c')))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$1)

CORE := $(BUILD)/libcore.a
SERVER := $(BUILD)/libserver.a
SUPPORT := $(BUILD)/libsupport.a

PACKAGES_RUN := gcc esbuild libc6-dev libmicrohttpd-dev libjansson-dev libpng-dev libgif-dev libtiff-dev nettle-dev zlib1g-dev libisal-dev
PACKAGES_TEST := $(PACKAGES_RUN) check pkg-config libcurl4-openssl-dev curl
NEED := @.ci/packages.sh
# A second make sees the packages that the first has just installed.
SUBMAKE = $(MAKE) --no-print-directory
PARALLEL = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))

.SECONDARY:
.PHONY: all unit run test test-rest test-all test-programs sanitized bench clean help
all: $(BUILD)/grove ## Build build/grove

# Each ETag follows the build ID.
$(BUILD)/grove: $(call objects,server/main.c) $(SERVER) $(CORE)
	$(LINK) $(SERVER_LIBS) -Wl,--build-id=sha1,-z,relro,-z,now

$(CORE): $(call objects,$(call sources,core))
$(SERVER): $(call objects,$(filter-out server/main.c,$(call sources,server)))
$(SUPPORT): $(call objects,$(call sources,tests/support))
$(BUILD)/%.a:
	rm -f $@ && $(AR) rcs $@ $^

# Threads have small stacks, and only the Life kernels may keep much on one. A
# sanitizer's padding would count too, so variants are not checked.
FRAME_LIMIT := 32768
$(BUILD)/obj/core/life/kernel/kernel_%.o: FRAME_LIMIT := 196608
$(BUILD)/obj/core/%.o $(BUILD)/obj/server/%.o: ALL_CFLAGS += \
	$(if $(VARIANT),,-Wframe-larger-than=$(FRAME_LIMIT))
$(BUILD)/obj/%_avx2.o: ALL_CFLAGS += $(AVX2_FLAGS)
$(BUILD)/obj/%_avx512.o: ALL_CFLAGS += $(AVX512_FLAGS)
$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

# These hold the version, which stands in this file.
$(call objects,$(shell grep -rl --include='*.c' GROVE_VERSION server tests/http tests/unit)): Makefile

$(BUILD)/unit-tests: $(call objects,$(call sources,tests/unit)) $(SUPPORT) $(SERVER) $(CORE)
	$(LINK) $(SERVER_LIBS) $(CHECK_LIBS)

unit: $(BUILD)/unit-tests ## Run the unit tests
	$<

include server/server.mk packaging/packaging.mk $(wildcard tests/*/*.mk)

run: ## Install what is missing, build, and serve; flags go in ARGS
	$(NEED) $(PACKAGES_RUN)
	+@$(SUBMAKE) -s $(PARALLEL) all
	$(BUILD)/grove $(ARGS)

test-programs: $(BUILD)/grove $(BUILD)/unit-tests $(BUILD)/http-tests

test: ## Install what is missing, and run the unit and HTTP tests
	$(NEED) $(PACKAGES_TEST)
	+@$(SUBMAKE) -s $(PARALLEL) test-programs
	+@$(SUBMAKE) unit http-test

sanitized:
	+@$(SUBMAKE) test VARIANT=asan
	+@$(SUBMAKE) fuzz-briefly

# lint-c is many small jobs, so as the last it keeps every core busy to the end.
test-rest: ## Run sanitizers, linters, fuzzers, and the Golly, browser, load and container tests
	$(NEED) $(PACKAGES_TEST) $(sort $(PACKAGES_ALL))
	+@$(SUBMAKE) -s $(PARALLEL) --output-sync=recurse sanitized \
		$(filter-out lint-c,$(TEST_ALL)) lint-c

test-all: ## Both test and test-rest
	+@$(SUBMAKE) test
	+@$(SUBMAKE) test-rest

bench: ## Measure speed as ratios to peers; bench-<name> runs one of tests/bench
	$(NEED) $(PACKAGES_TEST) $(sort $(PACKAGES_BENCH))
	+@$(SUBMAKE) -s $(PARALLEL) all $(BENCHES:bench-%=$(BUILD)/%-bench)
	+@$(SUBMAKE) -s -j1 $(BENCHES)

clean: ## Remove all that was built
	rm -rf build tests/node_modules

help: ## List the targets
	@sed -n 's/^\([a-z%-]*\):.* ## \(.*\)/\1\t\2/p' $(MAKEFILE_LIST) | expand -t 16

# A server is unpacked rather than installed, so that no daemon is left running.
build/debs/%:
	mkdir -p $@.part && cd $@.part && apt-get -qq download $* && dpkg-deb -x $*_*.deb .
	mv $@.part $@

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
