# Each *_fuzz.c is a libFuzzer target, run by `make fuzz-<name>`. It starts from seeds/<name>/, and
# from the words in <name>.dict if there is one. What it learns and finds stays under build/fuzz.

FUZZ_NAMES := $(patsubst tests/fuzz/%_fuzz.c,%,$(wildcard tests/fuzz/*_fuzz.c))
FUZZ_SECONDS ?= 30
FUZZ_FLAGS ?= -max_total_time=$(FUZZ_SECONDS)
FUZZ_CORPUS ?= build/fuzz/corpus
FUZZ_VARIANT ?= fuzz
FUZZ_BUILD = build/$(FUZZ_VARIANT)
FUZZ_MAKE = $(SUBMAKE) $(PARALLEL) VARIANT=$(FUZZ_VARIANT) BUILD=$(FUZZ_BUILD)
flags_fuzz := $(SANITIZERS) -fsanitize=fuzzer-no-link
PACKAGES_ALL += clang libclang-rt-dev

$(BUILD)/%-fuzzer: $(BUILD)/obj/tests/fuzz/%_fuzz.o $(call objects,tests/fuzz/fuzz.c) \
		$(SUPPORT) $(SERVER) $(CORE)
	$(LINK) -fsanitize=fuzzer $(SERVER_LIBS)

# All are built first, or the makes below would build the same libraries side by side.
.PHONY: fuzz fuzz-briefly
fuzz: ## Fuzz each reader for FUZZ_SECONDS (one: fuzz-grid_text)
	+@$(FUZZ_MAKE) $(FUZZ_NAMES:%=$(FUZZ_BUILD)/%-fuzzer)
	+@$(SUBMAKE) $(FUZZ_NAMES:%=fuzz-%)

# From the seeds alone, and for a count of runs, so that a finding repeats.
fuzz-briefly:
	rm -rf build/fuzz/fresh
	+@$(SUBMAKE) fuzz FUZZ_VARIANT=asan FUZZ_CORPUS=build/fuzz/fresh \
		FUZZ_FLAGS='-seed=1 -runs=10000 -max_total_time=20 -reload=0'

fuzz-%:
	+@$(FUZZ_MAKE) $(FUZZ_BUILD)/$*-fuzzer
	@mkdir -p build/fuzz $(FUZZ_CORPUS)/$*
	@$(FUZZ_BUILD)/$*-fuzzer -timeout=10 -max_len=2048 -artifact_prefix=build/fuzz/$*- \
		$(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) $(FUZZ_FLAGS) \
		$(FUZZ_CORPUS)/$* $(wildcard tests/fuzz/seeds/$*) 2>build/fuzz/$*.log || \
		{ tail -n 80 build/fuzz/$*.log; exit 1; }
	@echo "$*: $$(tail -n 1 build/fuzz/$*.log)"
