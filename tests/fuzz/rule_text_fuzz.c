#include "core/format/rule/rule_text.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

Status fuzz_one(Job *job, Text input)
{
    RuleSpec spec, again;
    TRY(rule_text_read(job, input, &spec));
    RuleText canonical = rule_text_write(&spec);
    REQUIRE(rule_text_read(job, text_of(canonical.string), &again) == STATUS_OK);
    REQUIRE(rule_states(&spec.rule) == rule_states(&again.rule));
    REQUIRE(!rule_is_life_like(&spec.rule) ||
            memcmp(spec.rule.table, again.rule.table, sizeof spec.rule.table) == 0);
    REQUIRE(spec.surface.topology == again.surface.topology &&
            rect_equals(spec.surface.grid, again.surface.grid));
    REQUIRE(strcmp(canonical.string, rule_text_write(&again).string) == 0);
    return STATUS_OK;
}
