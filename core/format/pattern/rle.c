/*
 * RLE: comments, a header such as `x = 3, y = 3, rule = B3/S23`, and then runs up to a !. A run is
 * an optional count and a tag. $ ends rows. With two states, b is a dead cell and o a live one.
 * With more, a dot is state 0, A to X are 1 to 24, and pA to yO are the rest.
 */
#include "core/base/memo.h"
#include "core/format/pattern/embedded_rule.h"
#include "core/format/pattern/pattern_kind.h"
#include "core/format/pattern/pattern_reader.h"
#include "core/format/pattern/pattern_writer.h"

#include <inttypes.h>
#include <string.h>

enum { PAIR_WORK = 500, RUN_WORK = 20 };

/* Reading the header: comments, #CXRLE and `x = 3, y = 3` */

typedef struct {
    bool present;
    Rect box;  /* The size is only what the header claims, and 0 if it claims none. */
    Text runs; /* The rest of the file. */
} RleHeader;

typedef struct {
    PatternReader *reader;
    RleHeader *header;
    bool has_width, has_height, has_position;
    Text rule, comment_rule;
} HeaderParser;

/* Takes `key =` if that comes next. */
static bool take_key(Text *rest, Text *key)
{
    Text after = *rest;
    *key = line_take_word(&after);
    if (key->length == 0 || !is_letter(key->bytes[0]) || !line_take_mark(&after, "="))
        return false;
    *rest = after;
    return true;
}

static bool at_key(Text rest)
{
    Text key;
    return take_key(&rest, &key);
}

/*
 * A value may hold commas, as :T30,20 does, and blanks, as B3 / S23 does, so it lasts until the
 * next key. Where runs share the line, it ends at its first blank instead.
 */
static Text take_value(Text *rest, bool ends_at_blank)
{
    enum { WORDS_MAX = 64 };
    Text value = {rest->bytes, 0};
    for (int words = 0; words < WORDS_MAX && rest->length; words++) {
        Text word = line_take_word(rest);
        /* A MAP rule may end in padding. */
        bool padded = text_starts_with(*rest, "==") && line_take_mark(rest, "==");
        if (word.length)
            value = text_between(value.bytes, text_end(word));
        bool comma = line_take_mark(rest, ",");
        bool blank = rest->bytes > text_end(word) + (comma ? 1 : 0);
        if (at_key(*rest) || (ends_at_blank && (blank || padded)) || (!word.length && !comma))
            break;
    }
    return value;
}

static Status read_position(HeaderParser *parser, Text value)
{
    Text rest = value;
    Wide x = 0, y = 0;
    if (!line_take_number(&rest, &x) || !line_take_mark(&rest, ",") ||
        !line_take_number(&rest, &y) || rest.length)
        return reader_fail(parser->reader, STATUS_MALFORMED, value.bytes,
                           "%s is not a position. Write it like Pos=-7,3.",
                           text_quote(value).string);
    if (!coordinate_fits(x) || !coordinate_fits(y))
        return reader_fail(parser->reader, STATUS_INVALID, value.bytes,
                           "this position lies more than 2^62 - 1 from the origin.");
    parser->header->box.x = (int64_t)x;
    parser->header->box.y = (int64_t)y;
    parser->has_position = true;
    return STATUS_OK;
}

static Status read_extension(HeaderParser *parser, Text rest)
{
    while (rest.length) {
        TRY(job_poll(parser->reader->job, PAIR_WORK));
        Text key;
        if (!take_key(&rest, &key))
            return reader_fail_character(parser->reader, rest.bytes,
                                         "#CXRLE holds pairs such as Pos=-7,3 and Gen=10.");
        Text value = take_value(&rest, false);
        if (text_equals_any_case(key, "Pos"))
            TRY(read_position(parser, value));
        else if (text_equals_any_case(key, "Gen"))
            TRY(reader_use_generation(parser->reader, value));
    }
    return STATUS_OK;
}

static Status read_comment(HeaderParser *parser, Text line)
{
    if (line_take_tag(&line, "#CXRLE"))
        return read_extension(parser, line);
    if (line_take_rule_tag(&line) || line_take_tag(&line, "#r"))
        parser->comment_rule = line;
    return STATUS_OK;
}

static Status read_size(HeaderParser *parser, Text key, Text *rest, bool *seen, int64_t *size)
{
    if (*seen)
        return reader_fail_second_pattern(parser->reader, key.bytes);
    *seen = true;
    Wide number = 0;
    if (!line_take_number(rest, &number))
        return reader_fail(parser->reader, STATUS_MALFORMED, rest->bytes,
                           "%s is not a size. A header looks like x = 3, y = 3, rule = B3/S23.",
                           text_quote(*rest).string);
    *size = (int64_t)MIN(MAX(number, 0), INT64_MAX);
    line_take_mark(rest, ",");
    return STATUS_OK;
}

static bool holds_runs(Text text)
{
    return memchr(text.bytes, '$', text.length) || memchr(text.bytes, '!', text.length);
}

/* A misspelt key counts too, so that the pattern is not run under the wrong rule. */
static bool names_rule(Text key, Text value)
{
    return text_equals_any_case((Text){key.bytes, MIN(key.length, strlen("rul"))}, "rul") ||
           (to_lower(key.bytes[0]) == 'r' && memchr(value.bytes, '/', value.length));
}

static Status read_pair(HeaderParser *parser, Text key, Text *rest, bool shares_line)
{
    Rect *box = &parser->header->box;
    if (text_equals_any_case(key, "x"))
        return read_size(parser, key, rest, &parser->has_width, &box->width);
    if (text_equals_any_case(key, "y"))
        return read_size(parser, key, rest, &parser->has_height, &box->height);
    Text value = take_value(rest, shares_line);
    if (holds_runs(value))
        return reader_fail(parser->reader, STATUS_MALFORMED, value.bytes,
                           "the header runs into the cells in %s. Start them on a new line.",
                           text_quote(value).string);
    if (names_rule(key, value)) {
        if (parser->rule.length)
            return reader_fail_second_rule(parser->reader, key.bytes);
        parser->rule = value;
    }
    return STATUS_OK;
}

/* Leaves in *line any runs that share it, as they do if pasting turned line ends into spaces. */
static Status read_header_line(HeaderParser *parser, Text *line)
{
    bool shares_line = holds_runs(*line);
    parser->header->present = true;
    for (Text key; take_key(line, &key);) {
        TRY(job_poll(parser->reader->job, PAIR_WORK));
        TRY(read_pair(parser, key, line, shares_line));
    }
    if (line->length && !shares_line)
        return reader_fail_character(parser->reader, line->bytes,
                                     "A header looks like x = 3, y = 3, rule = B3/S23.");
    return STATUS_OK;
}

static bool is_title(const PatternReader *reader, Text line)
{
    if (line.bytes >= reader->opening.bytes)
        return false;
    if (line.length == 0 || line.bytes[0] == '!')
        return true;
    /* Above a header, a comment that lost its # can say anything. */
    if (is_rle_header(reader->opening))
        return line_is_prose(line) || !holds_runs(line);
    /* Without a header, a line with more than `name: value` may be a broken one that has a rule. */
    Text value = line, name = line_take_word(&value);
    bool is_setting = line_take_mark(&value, "=") || line_take_mark(&value, ":") ||
                      (name.length && text_end(name)[-1] == ':');
    return line_is_prose(line) && !memchr(value.bytes, '=', value.length) &&
           (is_setting || !memchr(line.bytes, '/', line.length));
}

static Status read_header_lines(HeaderParser *parser)
{
    PatternReader *reader = parser->reader;
    Text rest = reader->whole;
    for (Line line; line_take(&rest, &line);) {
        TRY(reader_poll_line(reader, line, rest));
        Text text = line.text;
        if (text_starts_with(text, "#")) {
            TRY(read_comment(parser, text));
            continue;
        }
        if (is_title(reader, text))
            continue;
        if (is_rle_header(text))
            TRY(read_header_line(parser, &text));
        if (text.length) {
            rest = text_between(text.bytes, text_end(rest));
            break;
        }
    }
    parser->header->runs = rest;
    return STATUS_OK;
}

static Status use_rule_of_table(PatternReader *reader, Line line, void *unused)
{
    (void)unused;
    Text name = line.text;
    return line_take_tag(&name, "@RULE") ? reader_use_rule(reader, name) : STATUS_OK;
}

/* Also gives the pattern its rule and its generation. */
static Status read_header(PatternReader *reader, RleHeader *header)
{
    *header = (RleHeader){0};
    HeaderParser parser = {.reader = reader, .header = header};
    TRY(read_header_lines(&parser));
    Text rule = parser.rule.length ? parser.rule : parser.comment_rule;
    if (rule.length)
        TRY(reader_use_rule(reader, rule));
    /* A table below the runs is the rule of a file that names none. */
    else if (!reader->replacement && embedded_rule_may_be_in(header->runs))
        TRY(reader_each_line(reader, header->runs.bytes, use_rule_of_table, NULL));
    if (!parser.has_position) {
        Point corner = reader_corner(reader, header->box.width, header->box.height);
        header->box.x = corner.x;
        header->box.y = corner.y;
    }
    return STATUS_OK;
}

/* Reading the runs */

typedef struct {
    PatternReader *reader;
    RleHeader header;
    const char *next, *end;
    Wide column, row; /* Of the next cell, counted from the header's corner. */
    Wide width;       /* Of the widest finished row. */
    bool closed;
    bool has_states; /* The rule has more than two. */
} RleRuns;

static Text rest_of(const RleRuns *runs)
{
    return text_between(runs->next, runs->end);
}

/* What a character does among short runs, and which kinds may follow it. */
enum { SHORT_TAG = 1, SHORT_COUNT = 2, SHORT_LINE_END = 4, SHORT_RUN = SHORT_TAG | SHORT_COUNT };
typedef struct {
    uint8_t kind, next_kinds;
    uint8_t is_live, next_length;
} ShortStep;

#define COUNT_STEP(digit) ['0' + (digit)] = {SHORT_COUNT, SHORT_TAG, 0, digit}
static const ShortStep short_steps[256] = {
    ['b'] = {SHORT_TAG, SHORT_RUN | SHORT_LINE_END, 0, 1},
    ['o'] = {SHORT_TAG, SHORT_RUN | SHORT_LINE_END, 1, 1},
    ['\n'] = {SHORT_LINE_END, SHORT_RUN, 0, 1},
    COUNT_STEP(1),
    COUNT_STEP(2),
    COUNT_STEP(3),
    COUNT_STEP(4),
    COUNT_STEP(5),
    COUNT_STEP(6),
    COUNT_STEP(7),
    COUNT_STEP(8),
    COUNT_STEP(9),
};

/*
 * Nearly all of a dense pattern is b and o with at most one digit before them. This gathers such
 * runs into a word without branching on their kind or length, which no processor could predict.
 */
static Status read_short_runs(RleRuns *runs, bool *is_full)
{
    enum { LONGEST = 9 };
    const char *start = runs->next, *p = start;
    uint64_t bits = 0;
    unsigned filled = 0, length = 1, kinds = SHORT_RUN;
    for (; filled <= 64 - LONGEST && p < runs->end; p++) {
        const ShortStep *step = &short_steps[(uint8_t)*p];
        if (!(step->kind & kinds))
            break;
        uint64_t live = step->is_live;
        bits |= ((live << length) - live) << filled;
        filled += length * (step->kind & SHORT_TAG);
        length = step->next_length;
        kinds = step->next_kinds;
    }
    while (p > start && short_steps[(uint8_t)p[-1]].kind != SHORT_TAG)
        p--;
    *is_full = filled > 64 - LONGEST;
    Wide x = runs->header.box.x + runs->column;
    runs->next = p;
    runs->column += filled;
    return reader_add_bits(runs->reader, start, x, runs->header.box.y + runs->row, bits);
}

/*
 * Above the runs, `#P x y` would only move the whole pattern, and is passed over as in Golly. Among
 * them it would move a part, so passing over it would give another pattern. So would #CXRLE.
 */
static Status check_moves_no_runs(const RleRuns *runs, Text comment)
{
    Text rest = comment;
    Wide x = 0, y = 0;
    bool is_place = line_take_tag(&rest, "#CXRLE") ||
                    ((line_take_mark(&rest, "#P") || line_take_mark(&rest, "#R")) &&
                     line_take_number(&rest, &x) && line_take_number(&rest, &y) && !rest.length);
    if (!is_place)
        return STATUS_OK;
    return reader_fail(runs->reader, STATUS_AMBIGUOUS, comment.bytes,
                       "this line may be a comment, or the place of the runs below it. Remove it, "
                       "or send each block as one of `parts`.");
}

/* Skips blanks, line ends and comment lines, and notes whether a line ended. */
static Status skip_gap(RleRuns *runs, bool *line_ended)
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
            TRY(check_moves_no_runs(runs, comment.text));
            runs->next = rest.bytes;
        } else if (c != '>' || *line_ended) {
            runs->next = line_skip_padding(rest_of(runs)).bytes;
        }
        TRY(job_poll(runs->reader->job, RUN_WORK * (uint64_t)(runs->next - before)));
    }
    return STATUS_OK;
}

/* Some programs break lines anywhere, even inside a count. */
static Status read_count(RleRuns *runs, Wide *count)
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

/* A state past 24 has a prefix from p to y. Old two-state files mark live cells x, y or z. */
static Status read_cell(RleRuns *runs, uint8_t *state)
{
    const char *place = runs->next++;
    char c = *place;
    if (c >= 'p' && c <= 'y' && runs->next < runs->end && is_state_letter(*runs->next))
        return reader_read_state(runs->reader, place,
                                 (c - 'p' + 1) * STATE_LETTERS + *runs->next++ - 'A' + 1, state);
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

static Status read_any_run(RleRuns *runs)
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
        TRY(reader_add_run(runs->reader, before, runs->header.box.x + runs->column,
                           runs->header.box.y + runs->row, count, state));
    runs->column += count;
    return STATUS_OK;
}

/*
 * The ! may be left out, but then the header must show that nothing else is missing. A last row
 * that is short must end as whole rows do: on a live cell, or with its line.
 */
static Status check_complete(const RleRuns *runs)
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
    RleRuns runs = {.reader = reader, .end = text_end(reader->whole)};
    TRY(read_header(reader, &runs.header));
    runs.has_states = rule_states(&reader->pattern->rule) > 2;
    if (!runs.has_states)
        TRY(reader_expect(reader, runs.header.box, runs.header.runs.length));
    runs.next = runs.header.runs.bytes;
    while (runs.next < runs.end && !runs.closed) {
        const char *before = runs.next;
        bool word_is_full = false;
        if (!runs.has_states)
            TRY(read_short_runs(&runs, &word_is_full));
        if (!word_is_full)
            TRY(read_any_run(&runs));
        TRY(job_poll(reader->job, RUN_WORK + 4 * (uint64_t)(runs.next - before)));
    }
    if (!runs.closed)
        return check_complete(&runs);
    Trailer trailer = {.follows_header = runs.header.present};
    return reader_each_line(reader, runs.next, check_trailing_line, &trailer);
}

/* Writing */

enum {
    LINE_LENGTH_MAX = 70,
    RUN_MAX_LENGTH = 3 * (DIGITS_MAX + 3), /* Row ends, dead cells and live cells. */
    FEW_CELLS = 1 << 20, /* Writing this many is as quick as counting their runs. */
};

/*
 * A small tree can hold more runs than any output. So before a large one is written, its runs are
 * counted from below, once for each distinct node. Whether a run carries on across a seam is not
 * known, so a node keeps apart the runs that surely start inside it.
 */
typedef struct {
    Wide all;   /* The node has at least this many runs. */
    Wide inner; /* At least this many of them do not touch its left edge. */
} RunCount;

static RunCount count_leaf(const Tree *tree, NodeId node)
{
    Leaf leaf = tree_leaf_cells(tree, node);
    unsigned at_left_edge = 0, runs = leaf_count_runs(tree->format, &leaf, &at_left_edge);
    return (RunCount){runs, runs - at_left_edge};
}

static RunCount count_side_by_side(RunCount left, RunCount right)
{
    if (left.all == 0)
        return (RunCount){right.all, right.all};
    return (RunCount){MAX(left.all + right.inner, right.all), left.inner + right.inner};
}

typedef struct {
    Job *job;
    const Tree *tree;
    Memo counts;
} RunCounter;

/* Recurses once for each level. */
static Status count_runs(RunCounter *counter, NodeId node, unsigned level, RunCount *count)
{
    enum { ALL, INNER };
    *count = (RunCount){0};
    if (node == EMPTY_NODE)
        return STATUS_OK;
    if (level == counter->tree->leaf_level) {
        *count = count_leaf(counter->tree, node);
        return job_poll(counter->job, 100);
    }
    if (memo_find(&counter->counts, node, ALL, &count->all) &&
        memo_find(&counter->counts, node, INNER, &count->inner))
        return STATUS_OK;
    RunCount parts[QUADRANTS];
    for (unsigned i = 0; i < QUADRANTS; i++)
        TRY(count_runs(counter, tree_child(counter->tree, node, i), level - 1, &parts[i]));
    RunCount top = count_side_by_side(parts[NW], parts[NE]);
    RunCount bottom = count_side_by_side(parts[SW], parts[SE]);
    *count = (RunCount){top.all + bottom.all, top.inner + bottom.inner};
    TRY(memo_add(counter->job, &counter->counts, node, ALL, count->all));
    return memo_add(counter->job, &counter->counts, node, INNER, count->inner);
}

static Status check_runs_fit(const PatternWriter *writer, const Cells *cells)
{
    Job *job = writer->job;
    RunCounter counter = {.job = job, .tree = cells->tree};
    RunCount runs = {0};
    Status status = count_runs(&counter, cells->root, cells->level, &runs);
    memo_free(job, &counter.counts);
    TRY(status);
    /* Each run takes a letter. With two states, another letter parts it from the next. */
    return buffer_check_room(job, writer->out, (rule_states(writer->rule) > 2 ? 1 : 2) * runs.all);
}

static Status check_fits(const PatternWriter *writer)
{
    Job *job = writer->job;
    if (!writer->cells->tree)
        return STATUS_OK;
    Wide population = 0;
    TRY(cells_population_in(job, writer->cells, writer->box, &population));
    if (population <= FEW_CELLS)
        return STATUS_OK;
    if (!writer->cuts)
        return check_runs_fit(writer, writer->cells);
    Cells cropped;
    TRY(cells_crop(job, writer->cells, writer->box, &cropped));
    Status status = check_runs_fit(writer, &cropped);
    cells_free(job, &cropped);
    return status;
}

typedef struct {
    Buffer *out;
    char dead, live; /* The tags of states 0 and 1. */
    int64_t left;
    Point next; /* The cell that the next run would start at. */
    size_t line_length;
} RlePen;

/* Makes room in the line for a run of `length` characters, and returns where it goes. */
static char *wrap_line(RlePen *pen, char *out, size_t length)
{
    pen->line_length += length;
    if (pen->line_length <= LINE_LENGTH_MAX)
        return out;
    pen->line_length = length;
    *out = '\n';
    return out + 1;
}

/* `prefix` is 0 for a tag of one letter. */
static char *put_any_run(RlePen *pen, char *out, int64_t count, char prefix, char tag)
{
    size_t length = 1 + (prefix != 0) + (count > 1);
    for (int64_t rest = count; rest > 9; rest /= 10)
        length++;
    out = wrap_line(pen, out, length);
    if (count > 1)
        out = digits_write(out, (uint64_t)count);
    if (prefix)
        *out++ = prefix;
    *out++ = tag;
    return out;
}

/* Nearly all runs of a dense pattern have a count of one digit, or none. */
static inline char *put_run(RlePen *pen, char *out, int64_t count, char tag)
{
    if (count == 0)
        return out;
    if (count > 9)
        return put_any_run(pen, out, count, 0, tag);
    size_t length = 1 + (count > 1);
    out = wrap_line(pen, out, length);
    /* A lone cell's digit is overwritten by its tag. */
    out[0] = (char)('0' + count);
    out[length - 1] = tag;
    return out + length;
}

static Status write_run(Job *job, void *context, Point start, int64_t length, uint8_t state)
{
    RlePen *pen = context;
    Buffer *buffer = pen->out;
    char spare[RUN_MAX_LENGTH];
    bool roomy = buffer->capacity - buffer->length >= RUN_MAX_LENGTH;
    char *first = roomy ? buffer_end(buffer) : spare;
    int64_t gap = start.x - (start.y > pen->next.y ? pen->left : pen->next.x);
    char *out = put_run(pen, first, start.y - pen->next.y, '$');
    out = put_run(pen, out, gap, pen->dead);
    int letter = state - 1;
    if (letter < STATE_LETTERS)
        out = put_run(pen, out, length, (char)(pen->live + letter));
    else
        out = put_any_run(pen, out, length, (char)('p' + letter / STATE_LETTERS - 1),
                          (char)('A' + letter % STATE_LETTERS));
    pen->next = (Point){start.x + length, start.y};
    if (!roomy)
        return buffer_append(job, buffer, spare, (size_t)(out - first));
    buffer->length += (size_t)(out - first);
    return STATUS_OK;
}

static Status write_runs(const PatternWriter *writer)
{
    Rect box = writer->box;
    const char *tags = rule_states(writer->rule) > 2 ? ".A" : "bo";
    RlePen pen = {writer->out, tags[0], tags[1], .left = box.x, .next = {box.x, box.y}};
    TRY(cells_visit_runs(writer->job, writer->cells, box, write_run, &pen));
    return buffer_append_string(writer->job, pen.out,
                                pen.line_length < LINE_LENGTH_MAX ? "!\n" : "\n!\n");
}

Status rle_write(const PatternWriter *writer)
{
    Job *job = writer->job;
    Buffer *out = writer->out;
    Rect box = writer->box;
    TRY(check_fits(writer));
    TRY(buffer_printf(job, out, "#CXRLE Pos=%" PRId64 ",%" PRId64, box.x + writer->shift.x,
                      box.y + writer->shift.y));
    if (writer->generation)
        TRY(buffer_printf(job, out, " Gen=%s", decimal(writer->generation).string));
    TRY(buffer_append_string(job, out, "\n"));
    TRY(pattern_comments_write(job, writer->comments, FORMAT_RLE, out));
    TRY(buffer_printf(job, out, "x = %" PRId64 ", y = %" PRId64 ", rule = %s\n", box.width,
                      box.height, writer->rule_text.string));
    TRY(write_runs(writer));
    /* As on forums, a table that came with the pattern follows it. */
    return buffer_append(job, out, writer->rule->file.bytes, writer->rule->file.length);
}
