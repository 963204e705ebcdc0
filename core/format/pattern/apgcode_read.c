#include "core/format/pattern/apgcode_read.h"
#include "core/life/analysis/apgcode.h"

#include <string.h>

enum { COLUMN_DIGITS = 1 << APGCODE_STRIP_ROWS };

static const char digits[] = APGCODE_DIGITS;

/* Catagolue's other codes, which describe a pattern without drawing it. */
static const struct {
    const char *prefix, *meaning;
} pictureless[] = {
    {"yl", "a pattern that grows"},
    {"zz_", "a pattern that was not classified"},
    {"ov_", "an object too large to encode"},
};

static const char *pictureless_meaning(Text code)
{
    for (size_t i = 0; i < COUNT_OF(pictureless); i++)
        if (text_starts_with(code, pictureless[i].prefix))
            return pictureless[i].meaning;
    return NULL;
}

static bool has_periodic_prefix(Text code)
{
    return code.length >= 3 && code.bytes[0] == 'x' &&
           (code.bytes[1] == 's' || code.bytes[1] == 'p' || code.bytes[1] == 'q') &&
           (is_digit(code.bytes[2]) || code.bytes[2] == '_');
}

bool apgcode_detect(Text text)
{
    Text code = text_trim(text_without_bom(text));
    return has_periodic_prefix(code) || pictureless_meaning(code);
}

typedef struct {
    Job *job;
    Text whole;
    const char *next, *end;
    CellsBuilder *builder;
    Point place; /* The top of the next column. */
    Wide population;
} Reader;

static Status fail_at(const Reader *reader, const char *place, const char *problem)
{
    Position at = text_position(reader->whole, place);
    Text rest = text_between(place, reader->end);
    if (!rest.length)
        return job_fail_at(reader->job, STATUS_MALFORMED, at, "the apgcode ends too soon: %s.",
                           problem);
    rest.length = MAX(text_character_length(rest), 1);
    return job_fail_at(reader->job, STATUS_MALFORMED, at, "%s is out of place in an apgcode: %s.",
                       text_quote(rest).string, problem);
}

/* The next character as a digit of base 36, or -1. */
static int take_digit(Reader *reader)
{
    const char *found =
        reader->next < reader->end ? memchr(digits, *reader->next, sizeof digits - 1) : NULL;
    if (!found)
        return -1;
    reader->next++;
    return (int)(found - digits);
}

/* Reads the number and the underscore that follow xs, xp or xq. */
static Status read_count(Reader *reader, Wide *count)
{
    const char *start = reader->next;
    while (reader->next < reader->end && is_digit(*reader->next) &&
           reader->next - start < DIGITS_MAX)
        reader->next++;
    if (number_read(text_between(start, reader->next), count) != NUMBER_WHOLE)
        return fail_at(reader, start, "the population or the period comes first, as in xs4_33");
    if (reader->next == reader->end || *reader->next != '_')
        return fail_at(reader, reader->next, "an underscore follows the number, as in xs4_33");
    if (++reader->next == reader->end)
        return fail_at(reader, reader->next, "the cells follow the underscore, as in xs4_33");
    return STATUS_OK;
}

static Status add_column(Reader *reader, unsigned column)
{
    for (int row = 0; row < APGCODE_STRIP_ROWS; row++) {
        if (!(column >> row & 1))
            continue;
        Point cell = {reader->place.x, reader->place.y + row};
        TRY(cells_builder_add(reader->job, reader->builder, cell, 1, 1));
        reader->population++;
    }
    reader->place.x++;
    return STATUS_OK;
}

static Status read_symbol(Reader *reader)
{
    int value = take_digit(reader);
    if (value < 0)
        return fail_at(reader, reader->next, "send one code, of digits and lower-case letters");
    if (value < COLUMN_DIGITS)
        return add_column(reader, (unsigned)value);

    char symbol = digits[value];
    if (symbol == 'z') {
        reader->place = (Point){0, reader->place.y + APGCODE_STRIP_ROWS};
    } else if (symbol == 'y') {
        int more = take_digit(reader);
        if (more < 0)
            return fail_at(reader, reader->next, "a digit or a lower-case letter follows each y");
        reader->place.x += APGCODE_LONG_GAP + more;
    } else {
        reader->place.x += symbol == 'w' ? 2 : 3;
    }
    return STATUS_OK;
}

static Status read_code(Reader *reader, Cells *cells)
{
    const char *start = reader->next;
    bool is_still_life = start[1] == 's';
    reader->next += strlen("xs");
    Wide count = 0;
    TRY(read_count(reader, &count));
    while (reader->next < reader->end) {
        TRY(job_poll(reader->job, 50));
        TRY(read_symbol(reader));
    }
    if (is_still_life && count != reader->population)
        return job_fail_at(reader->job, STATUS_MALFORMED, text_position(reader->whole, start),
                           "the apgcode announces %s cells but draws %s. Check that it is whole.",
                           decimal(count).string, decimal(reader->population).string);
    return cells_builder_finish(reader->job, reader->builder, cells);
}

Status apgcode_read(Job *job, Text text, Cells *cells)
{
    *cells = (Cells){0};
    text = text_without_bom(text);
    Text code = text_trim(text);
    Reader reader = {.job = job, .whole = text, .next = code.bytes, .end = text_end(code)};
    const char *meaning = pictureless_meaning(code);
    if (meaning)
        return job_fail_at(job, STATUS_UNSUPPORTED, text_position(text, code.bytes),
                           "the apgcode %s stands for %s, and does not hold its cells. Only xs, xp "
                           "and xq codes do; send this pattern as RLE.",
                           text_quote(code).string, meaning);
    if (!has_periodic_prefix(code))
        return fail_at(&reader, code.bytes, "it opens with xs, xp or xq and a number");

    TRY(cells_builder_create(job, LEAF_BITS, &reader.builder));
    Status status = read_code(&reader, cells);
    cells_builder_free(job, reader.builder);
    return status;
}
