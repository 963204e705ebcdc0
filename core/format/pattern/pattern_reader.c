#include "core/format/pattern/pattern_reader.h"

#include "core/base/cause.h"
#include "core/format/pattern/embedded_rule.h"

#include <string.h>

enum { SMALL_BOARD_BYTES = 4096 };

Status reader_fail_character(PatternReader *reader, const char *place, const char *expected)
{
    size_t length = text_character_length(text_between(place, text_end(reader->whole)));
    return reader_fail(reader, STATUS_MALFORMED, place, "%s does not belong here. %s",
                       text_quote((Text){place, MAX(length, 1)}).string, expected);
}

Status reader_fail_second_pattern(PatternReader *reader, const char *place)
{
    return reader_fail(reader, STATUS_AMBIGUOUS, place,
                       "a second pattern starts here. Send one at a time.");
}

Status reader_fail_second_rule(PatternReader *reader, const char *place)
{
    return reader_fail(reader, STATUS_AMBIGUOUS, place, "this is a second rule. Keep one.");
}

Status reader_fail_uneven_indent(PatternReader *reader, const char *place)
{
    return reader_fail(reader, STATUS_AMBIGUOUS, place,
                       "the rows are indented unevenly, so spaces may stand for dead cells. "
                       "Indent all rows alike, and write each dead cell as a dot.");
}

bool reader_is_title(const PatternReader *reader, Text line)
{
    return line.bytes < reader->opening.bytes && line_is_prose(line);
}

Status reader_poll_line(PatternReader *reader, Line line, Text rest)
{
    return job_poll(reader->job, 100 + 4 * (uint64_t)(rest.bytes - line.start));
}

Status reader_each_line(PatternReader *reader, const char *start, LineVisitor *visit, void *context)
{
    Text rest = text_between(start, text_end(reader->whole));
    for (Line line; line_take(&rest, &line);) {
        TRY(reader_poll_line(reader, line, rest));
        TRY(visit(reader, line, context));
    }
    return STATUS_OK;
}

/*
 * Points a failure at the rule's spelling. A fault in a rule table keeps its own position, and a
 * lack of memory or time has none.
 */
static Status blame_rule(PatternReader *reader, Text spelling)
{
    Error error = reader->job->error;
    if (error.position.line || error.status == STATUS_NO_MEMORY || error.status == STATUS_STOPPED)
        return error.status;
    error.detail[0] = to_lower(error.detail[0]);
    reader_fail(reader, error.status, spelling.bytes, "%s", error.detail);
    return job_because(reader->job, error.cause);
}

Status reader_use_rule(PatternReader *reader, Text spelling)
{
    Text earlier = reader->rule;
    if (earlier.length) {
        bool same = earlier.length == spelling.length &&
                    memcmp(earlier.bytes, spelling.bytes, spelling.length) == 0;
        return same ? STATUS_OK : reader_fail_second_rule(reader, spelling.bytes);
    }
    reader->rule = spelling;
    reader->pattern->names_rule = true;
    Job *job = reader->job;
    const RuleSpec *replacement = reader->replacement;
    bool keep_grid = !replacement || replacement->surface.topology == TOPOLOGY_INFINITE;
    if (reader->book && !replacement &&
        embedded_rule_take(job, reader->book, reader->whole, spelling) != STATUS_OK)
        return blame_rule(reader, spelling);
    RuleSpec spec;
    Status status = replacement ? rule_text_read_replaced(job, spelling, keep_grid, &spec)
                                : rule_text_read_in(job, reader->book, spelling, &spec);
    if (status != STATUS_OK)
        return blame_rule(reader, spelling);
    /* Marks are read as such, and are dropped at the end if their replacement has two states. */
    if (!replacement || (rule_has_marks(&spec.rule) && rule_states(&replacement->rule) == 2))
        reader->pattern->rule = spec.rule;
    if (keep_grid)
        reader->pattern->surface = spec.surface;
    return STATUS_OK;
}

Status reader_use_generation(PatternReader *reader, Text number)
{
    Text rest = number;
    Wide generation = 0;
    if (!line_take_number(&rest, &generation) || rest.length)
        return reader_fail(reader, STATUS_MALFORMED, number.bytes,
                           "%s is not a generation. Write it as at most 38 digits, without commas.",
                           text_quote(number).string);
    reader->pattern->generation = generation;
    return STATUS_OK;
}

Status reader_read_state(PatternReader *reader, const char *place, Wide number, uint8_t *state)
{
    const Rule *rule = &reader->pattern->rule;
    *state = (uint8_t)number;
    if (number >= 0 && number < rule_states(rule))
        return STATUS_OK;
    if (rule_is_life_like(rule))
        reader_fail(reader, STATUS_INVALID, place,
                    "this cell is in state %s, but the rule has two states. If the pattern is in "
                    "LifeHistory, name that as its rule.",
                    decimal(number).string);
    else
        reader_fail(reader, STATUS_INVALID, place,
                    "this cell is in state %s, but the states of %s end at %u.",
                    decimal(number).string, rule->name, rule_states(rule) - 1);
    return job_because(reader->job, CAUSE_STATE_NOT_IN_RULE);
}

Point reader_corner(const PatternReader *reader, int64_t width, int64_t height)
{
    const Pattern *pattern = reader->pattern;
    return pattern->surface.topology == TOPOLOGY_INFINITE
               ? (Point){0, 0}
               : pattern_file_placing(pattern->surface.grid, width, height);
}

static Status check_reach(PatternReader *reader, const char *place, Wide x, Wide y, Wide length)
{
    if (coordinate_fits(x) && coordinate_fits(x + length - 1) && coordinate_fits(y))
        return STATUS_OK;
    return reader_fail(reader, STATUS_INVALID, place,
                       "cells here lie more than 2^62 - 1 from the origin, where the plane ends.");
}

Status reader_expect(PatternReader *reader, Rect box, size_t text_length)
{
    Wide bytes = (Wide)(box.width / 64 + 1) * box.height * (Wide)sizeof(uint64_t);
    if (rect_is_empty(box) || bytes > (Wide)MAX(text_length, SMALL_BOARD_BYTES) ||
        !coordinate_fits((Wide)box.x + box.width) || !coordinate_fits((Wide)box.y + box.height))
        return STATUS_OK;
    reader->board.origin = (Point){box.x, box.y};
    return bitgrid_init(reader->job, &reader->board.board, (size_t)box.width, (size_t)box.height);
}

static Status add_to_builder(Job *job, void *context, Point start, int64_t length, uint8_t state)
{
    PatternReader *reader = context;
    if (!reader->builder) {
        LeafFormat format = rule_states(&reader->pattern->rule) > 2 ? LEAF_BYTES : LEAF_BITS;
        TRY(cells_builder_create(job, format, &reader->builder));
    }
    return cells_builder_add(job, reader->builder, start, length, state);
}

static Status add_run(PatternReader *reader, Point start, int64_t length, uint8_t state)
{
    Rect box = cells_board_rect(&reader->board);
    if (!rect_contains(box, (Rect){start.x, start.y, length, 1}))
        return add_to_builder(reader->job, reader, start, length, state);
    bitgrid_set_run(&reader->board.board, (size_t)(start.x - box.x), (size_t)(start.y - box.y),
                    (size_t)length);
    return job_poll(reader->job, (uint64_t)length / 64);
}

Status reader_add_run(PatternReader *reader, const char *place, Wide x, Wide y, Wide length,
                      uint8_t state)
{
    TRY(check_reach(reader, place, x, y, length));
    return add_run(reader, (Point){(int64_t)x, (int64_t)y}, (int64_t)length, state);
}

static Status add_bits(PatternReader *reader, Point start, uint64_t bits)
{
    Rect box = cells_board_rect(&reader->board);
    if (rect_contains(box, (Rect){start.x, start.y, 64 - __builtin_clzll(bits), 1})) {
        size_t x = (size_t)(start.x - box.x);
        uint64_t *words = bitgrid_row(&reader->board.board, (size_t)(start.y - box.y)) + x / 64;
        uint64_t overhang = bits >> 1 >> (63 - x % 64);
        words[0] |= bits << (x % 64);
        if (overhang)
            words[1] |= overhang;
        return STATUS_OK;
    }
    while (bits) {
        /* Adding the lowest bit carries through the lowest run, and clears it. */
        uint64_t later = bits & (bits + (bits & -bits));
        Point first = {start.x + __builtin_ctzll(bits), start.y};
        TRY(add_run(reader, first, __builtin_popcountll(bits ^ later), 1));
        bits = later;
    }
    return STATUS_OK;
}

Status reader_add_bits(PatternReader *reader, const char *place, Wide x, Wide y, uint64_t bits)
{
    if (bits == 0)
        return STATUS_OK;
    int dead = __builtin_ctzll(bits);
    x += dead;
    bits >>= dead;
    TRY(check_reach(reader, place, x, y, 64 - __builtin_clzll(bits)));
    return add_bits(reader, (Point){(int64_t)x, (int64_t)y}, bits);
}

enum { DOT = 1 };
static const uint8_t inks[256] = {['.'] = DOT,   ['O'] = INK_O, ['o'] = INK_O,   ['*'] = INK_O,
                                  ['X'] = INK_X, ['x'] = INK_X, ['#'] = INK_HASH};

Ink ink_of(char character)
{
    return (Ink)(inks[(uint8_t)character] & ~DOT);
}

static Status refuse_picture_character(PatternReader *reader, const char *place, Ink ink)
{
    const char *live = ink == INK_O ? "O or *" : ink == INK_X ? "X" : "#";
    if (ink_of(*place))
        return reader_fail(reader, STATUS_AMBIGUOUS, place,
                           "'%c' may be a live cell, but this picture has %s for those. Draw them "
                           "all alike, and start a comment with !.",
                           *place, live);
    return reader_fail_character(
        reader, place, "A picture has . for a dead cell, and O, *, X or # for a live one.");
}

Status reader_add_picture_row(PatternReader *reader, Text row, Ink ink, Wide x, Wide y)
{
    for (size_t done = 0; done < row.length; done += 64) {
        const char *cells = row.bytes + done;
        uint64_t bits = 0;
        size_t count = MIN(64, row.length - done);
        for (size_t i = 0; i < count; i++) {
            uint64_t meaning = inks[(uint8_t)cells[i]];
            if (!(meaning & (DOT | ink)))
                return refuse_picture_character(reader, cells + i, ink);
            bits |= (meaning & DOT) << i;
        }
        bits ^= UINT64_MAX >> (64 - count);
        TRY(reader_add_bits(reader, cells, x + (Wide)done, y, bits));
        TRY(job_poll(reader->job, 64));
    }
    return STATUS_OK;
}

Status reader_finish(PatternReader *reader)
{
    Cells *cells = &reader->pattern->cells;
    if (cells->tree)
        return STATUS_OK;
    if (!reader->builder) {
        *cells = reader->board;
        reader->board = (Cells){0};
        return STATUS_OK;
    }
    TRY(cells_visit_runs(reader->job, &reader->board, cells_board_rect(&reader->board),
                         add_to_builder, reader));
    return cells_builder_finish(reader->job, reader->builder, cells);
}

void reader_free(PatternReader *reader)
{
    cells_free(reader->job, &reader->board);
    cells_builder_free(reader->job, reader->builder);
    reader->builder = NULL;
}
