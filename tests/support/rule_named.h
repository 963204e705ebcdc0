/* A rule from its spelling, which must be valid. */
#pragma once

#include "core/format/rule/rule_text.h"
#include "tests/support/test_job.h"

static inline Rule rule_named(const char *name)
{
    RuleSpec spec;
    assert_ok(test_job(), rule_text_read(test_job(), text_of(name), &spec));
    return spec.rule;
}
