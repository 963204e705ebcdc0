/*
 * The rule tables that a name may stand for: the one that was sent, as a rule file or inside the
 * pattern file, and those loaded at start-up. A name is never a path.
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

/* One run's view of the tables. Rules found here borrow from it. A zeroed RuleBook is empty. */
typedef struct {
    const RuleLibrary *library; /* Or NULL. */
    Text pattern;               /* A pattern file, which may hold tables. */
    RuleTree *sent;             /* The table that came with the input. */
    Buffer sent_text;           /* Its file, as a pattern file would embed it. */
} RuleBook;

/* Reads a rule file as the table that was sent. */
MUST_CHECK Status rule_book_take(Job *job, RuleBook *book, Text file);
/* The name of the table that was sent, or NULL. */
const char *rule_book_sent_name(const RuleBook *book);
/* These set *rule only if they find the name, in any letter case. */
MUST_CHECK Status rule_book_find_sent(Job *job, RuleBook *book, Text name, Rule *rule, bool *found);
/* Letter case counts between names that differ only in it. */
bool rule_book_find_loaded(const RuleBook *book, Text name, Rule *rule);
void rule_book_free(Job *job, RuleBook *book);
