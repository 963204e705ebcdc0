# The binary is not linked until the core has been found pure.

TEST_ALL += purity-test

$(BUILD)/grove: | $(BUILD)/core-is-pure

$(BUILD)/core-is-pure: $(CORE) tests/purity/allowed.txt tests/purity/impurities.awk
	tests/purity/check.sh $<
	@touch $@

.PHONY: purity-test
purity-test:
	tests/purity/check_test.sh
