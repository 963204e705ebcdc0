/*
 * The one JSON writer: it appends compact JSON to a buffer, value by value, and builds no tree.
 *
 * Each call takes the member's name, which must need no escapes, or NULL for an array's item and
 * for the outermost value.
 */
#pragma once

#include "core/base/bitgrid.h"
#include "core/base/buffer.h"

typedef struct {
    Job *job;
    Buffer *out;
    bool after_value; /* The next value then needs a comma. */
} Writer;

static inline Writer writer_start(Job *job, Buffer *out)
{
    return (Writer){.job = job, .out = out};
}

/* For problems and log lines, which must be written when no memory is left. */
typedef struct {
    Job job;
    Buffer buffer;
} FixedOutput;
/* Never allocates: what does not fit is STATUS_TOO_LARGE. Not for grids or writer_quote_from(). */
Writer writer_start_fixed(FixedOutput *output, char *bytes, size_t size);

MUST_CHECK Status writer_open_object(Writer *writer, const char *name);
MUST_CHECK Status writer_close_object(Writer *writer);
MUST_CHECK Status writer_open_array(Writer *writer, const char *name);
MUST_CHECK Status writer_close_array(Writer *writer);
/* Closes the outermost object, and ends its line. */
MUST_CHECK Status writer_finish(Writer *writer);

MUST_CHECK Status writer_null(Writer *writer, const char *name);
MUST_CHECK Status writer_boolean(Writer *writer, const char *name, bool value);
/* A value beyond ±(2^53 - 1) becomes a string, so that JavaScript loses nothing. */
MUST_CHECK Status writer_whole(Writer *writer, const char *name, Wide value);
/* A finite number to six decimals, without trailing zeros. */
MUST_CHECK Status writer_fraction(Writer *writer, const char *name, double value);
/* Any bytes. Those that are no UTF-8 become U+FFFD. It does not poll. */
MUST_CHECK Status writer_text(Writer *writer, const char *name, Text text);
/* A NULL string is written as null. */
MUST_CHECK Status writer_string(Writer *writer, const char *name, const char *string);
MUST_CHECK Status writer_point(Writer *writer, const char *name, Point point);
/* An empty rectangle is written as null. */
MUST_CHECK Status writer_rect(Writer *writer, const char *name, Rect rect);

/* Fails at once if a grid of this size cannot fit. */
MUST_CHECK Status writer_check_grid(const Writer *writer, Wide width, Wide height);
/* Rows of 0, 1 and 2. `twos` may be NULL. */
MUST_CHECK Status writer_grid(Writer *writer, const char *name, const BitGrid *ones,
                              const BitGrid *twos);

/* For hot loops and files: begins a value, whose text the caller then appends to writer->out. */
MUST_CHECK Status writer_begin_value(Writer *writer, const char *name);
/* Turns the UTF-8 from `start` on, with no control but line feeds, into a string, in place. */
MUST_CHECK Status writer_quote_from(Writer *writer, size_t start);
/* Adds the members that another writer wrote without their object. */
MUST_CHECK Status writer_members(Writer *writer, Text members);

enum { WHOLE_LENGTH_MAX = DIGITS_MAX + 3 };
/* As writer_whole(). Writes at most WHOLE_LENGTH_MAX bytes, and returns their end. */
char *write_whole(char *out, int64_t value);
