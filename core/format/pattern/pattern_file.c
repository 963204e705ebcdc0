#include "core/format/pattern/pattern_file.h"

#include "core/base/cause.h"
#include "core/format/foreign_file.h"
#include "core/format/pattern/apgcode_read.h"
#include "core/format/pattern/pattern_kind.h"
#include "core/format/pattern/pattern_reader.h"
#include "core/format/pattern/pattern_writer.h"

typedef struct {
    PatternReader *reader;
    Point corner;
} ObjectPlace;

static Status place_run(Job *job, void *context, Point start, int64_t length, uint8_t state)
{
    (void)job;
    const ObjectPlace *place = context;
    return reader_add_run(place->reader, place->reader->whole.bytes, place->corner.x + start.x,
                          place->corner.y + start.y, length, state);
}

static Status place_object(PatternReader *reader, const Cells *object)
{
    Rect box;
    TRY(cells_bounds(reader->job, object, &box));
    ObjectPlace place = {reader, reader_corner(reader, box.x + box.width, box.y + box.height)};
    return cells_visit_runs(reader->job, object, box, place_run, &place);
}

static Status read_apgcode(PatternReader *reader)
{
    Cells object;
    TRY(apgcode_read(reader->job, reader->whole, &object));
    Status status = place_object(reader, &object);
    cells_free(reader->job, &object);
    return status;
}

static const struct {
    const char *name;
    Status (*read)(PatternReader *reader);
    Status (*write)(const PatternWriter *writer);
} formats[] = {
    [FORMAT_RLE] = {"RLE", rle_read, rle_write},
    [FORMAT_PLAINTEXT] = {"plaintext", plaintext_read, plaintext_write},
    [FORMAT_MACROCELL] = {"macrocell", macrocell_read, macrocell_write},
    [FORMAT_LIFE_105] = {"Life 1.05", life_105_read, NULL},
    [FORMAT_LIFE_106] = {"Life 1.06", life_106_read, NULL},
    [FORMAT_APGCODE] = {"apgcode", read_apgcode, NULL},
    [FORMAT_MCELL] = {"MCell", mcell_read, NULL},
};

bool pattern_file_detect(Text text)
{
    return pattern_identify(text).kind != KIND_UNKNOWN;
}

static bool is_one_line(Text text)
{
    Text rest = text;
    Line line;
    return line_take(&rest, &line) && rest.length == 0 && !is_line_end(text_end(text)[-1]);
}

Status pattern_file_check_line_ends(Job *job, Text text)
{
    if (!is_one_line(text))
        return STATUS_OK;
    Identity identity = pattern_identify(text);
    if (identity.kind != KIND_PATTERN || identity.format != FORMAT_PLAINTEXT)
        return STATUS_OK;
    job_fail_at(job, STATUS_AMBIGUOUS, (Position){1, 1},
                "this is a picture of one row with no line end, so it may be several lines that "
                "were joined. If it has one row, end the line.");
    return job_because(job, CAUSE_LINES_JOINED);
}

Status pattern_file_measure_picture(Job *job, Text text, Rect *size)
{
    text = text_without_bom(text);
    PatternReader reader = {.job = job, .whole = text, .opening = pattern_identify(text).line};
    return plaintext_measure(&reader, size);
}

/* A title may also stand below the opening line: Life 1.0x allows prose down to its first cell. */
Status pattern_file_keep_titles(Job *job, Text text, Titles *titles)
{
    Text rest = text_without_bom(text);
    const char *opening = pattern_identify(rest).line.bytes;
    uint64_t number = 1;
    for (Line line; line_take(&rest, &line); number++) {
        TRY(job_poll(job, 100 + line.text.length));
        if (line.text.length == 0 || is_one_of(line.text.bytes[0], "#!"))
            continue;
        if (line.text.bytes >= opening && (is_rle_header(line.text) || !line_is_prose(line.text)))
            break;
        TRY(titles_add(job, titles, number, text_between(line.start, text_end(line.text))));
    }
    return STATUS_OK;
}

Point pattern_file_placing(Rect grid, int64_t width, int64_t height)
{
    if (width <= 0 || height <= 0 || width > grid.width || height > grid.height)
        return (Point){grid.width == ENDLESS_SIDE ? 0 : grid.x,
                       grid.height == ENDLESS_SIDE ? 0 : grid.y};
    return (Point){-(width / 2), -(height / 2)};
}

static Status refuse_other_text(PatternReader *reader, Identity identity)
{
    const char *place = identity.line.bytes;
    if (identity.kind == KIND_FOREIGN) {
        reader_fail(reader, STATUS_UNSUPPORTED, place, "this is %s.", identity.description);
        return job_because(reader->job, identity.cause);
    }
    if (identity.kind == KIND_COMMENTS || identity.line.length == 0)
        return reader_fail(reader, STATUS_MALFORMED, text_end(reader->whole),
                           "the text ends before any pattern begins.");
    reader_fail(reader, STATUS_MALFORMED, place,
                "%s does not begin RLE, plaintext, Life 1.05, Life 1.06, macrocell or an "
                "apgcode.",
                text_quote(identity.line).string);
    return job_because(reader->job, CAUSE_NO_PATTERN);
}

static Status read_identified(PatternReader *reader, Identity identity)
{
    Pattern *pattern = reader->pattern;
    const RuleSpec *replacement = reader->replacement;
    if (identity.kind != KIND_PATTERN)
        return refuse_other_text(reader, identity);
    TRY(formats[identity.format].read(reader));
    TRY(reader_finish(reader));
    if (replacement && replacement->rule.family != pattern->rule.family)
        TRY(pattern_drop_marks(reader->job, pattern, &replacement->rule));
    return pattern_check_grid(reader->job, pattern);
}

Status pattern_file_read(Job *job, Text text, const RuleSpec *rule, Pattern *pattern,
                         PatternFormat *format)
{
    return pattern_file_read_in(job, NULL, text, rule, pattern, format);
}

Status pattern_file_read_in(Job *job, RuleBook *book, Text text, const RuleSpec *rule,
                            Pattern *pattern, PatternFormat *format)
{
    text = text_without_bom(text.length ? text : text_of(""));
    Identity identity = pattern_identify(text);
    RuleSpec start = rule ? *rule : rule_spec_on_plane(rule_conway());
    *pattern = (Pattern){0};
    /* A table that was sent is the rule of a file that names none. */
    if (book && !rule && rule_book_sent_name(book))
        TRY(rule_text_read_in(job, book, text_of(rule_book_sent_name(book)), &start));
    *pattern = (Pattern){.rule = start.rule, .surface = start.surface};
    if (identity.needs_states && rule_states(&start.rule) == 2)
        identity.kind = KIND_UNKNOWN;
    *format = identity.format;
    PatternReader reader = {.job = job,
                            .whole = text,
                            .opening = identity.line,
                            .replacement = rule,
                            .book = book,
                            .pattern = pattern};
    Status status = read_identified(&reader, identity);
    reader_free(&reader);
    if (status != STATUS_OK)
        pattern_free(job, pattern);
    bool has_lines = identity.kind != KIND_UNKNOWN && identity.format != FORMAT_APGCODE;
    if (status == STATUS_MALFORMED && has_lines && is_one_line(text)) {
        Position position = job->error.position;
        job_fail(job, status, "%s The text is one line, which may have been several.",
                 job->error.detail);
        job->error.position = position;
        job_because(job, CAUSE_LINES_JOINED);
    }
    return foreign_file_explain(job, text, status);
}

/* Larger than Life is the one family whose files list the live cells even under B0. */
bool pattern_file_lists_differences(const Rule *rule)
{
    return rule_has_b0(rule) && rule->family != RULE_LARGER_THAN_LIFE;
}

static Status check_background(Job *job, const Pattern *pattern, Cause cause)
{
    const Rule *rule = &pattern->rule;
    const char *obstacle = NULL;
    if (!pattern_file_lists_differences(rule))
        return STATUS_OK;
    if (!rule_has_background(rule) || rule->tree)
        obstacle = "Golly has none for this rule";
    else if (pattern->surface.topology == TOPOLOGY_BOUNDED)
        obstacle = "a bounded grid has none, as it is dead outside";
    else if (rule_has_marks(rule) && surface_is_finite(&pattern->surface))
        obstacle = "on a finite grid its marks follow the live cells instead";
    if (!obstacle)
        return STATUS_OK;
    job_fail(job, STATUS_UNSUPPORTED,
             "%s has B0, so a pattern file lists the cells that differ from a background, and %s.",
             rule->name, obstacle);
    return job_because(job, cause);
}

Status pattern_file_toggle_background(Job *job, Pattern *pattern)
{
    TRY(check_background(job, pattern, CAUSE_B0_ON_PLANE));
    if (!surface_is_finite(&pattern->surface) ||
        !rule_background(&pattern->rule, pattern->generation))
        return STATUS_OK;
    Cells inverted;
    TRY(pattern_check_grid(job, pattern));
    TRY(cells_recolour(job, &pattern->cells, pattern->surface.grid, &(StateMap){{1}}, LEAF_BITS,
                       &inverted));
    cells_free(job, &pattern->cells);
    pattern->cells = inverted;
    return STATUS_OK;
}

Status pattern_file_check_writable(Job *job, const Pattern *pattern, PatternFormat format)
{
    if (!formats[format].write)
        return job_fail(job, STATUS_UNSUPPORTED,
                        "Grove reads %s but does not write it. Ask for RLE.", formats[format].name);
    TRY(check_background(job, pattern, CAUSE_B0_IN_FILE));
    if (format == FORMAT_PLAINTEXT && rule_states(&pattern->rule) > 2)
        return job_fail(job, STATUS_UNSUPPORTED,
                        "Plaintext has two states, and %s has %u. Ask for RLE or macrocell.",
                        pattern->rule.name, rule_states(&pattern->rule));
    return STATUS_OK;
}

Status pattern_file_write(Job *job, const Pattern *pattern, PatternFormat format,
                          const Rect *window, Buffer *out)
{
    TRY(pattern_file_check_writable(job, pattern, format));
    const Surface *surface = &pattern->surface;
    RuleSpec spec = {.rule = pattern->rule, .surface = *surface};
    PatternWriter writer = {.job = job,
                            .cells = &pattern->cells,
                            .box = window ? *window : surface->grid,
                            .cuts = window != NULL,
                            .rule = &pattern->rule,
                            .rule_text = rule_text_write(&spec),
                            .generation = pattern->generation,
                            .comments = pattern->comments,
                            .out = out};
    if (surface->topology != TOPOLOGY_INFINITE) {
        Rect centred = rule_text_grid(surface->grid.width, surface->grid.height);
        writer.shift = (Point){centred.x - surface->grid.x, centred.y - surface->grid.y};
    }
    if (!window && !surface_is_finite(surface)) {
        TRY(cells_bounds(job, &pattern->cells, &writer.box));
        writer.box = pattern_extent(pattern, writer.box);
    }
    return formats[format].write(&writer);
}
