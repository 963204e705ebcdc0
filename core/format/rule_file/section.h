/* The lines and words of one section of a rule file, and the readers of the sections. */
#pragma once

#include "core/base/text.h"
#include "core/life/rule/rule_tree.h"

typedef struct {
    Text whole;  /* From whose start lines are counted. */
    Text header; /* The line that opens the section. */
    Text rest;
} Section;

/* Takes the next line that is not blank once its comment is cut off. At the end it is empty. */
MUST_CHECK Status section_take_line(Job *job, Section *section, Text *line);
/* Takes the next word, which spaces and any of the separators end. */
bool section_take_word(Text *line, const char *separators, Text *word);
/* Takes "name: value" or "name = value", in any case, if the line is that. */
bool section_take_setting(Text line, const char *name, Text *value);

/* Where a part of the section starts. */
static inline Position section_position(const Section *section, Text part)
{
    return text_position(section->whole, part.bytes);
}

/* `what` names the number in a failure, as in "a state". */
MUST_CHECK Status section_read_number(Job *job, const Section *section, Text word, const char *what,
                                      uint32_t least, uint32_t most, uint32_t *number);

/* Each leaves *tree for the caller to free, also on failure. */
MUST_CHECK Status table_section_read(Job *job, Section section, RuleTree **tree);
MUST_CHECK Status tree_section_read(Job *job, Section section, RuleTree **tree);
