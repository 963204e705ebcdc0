# Tests against the real binary. The harness joins the support library, for benchmarks to use too.

$(SUPPORT): $(call objects,$(call sources,tests/http/harness))

$(BUILD)/http-tests: $(call objects,$(wildcard tests/http/*.c)) $(SUPPORT) $(SERVER) $(CORE)
	$(LINK) $(SERVER_LIBS) $(CHECK_LIBS) -lcurl

.PHONY: http-test
http-test: $(BUILD)/http-tests $(BUILD)/grove ## Run the HTTP tests
	GROVE=$(BUILD)/grove $<
