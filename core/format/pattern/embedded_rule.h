/*
 * A rule file inside a pattern file. In RLE it follows the !, as on forums. Golly allows no text
 * after a macrocell file's nodes, so there each line is a comment above them, tagged #T.
 * Plaintext has the same lines, each after a !.
 */
#pragma once

#include "core/format/rule/rule_book.h"

#define TABLE_TAG "#T"

/* If the pattern file holds the table that the rule's text names, gives it to the book. */
MUST_CHECK Status embedded_rule_take(Job *job, RuleBook *book, Text pattern, Text rule);

/* Appends a rule file with `tag` before each of its lines. */
MUST_CHECK Status embedded_rule_write_tagged(Job *job, Text file, const char *tag, Buffer *out);

static inline bool is_rule_file_opening(Text line)
{
    return text_starts_with(line, "@RULE");
}

/* A quick test, which spares most files a search line by line. */
bool embedded_rule_may_be_in(Text text);
