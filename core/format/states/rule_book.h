/*
 * Where a rule's name is looked up if it is not built in: in the rule file that was sent, then
 * in the pattern file, and last among the tables loaded at start-up. A name is never a path.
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
/* Sets *rule only if it finds the name. Letter case counts only between names that differ in it. */
MUST_CHECK Status rule_book_find(Job *job, RuleBook *book, Text name, Rule *rule, bool *found);
void rule_book_free(Job *job, RuleBook *book);
