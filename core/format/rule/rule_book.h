/*
 * The rule tables that a name may stand for: the one that was sent with the request, and those
 * loaded at start-up. A name is never a path.
 */
#pragma once

#include "core/base/buffer.h"
#include "core/life/rule/rule.h"

/* It never changes once it is loaded, so threads may share it. */
typedef struct {
    RuleTree **tables;
    size_t count, capacity;
} RuleLibrary;

/* Refuses a faulty file, and a name that the library has. */
MUST_CHECK Status rule_library_add(Job *job, RuleLibrary *library, Text file);
void rule_library_free(Job *job, RuleLibrary *library);

/* The tables of one request. Rules found here borrow from it. A zeroed RuleBook is empty. */
typedef struct {
    const RuleLibrary *library; /* Or NULL. */
    RuleTree *sent;             /* The table that came with the input. */
    Buffer sent_text;           /* Its file from @RULE on, in printable UTF-8. */
} RuleBook;

/* Reads a rule file as the table that was sent. A second one must be the same as the first. */
MUST_CHECK Status rule_book_take(Job *job, RuleBook *book, Text file);
/* The same for a rule file that is a part of `whole`, from whose start a failure's line counts. */
MUST_CHECK Status rule_book_take_part(Job *job, RuleBook *book, Text whole, Text file);
/* The name of the table that was sent, or NULL. */
const char *rule_book_sent_name(const RuleBook *book);
/* These return whether they found the name, in any letter case, and only then set *rule. */
bool rule_book_find_sent(const RuleBook *book, Text name, Rule *rule);
/* Of two names that differ only in letter case, the exact one wins. */
bool rule_book_find_loaded(const RuleBook *book, Text name, Rule *rule);
void rule_book_free(Job *job, RuleBook *book);
