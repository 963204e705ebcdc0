# Compares the real binary with bgolly, on Golly's own collection and on rules and boards.

TEST_ALL += golly-test
PACKAGES_ALL += golly

$(BUILD)/golly-tests: $(call objects,$(wildcard tests/golly/*.c)) $(SUPPORT) $(SERVER) $(CORE)
	$(LINK) $(SERVER_LIBS) $(CHECK_LIBS) -lcurl

.PHONY: golly-test
golly-test: $(BUILD)/golly-tests $(BUILD)/grove ## Compare with bgolly on Golly's collection
	GROVE=$(BUILD)/grove $<
