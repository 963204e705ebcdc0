/* RLE's runs: an optional count, and then b for dead cells, o for live ones or $ for row ends. */
#include "core/format/pattern/embedded_rule.h"
#include "core/format/pattern/pattern_kind.h"
#include "core/format/pattern/rle_header.h"
#include "core/format/states/state_files.h"

enum { RUN_WORK = 20 };

/* The place of the next cell counts from the header's corner. */
typedef struct {
    PatternReader *reader;
    RleHeader header;
    const char *next, *end;
    Wide column, row;
    Wide width; /* Of the widest finished row. */
    bool closed;
    bool has_states; /* The rule has more than two. */
} Runs;

static Text rest_of(const Runs *runs)
{
    return text_between(runs->next, runs->end);
}

/*
 * Nearly all of a dense pattern is b and o with at most one digit before them. This gathers such
 * runs into a word without branching on their kind or length, which no processor could predict.
 */
static Status read_short_runs(Runs *runs)
{
    enum { LONGEST = 9, LIVE = 1, CELL = 2 };
    static const uint8_t tags[256] = {['b'] = CELL, ['o'] = CELL | LIVE};
    static const uint8_t lengths[256] = {
        ['b'] = 1, ['o'] = 1, ['1'] = 1, ['2'] = 2, ['3'] = 3, ['4'] = 4,
        ['5'] = 5, ['6'] = 6, ['7'] = 7, ['8'] = 8, ['9'] = 9,
    };
    const char *start = runs->next, *p = start;
    uint64_t bits = 0;
    unsigned filled = 0;
    while (filled <= 64 - LONGEST && runs->end - p >= 2) {
        unsigned length = lengths[(uint8_t)*p];
        const char *tag = p + ((uint8_t)*p <= '9');
        uint64_t meaning = tags[(uint8_t)*tag];
        if (length == 0 || meaning == 0)
            break;
        uint64_t live = meaning & LIVE;
        bits |= ((live << length) - live) << filled;
        filled += length;
        p = tag + 1;
    }
    Wide x = runs->header.box.x + runs->column;
    runs->next = p;
    runs->column += filled;
    return reader_add_bits(runs->reader, start, x, runs->header.box.y + runs->row, bits);
}

/* Skips blanks, line ends and comment lines, and notes whether a line ended. */
static Status skip_gap(Runs *runs, bool *line_ended)
{
    for (const char *before = NULL; runs->next < runs->end && runs->next != before;) {
        before = runs->next;
        char c = *before;
        if (is_digit(c) || is_letter(c) || c == '$')
            break;
        if (is_line_end(c)) {
            *line_ended = true;
            runs->next++;
        } else if (c == '#' && *line_ended) {
            Text rest = rest_of(runs);
            Line comment;
            line_take(&rest, &comment);
            runs->next = rest.bytes;
        } else if (c != '>' || *line_ended) {
            runs->next = line_skip_padding(rest_of(runs)).bytes;
        }
        TRY(job_poll(runs->reader->job, RUN_WORK * (uint64_t)(runs->next - before)));
    }
    return STATUS_OK;
}

/* Some programs break lines anywhere, even inside a count. */
static Status read_count(Runs *runs, Wide *count)
{
    const char *start = runs->next;
    *count = 0;
    while (runs->next < runs->end && is_digit(*runs->next)) {
        *count = *count * 10 + (*runs->next++ - '0');
        if (*count > INT64_MAX)
            return reader_fail(runs->reader, STATUS_INVALID, start,
                               "this count is past 2^63 - 1, the width of the plane.");
        const char *gap = runs->next;
        bool line_ended = false;
        TRY(skip_gap(runs, &line_ended));
        if (runs->next != gap && !line_ended && runs->next < runs->end && is_digit(*runs->next))
            return reader_fail(runs->reader, STATUS_MALFORMED, gap,
                               "a space splits this count. Join its digits.");
        TRY(job_poll(runs->reader->job, RUN_WORK));
    }
    if (*count == 0)
        return reader_fail(runs->reader, STATUS_MALFORMED, start,
                           "a count of 0 means none to some programs and one to others. Remove "
                           "the run, or its count.");
    if (runs->next == runs->end)
        return reader_fail(runs->reader, STATUS_MALFORMED, start,
                           "this count has no b, o or $ after it. The file may be cut short.");
    return STATUS_OK;
}

/* States have prefixes from p on. Old two-state files mark live cells x, y or z. */
static Status read_cell(Runs *runs, uint8_t *state)
{
    const char *place = runs->next++;
    char c = *place;
    if (c >= 'p' && c <= 'y' && runs->next < runs->end && is_state_letter(*runs->next))
        return reader_read_state(runs->reader, place,
                                 (c - 'p' + 1) * STATES_A_PREFIX + *runs->next++ - 'A' + 1, state);
    if (is_state_letter(c))
        return reader_read_state(runs->reader, place, c - 'A' + 1, state);
    if (c == '=' && place > runs->header.runs.bytes)
        return reader_fail(runs->reader, STATUS_MALFORMED, place,
                           "a header stands among the cells. Send one pattern, and end it with !.");
    *state = c == 'o' || (c >= 'x' && c <= 'z' && !runs->has_states);
    if (*state || c == 'b' || c == '.')
        return STATUS_OK;
    if (runs->has_states)
        return reader_fail_character(runs->reader, place,
                                     "RLE has . for an empty cell, A to X and pA to yO for the "
                                     "other states, $ after each row and ! at the end.");
    return reader_fail_character(runs->reader, place,
                                 "RLE has b for a dead cell, o for a live one, $ after each row "
                                 "and ! at the end.");
}

static Status read_any_run(Runs *runs)
{
    bool line_ended = false;
    const char *before = runs->next;
    TRY(skip_gap(runs, &line_ended));
    if (runs->next != before || runs->next == runs->end)
        return STATUS_OK;
    Wide count = 1;
    if (is_digit(*runs->next))
        TRY(read_count(runs, &count));
    if (*runs->next == '$' || *runs->next == '!') {
        runs->closed = *runs->next++ == '!';
        runs->width = MAX(runs->width, runs->column);
        runs->column = 0;
        runs->row += count;
        return STATUS_OK;
    }
    uint8_t state = 0;
    TRY(read_cell(runs, &state));
    if (state)
        TRY(reader_add_state(runs->reader, before, runs->header.box.x + runs->column,
                             runs->header.box.y + runs->row, count, state));
    runs->column += count;
    return STATUS_OK;
}

/*
 * The ! may be left out, but then the header must show that nothing else is missing. A last row
 * that is short must end as whole rows do: on a live cell, or with its line.
 */
static Status check_complete(const Runs *runs)
{
    Wide width = MAX(runs->width, runs->column), height = runs->row + (runs->column > 0);
    Rect box = runs->header.box;
    bool row_is_whole = runs->column == 0 || runs->column >= box.width || runs->end[-1] == 'o' ||
                        is_line_end(runs->end[-1]) ||
                        (runs->has_states && is_state_letter(runs->end[-1]));
    if (width >= box.width && height >= box.height && row_is_whole &&
        (height > 0 || runs->header.present))
        return STATUS_OK;
    return reader_fail(runs->reader, STATUS_MALFORMED, runs->end,
                       "the file seems cut short: it ends without !, after %s cells of row %s, and "
                       "its header says %s by %s. If it is whole, add the !.",
                       decimal(runs->column).string, decimal(runs->row + 1).string,
                       decimal(box.width).string, decimal(box.height).string);
}

typedef struct {
    bool follows_header;
    bool is_quoting, opens_file, in_rule_file;
} Trailer;

/*
 * Any text may follow the !, and a remark that ends in a colon may quote a pattern. Any other
 * pattern, or one that opens as a file does, was meant to be read.
 */
static Status check_trailing_line(PatternReader *reader, Line line, void *context)
{
    Trailer *trailer = context;
    Text text = line.text;
    trailer->in_rule_file |= is_rule_file_opening(text);
    if (trailer->in_rule_file && (reader->pattern->rule.file.length || reader->replacement))
        return STATUS_OK;
    bool is_pattern = is_rle_header(text) || text_starts_with(text, "[M2]") ||
                      (!trailer->follows_header && is_rle_runs(text));
    if (is_pattern && (!trailer->is_quoting || trailer->opens_file))
        return reader_fail_second_pattern(reader, text.bytes);
    /* A quotation lasts from the colon to its own !, or to the next remark. */
    char last = text.length ? text_end(text)[-1] : '\0';
    if (last == ':' || last == '!' || (!is_pattern && line_is_prose(text)))
        trailer->is_quoting = last == ':';
    trailer->opens_file |= line_take_tag(&text, "#N") || line_take_tag(&text, "#CXRLE");
    return STATUS_OK;
}

Status rle_read(PatternReader *reader)
{
    Runs runs = {.reader = reader, .end = text_end(reader->whole)};
    TRY(rle_header_read(reader, &runs.header));
    runs.has_states = rule_states(&reader->pattern->rule) > 2;
    if (!runs.has_states)
        TRY(canvas_expect(reader->job, &reader->canvas, runs.header.box, runs.header.runs.length));
    runs.next = runs.header.runs.bytes;
    while (runs.next < runs.end && !runs.closed) {
        const char *before = runs.next;
        if (!runs.has_states)
            TRY(read_short_runs(&runs));
        TRY(read_any_run(&runs));
        TRY(job_poll(reader->job, RUN_WORK + 4 * (uint64_t)(runs.next - before)));
    }
    if (!runs.closed)
        return check_complete(&runs);
    Trailer trailer = {.follows_header = runs.header.present};
    return reader_each_line(reader, runs.next, check_trailing_line, &trailer);
}
