FILES ?= $(shell find core server tests -name node_modules -prune -o -name '*.[ch]' -print)
SCRIPTS = .ci/run $(shell find docker server tests -name node_modules -prune -o -name '*.sh' -print)
TEST_ALL += lint-c lint-shell
PACKAGES_ALL += clang clang-format clang-tidy shellcheck

.PHONY: format lint-c lint-shell
format: ## Format the C code
	clang-format -i $(FILES)

lint-c: $(addprefix tidy/,$(filter-out $(if $(X86_64),,%_avx2.c %_avx512.c),$(filter %.c,$(FILES))))
	clang-format --dry-run --Werror $(FILES)

tidy/%:
	@clang-tidy --quiet $* -- $(ALL_CPPFLAGS) -std=c11 $(if $(X86_64),$(AVX512_FLAGS))

lint-shell:
	shellcheck -x $(SCRIPTS)
