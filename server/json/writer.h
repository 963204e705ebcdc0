/* Writes one JSON object into a buffer: big members directly, small ones through jansson. */
#pragma once

#include "core/base/bitgrid.h"
#include "core/base/buffer.h"

#include <jansson.h>

MUST_CHECK Status writer_open(Job *job, Buffer *out);
/* Also ends the line. */
MUST_CHECK Status writer_close(Job *job, Buffer *out);

/* Adds all members of `object`, and releases it. NULL, from a failed json_pack(), is an error. */
MUST_CHECK Status writer_members(Job *job, Buffer *out, json_t *object);

/* Begins a member, whose value the caller appends. The name needs no escapes. */
MUST_CHECK Status writer_name(Job *job, Buffer *out, const char *name);

/*
 * Small members without jansson, which would double the cost of a small Life request. Neither the
 * names nor the word need escapes.
 */
MUST_CHECK Status writer_word(Job *job, Buffer *out, const char *name, const char *word);
MUST_CHECK Status writer_whole(Job *job, Buffer *out, const char *name, Wide value);
MUST_CHECK Status writer_point(Job *job, Buffer *out, const char *name, Point point);
/* An empty one is null. */
MUST_CHECK Status writer_rect(Job *job, Buffer *out, const char *name, Rect rect);

/* Fails at once if a grid of this size cannot fit. */
MUST_CHECK Status writer_check_grid(Job *job, const Buffer *out, Wide width, Wide height);
/* Rows of 0, 1 and 2. `twos` may be NULL. */
MUST_CHECK Status writer_grid(Job *job, Buffer *out, const BitGrid *ones, const BitGrid *twos);

/* Turns the printable ASCII and line feeds from `start` on into a JSON string, in place. */
MUST_CHECK Status writer_quote_from(Job *job, Buffer *out, size_t start);

/* An integer beyond ±(2^53 - 1) is a decimal string, so that JavaScript loses nothing. */
json_t *json_whole(Wide value);

enum { WHOLE_LENGTH_MAX = DIGITS_MAX + 3 };
/* The same, for hot loops. Writes at most WHOLE_LENGTH_MAX bytes, and returns their end. */
char *write_whole(char *out, int64_t value);
