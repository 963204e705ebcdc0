#include "core/format/rule/rule_file.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

/* Whatever is read must give every neighbourhood a state that the rule has. */
Status fuzz_one(Job *job, Text input)
{
    RuleTree *tree = NULL;
    TRY(rule_file_read(job, input, input, &tree));
    REQUIRE(tree->states >= 2 && tree->states <= STATES_MAX);
    REQUIRE(strlen(tree->name) > 0 && strlen(tree->name) <= RULE_NAME_MAX);
    uint8_t square[9] = {0};
    for (size_t i = 0; i < input.length; i++) {
        square[i % sizeof square] = (uint8_t)((uint8_t)input.bytes[i] % tree->states);
        REQUIRE(rule_tree_next(tree->next, tree->has_corners, square + 4, 3) < tree->states);
    }
    rule_tree_free(job, tree);
    return STATUS_OK;
}
