/*
 * A cursor over strict JSON (RFC 8259) that builds no tree.
 *
 * A jansson tree costs 40 bytes a cell, cannot be stopped or charged to a job, and passes numbers
 * through a double. So this scanner walks the structure, and hands out numbers as their text.
 * Every syntax error is STATUS_MALFORMED with a line and a column.
 */
#pragma once

#include "core/base/buffer.h"

typedef struct {
    Job *job;
    Text document;
    const char *cursor;
} Scanner;

Scanner scanner_open(Job *job, Text document);

static inline Text scanner_rest(const Scanner *scanner)
{
    return text_between(scanner->cursor, text_end(scanner->document));
}

/* Skips white space, and returns the next byte without taking it; 0 at the end. */
char scanner_peek(Scanner *scanner);
/* Skips white space, and returns whether the document ends there. */
bool scanner_at_end(Scanner *scanner);

/* Walks an array or an object: take its opening bracket, then call scanner_next() for each item. */
typedef struct {
    char closer;
    size_t count; /* Of the items begun so far. */
} Container;

/* The next byte must be `[` or `{`. */
Container scanner_enter(Scanner *scanner);
/* Stops before the next item, or takes the closing bracket and clears *more. */
MUST_CHECK Status scanner_next(Scanner *scanner, Container *container, bool *more);
/* Takes a member's name, as a token, and its colon. */
MUST_CHECK Status scanner_name(Scanner *scanner, Text *token);

/* Takes any one value, checking all of it. A token is a value as written, quotes and all. */
MUST_CHECK Status scanner_value(Scanner *scanner, Text *token);
/* Takes a string of any length, and appends what it means unless `out` is NULL. */
MUST_CHECK Status scanner_string(Scanner *scanner, Buffer *out);
/* Refuses anything but white space. */
MUST_CHECK Status scanner_finish(Scanner *scanner);

/* Checks the syntax of a whole document. */
MUST_CHECK Status scanner_check(Job *job, Text document);
/* Returns `status`, unless that refuses a value and the document also has a syntax error. */
MUST_CHECK Status scanner_put_syntax_first(const Scanner *scanner, Status status);

/* Whether all of the text is a JSON number. */
bool scanner_is_number(Text text);
