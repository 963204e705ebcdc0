FILES ?= $(shell find core server tests -name node_modules -prune -o -name '*.[ch]' -print)
SCRIPTS = .ci/run $(shell find docker packaging server tests -name node_modules -prune -o -name '*.sh' -print)
TEST_ALL += lint-c lint-shell lint-python
PACKAGES_ALL += clang clang-format clang-tidy shellcheck flake8

.PHONY: format lint-c lint-shell lint-python
format: ## Format the C code
	clang-format -i $(FILES)

lint-c: ## Check the C code's layout, and run clang-tidy
	@clang-format --dry-run --Werror $(FILES)
	+@$(SUBMAKE) -k $(PARALLEL) $(addprefix tidy/,$(call for_this_cpu,$(filter %.c,$(FILES))))

# At its default of 225000 states a function, the analyzer takes longer than all the tests together.
ANALYZER_FLAGS := -Xclang -analyzer-config -Xclang max-nodes=50000

tidy/%:
	@clang-tidy --quiet $* -- $(ALL_CPPFLAGS) -std=c11 -fno-caret-diagnostics $(ANALYZER_FLAGS) \
		$(if $(X86_64),$(AVX512_FLAGS))

lint-shell:
	shellcheck -x $(SCRIPTS)

lint-python:
	flake8 --max-line-length 100 --extend-exclude node_modules tests
