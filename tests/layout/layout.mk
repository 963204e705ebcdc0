# The binary is not linked while a folder includes one that comes after it in layers.txt.

TEST_ALL += layout-test
LAYERED_FILES := $(shell find core server -name '*.[ch]')

$(BUILD)/grove: | $(BUILD)/layers-hold

$(BUILD)/layers-hold: tests/layout/layers.txt tests/layout/check.sh $(LAYERED_FILES)
	@mkdir -p $(@D)
	@tests/layout/check.sh $< $(LAYERED_FILES)
	@touch $@

.PHONY: layout-test
layout-test:
	tests/layout/check_test.sh
