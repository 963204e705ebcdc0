/* Golly's .rule files: a name, a @TABLE or a @TREE, and @COLORS. */
#pragma once

#include "core/base/text.h"
#include "core/life/rule/rule_tree.h"

/* The largest file that Golly installs has 62 KB. */
enum { RULE_FILE_BYTES_MAX = 16 << 20 };

/*
 * Reads `file`, which starts with "@RULE name". It is all or a part of `whole`, from whose start a
 * failure's line is counted. The tree belongs to the job: see rule_tree_free().
 */
MUST_CHECK Status rule_file_read(Job *job, Text whole, Text file, RuleTree **tree);
