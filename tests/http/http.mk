# Tests against the real binary. The harness joins the support library, for benchmarks to use too.

$(SUPPORT): $(call objects,$(call sources,tests/http/harness))

$(BUILD)/http-tests: $(call objects,$(wildcard tests/http/*.c)) $(SUPPORT) $(SERVER) $(CORE)
	$(LINK) $(SERVER_LIBS) $(CHECK_LIBS) -lcurl

# A whole run that passes leaves its requests and replies here, for contract-test.
EXCHANGES := $(BUILD)/exchanges.jsonl

$(EXCHANGES): $(BUILD)/http-tests $(BUILD)/grove $(wildcard tests/*/*.jsonl *.md docs/*.md docs/*/*.md)
	+@$(SUBMAKE) http-test

.PHONY: http-test
http-test: $(BUILD)/http-tests $(BUILD)/grove ## Run the HTTP tests
	@rm -f $(EXCHANGES) && : >$(EXCHANGES).part
	GROVE=$(BUILD)/grove GROVE_EXCHANGES=$(abspath $(EXCHANGES).part) $<
	@$(if $(CK_RUN_SUITE)$(CK_RUN_CASE),,mv $(EXCHANGES).part $(EXCHANGES))
