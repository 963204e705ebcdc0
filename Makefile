# `make help` lists the targets. Each folder of tests brings its own in a *.mk file.

VERSION := 1.0.0

# A variant builds in a folder of its own: make VARIANT=asan test
VARIANT ?=
BUILD ?= build$(if $(VARIANT),/$(VARIANT))
CFLAGS ?= -O3 -g
flags_asan := -O1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
flags_tsan := -O1 -fsanitize=thread

ALL_CPPFLAGS = -I. -D_GNU_SOURCE -DGROVE_VERSION='"$(VERSION)"' $(CPPFLAGS)
ALL_CFLAGS = -std=c11 -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
	-pthread $(CFLAGS) $(flags_$(VARIANT))
LINK = $(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^
CORE_LIBS := -lpng -lgif -lm
SERVER_LIBS := -lmicrohttpd -ljansson -lz $(CORE_LIBS)
CHECK_LIBS = $(shell pkg-config --libs check)

X86_64 := $(filter x86_64-%,$(shell $(CC) -dumpmachine 2>/dev/null))
AVX2_FLAGS := -mavx2 -mbmi -mbmi2 -mpopcnt
AVX512_FLAGS := $(AVX2_FLAGS) -mavx512f -mavx512bw -mavx512vl
sources = $(filter-out $(if $(X86_64),,%_avx2.c %_avx512.c),$(sort $(shell find $1 -name '*.c')))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$1)

CORE := $(BUILD)/libcore.a
SERVER := $(BUILD)/libserver.a
SUPPORT := $(BUILD)/libsupport.a
ASSETS := openapi.yaml $(sort $(wildcard server/web/*))

.SECONDARY:
.PHONY: all unit clean
all: $(BUILD)/grove ## Build build/grove

$(BUILD)/grove: $(call objects,server/main.c) $(SERVER) $(CORE)
	$(LINK) $(SERVER_LIBS)

$(CORE): $(call objects,$(call sources,core))
$(SERVER): $(call objects,$(filter-out server/main.c,$(call sources,server)))
$(SUPPORT): $(call objects,$(call sources,tests/support))
$(BUILD)/%.a:
	rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/obj/%_avx2.o: ALL_CFLAGS += $(AVX2_FLAGS)
$(BUILD)/obj/%_avx512.o: ALL_CFLAGS += $(AVX512_FLAGS)
$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/unit-tests: $(call objects,$(call sources,tests/unit)) $(SUPPORT) $(SERVER) $(CORE)
	$(LINK) $(SERVER_LIBS) $(CHECK_LIBS)

unit: $(BUILD)/unit-tests ## Run the unit tests
	$<

clean: ## Remove all that was built
	rm -rf build

include $(wildcard tests/*/*.mk)
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
