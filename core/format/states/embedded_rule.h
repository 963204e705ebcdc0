/*
 * A rule file inside a pattern file. In RLE it follows the !, as on forums. Golly allows no text
 * after a macrocell file's nodes, so there each line is a comment above them, tagged #T.
 * Plaintext has the same lines, each after a !.
 */
#pragma once

#include "core/base/buffer.h"

#define TABLE_TAG "#T"

/* Appends a rule file as it is embedded: from @RULE on, in printable UTF-8. */
MUST_CHECK Status embedded_rule_copy(Job *job, Text file, Buffer *out);
/*
 * Finds the rule file of that name, which lasts until the next one or until the tag that closes a
 * forum's code. If there is none, or it has only colours and icons, *file has no bytes.
 */
MUST_CHECK Status embedded_rule_find(Job *job, Text rest, Text name, Text *file);

/* `tag` opens each line. */
MUST_CHECK Status embedded_rule_write_tagged(Job *job, Text file, const char *tag, Buffer *out);
/* Copies a file's head with all but the tagged text blanked, so that a fault keeps its position. */
MUST_CHECK Status embedded_rule_untag(Job *job, Text rest, Buffer *out);

/* Whether the line opens a rule file. */
static inline bool is_rule_file_opening(Text line)
{
    return text_starts_with(line, "@RULE");
}
