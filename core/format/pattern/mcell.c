/*
 * MCell: every line has a tag. #GAME and #RULE give the rule, unless #GOLLY does; #BOARD and #WRAP
 * give a grid. The #L lines together hold runs as in RLE, but with prefixes from a, and without !.
 */
#include "core/format/pattern/pattern_reader.h"

enum { CELL_WORK = 20 };

typedef struct {
    Text game, golly_rule, board, wrap;
    bool has_signature;
} McellHeader;

/* MCell's other games spell their rules in ways of their own. */
static const char *const games[] = {"Life", "Generations", "Larger than Life"};

static Status read_header_line(PatternReader *reader, Line line, void *context)
{
    McellHeader *header = context;
    Text text = line.text;
    if (text.length == 0 || text.bytes < reader->opening.bytes)
        return STATUS_OK;
    if (text.bytes[0] != '#')
        return reader_fail_character(reader, text.bytes,
                                     "Each line of an MCell file opens with a tag, such as #L.");
    if (text_starts_with(text, "#MCell") && header->has_signature)
        return reader_fail_second_pattern(reader, text.bytes);
    header->has_signature = true;
    const struct {
        const char *tag;
        Text *value;
    } fields[] = {{"#GAME", &header->game},
                  {"#GOLLY", &header->golly_rule},
                  {"#BOARD", &header->board},
                  {"#WRAP", &header->wrap}};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (!line_take_tag(&text, fields[i].tag))
            continue;
        if (fields[i].value->bytes)
            return reader_fail(reader, STATUS_AMBIGUOUS, line.text.bytes,
                               "this is a second %s line. Keep one.", fields[i].tag);
        *fields[i].value = text;
        return STATUS_OK;
    }
    if (line_take_tag(&text, "#DIV"))
        return reader_fail(reader, STATUS_UNSUPPORTED, line.text.bytes,
                           "these are MCell's diversities, which change cells during a run. "
                           "Remove the #DIV lines to run the pattern without them.");
    return STATUS_OK;
}

static Status read_rule_line(PatternReader *reader, Line line, void *context)
{
    (void)context;
    Text text = line.text;
    return line_take_tag(&text, "#RULE") && text.length ? reader_use_rule(reader, text) : STATUS_OK;
}

static Status use_rule(PatternReader *reader, const McellHeader *header)
{
    if (header->golly_rule.length)
        return reader_use_rule(reader, header->golly_rule);
    reader->pattern->names_rule = header->game.length > 0;
    bool known = header->game.length == 0;
    for (size_t i = 0; i < COUNT_OF(games); i++)
        known |= text_equals_any_case(header->game, games[i]);
    if (known)
        return reader_each_line(reader, reader->opening.bytes, read_rule_line, NULL);
    if (reader->replacement)
        return STATUS_OK;
    return reader_fail(reader, STATUS_UNSUPPORTED, header->game.bytes,
                       "MCell's game %s is not one that Grove runs. It runs Life, Generations and "
                       "Larger than Life, or a rule that a #GOLLY line names.",
                       text_quote(header->game).string);
}

static bool take_side(Text *rest, int64_t *side)
{
    Wide value = 0;
    bool fits = number_read(text_take_digits(rest), &value) == NUMBER_WHOLE && value >= 1 &&
                value <= GRID_SIDE_MAX;
    *side = fits ? (int64_t)value : 0;
    return fits;
}

/* Gives the pattern the grid of #BOARD and #WRAP, unless the rule has a suffix of its own. */
static Status use_grid(PatternReader *reader, const McellHeader *header)
{
    Pattern *pattern = reader->pattern;
    if (!header->board.bytes || pattern->surface.topology != TOPOLOGY_INFINITE)
        return STATUS_OK;
    Text rest = header->board;
    int64_t width = 0, height = 0;
    if (!take_side(&rest, &width) || !text_take_prefix(&rest, "x") || !take_side(&rest, &height) ||
        rest.length)
        return reader_fail(reader, STATUS_MALFORMED, header->board.bytes,
                           "%s is not a board's size. Write it like 300x200, with sides of at most "
                           "%d.",
                           text_quote(header->board).string, GRID_SIDE_MAX);
    bool wraps = header->wrap.bytes && text_equals(header->wrap, "1");
    if (header->wrap.bytes && !wraps && !text_equals(header->wrap, "0"))
        return reader_fail(reader, STATUS_MALFORMED, header->wrap.bytes, "#WRAP is 0 or 1, not %s.",
                           text_quote(header->wrap).string);
    pattern->surface.topology = wraps ? TOPOLOGY_TORUS : TOPOLOGY_BOUNDED;
    pattern->surface.grid = rule_text_grid(width, height);
    return STATUS_OK;
}

/* The runs are gone through twice: to measure them, and then to draw them. */
typedef struct {
    bool drawing;
    Point corner, next;
    Rect bounds;
    /* The rest describe the run being read, which may go on in the next line. */
    const char *start;
    int64_t count;
    unsigned prefix;
} McellRuns;

static Status end_run(PatternReader *reader, McellRuns *runs, char tag)
{
    const char *place = runs->start;
    int64_t count = is_digit(*place) ? runs->count : 1;
    if (count == 0)
        return reader_fail(reader, STATUS_MALFORMED, place, "a run cannot have a count of 0.");
    if (MAX(runs->next.x, runs->next.y) > COORDINATE_MAX - count)
        return cells_refuse_far_cell(reader->job);
    Point at = runs->next;
    runs->next = tag == '$' ? (Point){0, at.y + count} : (Point){at.x + count, at.y};
    if (!is_state_letter(tag))
        return STATUS_OK;
    /* With two states, MCell uses the others to colour a live cell by its age. */
    uint8_t state = 1;
    if (rule_states(&reader->pattern->rule) > 2)
        TRY(reader_read_state(reader, place, runs->prefix * STATE_LETTERS + tag - 'A' + 1, &state));
    runs->bounds = rect_union(runs->bounds, (Rect){at.x, at.y, count, 1});
    if (!runs->drawing)
        return STATUS_OK;
    return reader_add_run(reader, place, (Wide)runs->corner.x + at.x, (Wide)runs->corner.y + at.y,
                          count, state);
}

static Status read_character(PatternReader *reader, McellRuns *runs, const char *place)
{
    char c = *place;
    runs->start = runs->start ? runs->start : place;
    if (is_digit(c) && !runs->prefix) {
        if (runs->count >= COORDINATE_MAX / 10)
            return reader_fail(reader, STATUS_INVALID, runs->start,
                               "this count is wider than the plane.");
        runs->count = runs->count * 10 + (c - '0');
        return STATUS_OK;
    }
    if (c >= 'a' && c <= 'j' && !runs->prefix) {
        runs->prefix = (unsigned)(c - 'a' + 1);
        return STATUS_OK;
    }
    if (!is_state_letter(c) && (runs->prefix || (c != '.' && c != '$')))
        return reader_fail_character(reader, place,
                                     "MCell has . for an empty cell, A to X and aA to jO for the "
                                     "other states, and $ after each row.");
    TRY(end_run(reader, runs, c));
    runs->start = NULL;
    runs->count = runs->prefix = 0;
    return STATUS_OK;
}

static Status read_runs_line(PatternReader *reader, Line line, void *runs)
{
    Text text = line.text;
    if (!text_starts_with(text, "#L") || text_starts_with(text, "#Life"))
        return STATUS_OK;
    for (const char *place = text.bytes + strlen("#L"); place < text_end(text); place++) {
        if (!is_space(*place))
            TRY(read_character(reader, runs, place));
        TRY(job_poll(reader->job, CELL_WORK));
    }
    return STATUS_OK;
}

/* Where Golly starts an MCell pattern on a grid. That differs by a cell from how it centres RLE. */
static int64_t centred(int64_t start, int64_t room, int64_t length)
{
    return room == ENDLESS_SIDE ? 0 : start + (room - length + 1) / 2;
}

Status mcell_read(PatternReader *reader)
{
    McellHeader header = {0};
    TRY(reader_each_line(reader, reader->whole.bytes, read_header_line, &header));
    TRY(use_rule(reader, &header));
    TRY(use_grid(reader, &header));
    McellRuns size = {0};
    TRY(reader_each_line(reader, reader->opening.bytes, read_runs_line, &size));
    if (size.start)
        return reader_fail(reader, STATUS_MALFORMED, size.start,
                           "this run has no cell or $ at its end. The file may be cut short.");
    McellRuns runs = {.drawing = true};
    Rect grid = reader->pattern->surface.grid;
    if (reader->pattern->surface.topology != TOPOLOGY_INFINITE)
        runs.corner = (Point){centred(grid.x, grid.width, size.bounds.width),
                              centred(grid.y, grid.height, size.bounds.height)};
    return reader_each_line(reader, reader->opening.bytes, read_runs_line, &runs);
}
