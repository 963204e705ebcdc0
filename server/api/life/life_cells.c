/* Reads the cells of a Life request, in each of their forms: `pattern`, `parts`, `board` and
 * `cells`. */
#include "core/format/pattern/embedded_rule.h"
#include "core/format/pattern/pattern_comments.h"
#include "core/life/analysis/catalog.h"
#include "core/life/analysis/soup.h"
#include "core/life/cells/placer.h"
#include "core/life/engine/run.h"
#include "server/api/hint.h"
#include "server/api/life/life_input.h"
#include "server/api/life/life_names.h"

#include <inttypes.h>

/* `pattern`: a file, the name of a well-known pattern, or a soup */

typedef struct {
    Text symmetry, id;
} SoupName;

/* Whether the text is one line such as soup:grove7 or soup-D8_1:grove7. */
static bool find_soup_name(Text text, SoupName *name)
{
    const size_t prefix = sizeof "soup" - 1;
    text = text_trim(text_without_bom(text));
    if (text.length <= prefix || !text_equals_any_case((Text){text.bytes, prefix}, "soup") ||
        !is_one_of(text.bytes[prefix], ":-") || memchr(text.bytes, '\n', text.length) ||
        memchr(text.bytes, '\r', text.length))
        return false;
    const char *colon = memchr(text.bytes, ':', text.length), *mark = text.bytes + prefix;
    if (colon)
        *name = (SoupName){colon == mark ? text_of("C1") : text_between(mark + 1, colon),
                           text_between(colon + 1, text_end(text))};
    return colon;
}

bool life_cells_text_is_pattern(Text text)
{
    SoupName soup;
    return find_soup_name(text, &soup) || pattern_file_detect(text) || catalog_find(text);
}

static Status read_soup(Job *job, RuleBook *book, SoupName name, const RuleSpec *rule,
                        Pattern *pattern, PatternFormat *format)
{
    SoupSymmetry symmetry = 0;
    if (!choice_find(name.symmetry, soup_symmetry_names, &symmetry))
        return job_fail(job, STATUS_INVALID, "A soup's symmetry must be %s, not %s.",
                        hint_list(soup_symmetry_names).string, text_quote(name.symmetry).string);
    Soup soup;
    TRY(soup_of_id(job, name.id, &soup));
    Buffer file = {0};
    bool is_on_plane = !rule || rule->surface.topology == TOPOLOGY_INFINITE;
    Status status = soup_to_rle(job, &soup, symmetry, is_on_plane, &file);
    if (status == STATUS_OK)
        status = pattern_file_read_in(job, book, buffer_text(&file), rule, pattern, format);
    buffer_free(job, &file);
    return status;
}

/* The catalog's RLE has no header. It gets one here, because that centres it on a finite grid. */
static Status read_entry(Job *job, RuleBook *book, const CatalogEntry *entry, const RuleSpec *rule,
                         Pattern *pattern, PatternFormat *format)
{
    TRY(pattern_file_read(job, text_of(entry->rle), NULL, pattern, format));
    Rect bounds;
    Status status = cells_bounds(job, &pattern->cells, &bounds);
    pattern_free(job, pattern);
    TRY(status);

    Buffer file = {0};
    status = buffer_printf(job, &file, "x = %" PRId64 ", y = %" PRId64 "\n%s\n", bounds.width,
                           bounds.height, entry->rle);
    if (status == STATUS_OK)
        status = pattern_file_read_in(job, book, buffer_text(&file), rule, pattern, format);
    buffer_free(job, &file);
    return status;
}

/*
 * As pattern_file_read_in(). A text that reads as a file is one, even if it also spells a name.
 * `comments`, unless NULL, gets those of the file, or the well-known name.
 */
static Status read_pattern_text(Job *job, RuleBook *book, Text text, const RuleSpec *rule,
                                Pattern *pattern, PatternFormat *format, Buffer *comments)
{
    SoupName soup;
    if (find_soup_name(text, &soup))
        return read_soup(job, book, soup, rule, pattern, format);
    Status status = pattern_file_read_in(job, book, text, rule, pattern, format);
    if (status == STATUS_OK && comments)
        return pattern_comments_read(job, text, *format, comments);
    if (status == STATUS_OK || status == STATUS_NO_MEMORY || status == STATUS_STOPPED)
        return status;
    const CatalogEntry *entry = catalog_find(text);
    if (entry && comments)
        TRY(pattern_comments_add_name(job, text_of(entry->name), comments));
    if (entry)
        return read_entry(job, book, entry, rule, pattern, format);
    return status == STATUS_MALFORMED ? life_name_explain_unknown(job, text) : status;
}

/* Only a reading of the file can tell whether it names a rule. */
Status life_cells_prefer_file_rule(Job *job, LifeInput *input)
{
    RuleBook own = {.library = input->book.library};
    Pattern trial = {0};
    Status status =
        read_pattern_text(job, &own, input->given.file.text, NULL, &trial, &input->format, NULL);
    if (trial.names_rule)
        input->given.has_rule = false;
    if (rule_book_sent_name(&own)) {
        rule_book_free(job, &input->book);
        input->book.library = own.library;
    }
    pattern_free(job, &trial);
    rule_book_free(job, &own);
    return status_blames_input(status) ? STATUS_OK : status;
}

static Status read_file(Job *job, LifeInput *input)
{
    LifeGiven *given = &input->given;
    bool ignores = given->file_rule == FILE_RULE_IGNORE;
    bool has_suffix = given->rule.surface.topology != TOPOLOGY_INFINITE;
    RuleSpec rule = given->rule;
    /* Cells that are still to be centred need not lie on their grid yet. */
    if (given->centers && has_suffix)
        rule.surface =
            (Surface){TOPOLOGY_BOUNDED, .grid = rule_text_grid(ENDLESS_SIDE, ENDLESS_SIDE)};
    Status status = read_pattern_text(
        job, &input->book, given->file.text, given->has_rule || ignores ? &rule : NULL,
        &input->pattern, &input->format, given->keeps_comments ? &input->comments : NULL);
    if (ignores || has_suffix)
        input->pattern.surface = given->rule.surface;
    return status == STATUS_OK || given->cells_are_body ? status : job_point_at(job, "/pattern");
}

/* `parts`: patterns that are each advanced, flipped, turned and placed, and then joined */

typedef enum { FLIP_NONE, FLIP_X, FLIP_Y } Flip;

static const char *const flip_names[] = {
    [FLIP_NONE] = "none", [FLIP_X] = "x", [FLIP_Y] = "y", NULL};

typedef struct {
    GivenText file;
    bool has_file;
    Point corner;
    uint64_t generations;
    Flip flip;
    unsigned degrees;
} Part;

static const Option part_options[] = {
    {"pattern", AS_TEXT(Part, file), .synonyms = "name rle", .given = SETS(Part, has_file)},
    {"x", AS_WHOLE(Part, corner.x, -COORDINATE_MAX, COORDINATE_MAX), .synonyms = "col left"},
    {"y", AS_WHOLE(Part, corner.y, -COORDINATE_MAX, COORDINATE_MAX), .synonyms = "row top"},
    {"generations", AS_WHOLE(Part, generations, 0, GENERATIONS_MAX),
     .synonyms = "steps phase advance"},
    {"flip", AS_CHOICE(Part, flip, flip_names), .synonyms = "mirror reflect"},
    {"rotate", AS_MULTIPLE(Part, degrees, 0, 270, 90, "0, 90, 180 or 270 degrees clockwise"),
     .synonyms = "rotation turn angle"},
    {0},
};

static Status each_part(Job *job, Text json, ValueReader *read, void *context)
{
    Value request = {.job = job, .source = FROM_QUERY, .text = json};
    Value parts = value_member(&request, "parts");
    return value_each_item(&parts, read, context);
}

static Status take_table(Value *value, void *context)
{
    LifeInput *input = context;
    Text rule = word_text(&input->given.rule_text);
    Part part = {0};
    Status status = options_read_object(value, part_options, &part);
    if (status == STATUS_OK &&
        embedded_rule_take(value->job, &input->book, part.file.text, rule) != STATUS_OK) {
        Value member = value_member(value, "pattern");
        status = value_blame(&member);
    }
    buffer_free(value->job, &part.file.storage);
    return status;
}

Status life_cells_take_table_of_parts(Job *job, LifeInput *input)
{
    return each_part(job, input->given.parts, take_table, input);
}

typedef struct {
    RuleBook *book;
    const RuleSpec *replacement; /* The request's rule without its grid, or NULL. */
    Pattern *whole;
} Assembly;

static Orientation orientation_of(const Part *part)
{
    Orientation to = {.xx = part->flip == FLIP_X ? -1 : 1, .yy = part->flip == FLIP_Y ? -1 : 1};
    /* As y grows downward, a clockwise turn takes (x, y) to (-y, x). */
    for (unsigned turn = 0; turn < part->degrees / 90; turn++)
        to = (Orientation){(int8_t)-to.yx, (int8_t)-to.yy, to.xx, to.xy};
    return to;
}

/* The first part gives the whole its rule, and the others must agree. */
static Status adopt_rule(const Value *value, Assembly *assembly, const Pattern *alone)
{
    Rule *rule = &assembly->whole->rule;
    if (alone->surface.topology != TOPOLOGY_INFINITE)
        return value_fail(value, "has a finite grid of its own. Drop its suffix: the whole takes "
                                 "a grid from `size`, or from a suffix in `rule`.");
    if (value->index == 0)
        *rule = alone->rule;
    if (strcmp(rule->name, alone->rule.name) != 0)
        return value_fail(value,
                          "is under %s, but the first part is under %s. Set `rule` to run "
                          "them all under one.",
                          alone->rule.name, rule->name);
    Cells *cells = &assembly->whole->cells;
    LeafFormat format = leaf_format_for(rule);
    return cells->tree ? STATUS_OK : cells_create(value->job, format, cells);
}

/* A title in a part's file is held against that part's own rule and generations. */
static Status check_part_titles(Job *job, const RuleBook *book, const Part *part,
                                const Pattern *alone)
{
    static const RouteOptions route[] = {{&life_input_table, 0}, {0}};
    LifeInput input = {.pattern = *alone,
                       .generations = part->generations,
                       .form = INPUT_PATTERN,
                       .book.library = book->library,
                       .given.file.text = part->file.text};
    Status status = life_input_check_titles(job, route, &input);
    titles_free(job, &input.given.board.titles);
    return status;
}

static Status add_part(Value *value, Assembly *assembly, Part *part, Pattern *alone)
{
    Job *job = value->job;
    PatternFormat format;
    TRY(options_read_object(value, part_options, part));
    if (!part->has_file)
        return value_fail(value, "lacks `pattern`.");
    Status status = read_pattern_text(job, assembly->book, part->file.text, assembly->replacement,
                                      alone, &format, NULL);
    if (status == STATUS_OK)
        status = check_part_titles(job, assembly->book, part, alone);
    if (status != STATUS_OK) {
        Value member = value_member(value, "pattern");
        return value_blame(&member);
    }
    TRY(adopt_rule(value, assembly, alone));
    if (rule_background(&alone->rule, alone->generation + part->generations) !=
        rule_background(&alone->rule, 0))
        return value_fail(value,
                          "ends at an odd generation, where the background of %s is alive. The "
                          "whole starts at generation 0, so add one to the part's `generations`.",
                          alone->rule.name);
    status = run_once(job, alone, ENGINE_AUTO, part->generations);
    if (status == STATUS_OK)
        status = cells_place(job, &assembly->whole->cells, &alone->cells,
                             (Placement){orientation_of(part), part->corner});
    return status == STATUS_OK ? status : value_blame(value);
}

static Status read_part(Value *value, void *assembly)
{
    Part part = {0};
    Pattern alone = {0};
    Status status = add_part(value, assembly, &part, &alone);
    pattern_free(value->job, &alone);
    buffer_free(value->job, &part.file.storage);
    return status;
}

static Status read_parts(Job *job, LifeInput *input)
{
    const LifeGiven *given = &input->given;
    const RuleSpec *rule = given->has_rule ? &given->rule : NULL;
    Pattern *pattern = &input->pattern;
    RuleSpec on_plane = rule_spec_on_plane(rule ? &rule->rule : rule_conway());
    *pattern = (Pattern){.rule = on_plane.rule, .surface = rule ? rule->surface : on_plane.surface};

    Assembly assembly = {
        .book = &input->book, .replacement = rule ? &on_plane : NULL, .whole = pattern};
    return each_part(job, given->parts, read_part, &assembly);
}

/* `board` */

static Status read_board(Job *job, LifeInput *input)
{
    LifeGiven *given = &input->given;
    GridOptions options = {GRID_OF_LIFE, .states = rule_states(&input->pattern.rule)};
    Status status = given_grid_read(&given->board, options, &given->board_cells);
    Text body = given->board.kept.value.text;
    if (status == STATUS_MALFORMED && given->cells_are_body && life_name_is_likely(body))
        return life_name_explain_unknown(job, body);
    return status;
}

/* `cells`: a list of [x, y], or of [x, y, state] under a rule of more than two states */

typedef struct {
    unsigned states;
    CellsBuilder *builder;
    int64_t fields[3]; /* Of the cell being read: x, y and state. */
    size_t count;      /* How many of those have been read. */
    Point *dead;       /* The cells of state 0, which the builder does not keep. */
    size_t dead_count, dead_capacity;
} CellReader;

static Status fail_not_a_cell(const Value *cell, const CellReader *reader)
{
    return value_fail(cell, "must be %s.",
                      reader->states > 2 ? "whole numbers, [x, y, state]"
                                         : "a pair of whole numbers, [x, y]");
}

static Status read_field(Value *value, void *context)
{
    CellReader *reader = context;
    if (reader->count == (reader->states > 2 ? 3 : 2))
        return fail_not_a_cell(value->parent, reader);
    int64_t *field = &reader->fields[reader->count++];
    return value->index < 2 ? value_integer(value, -COORDINATE_MAX, COORDINATE_MAX, field)
                            : value_integer(value, 0, reader->states - 1, field);
}

static Status keep_dead(Job *job, CellReader *reader, Point place)
{
    Point *dead =
        job_grow(job, reader->dead, &reader->dead_capacity, reader->dead_count + 1, sizeof *dead);
    if (!dead)
        return STATUS_NO_MEMORY;
    reader->dead = dead;
    dead[reader->dead_count++] = place;
    return STATUS_OK;
}

/* Refuses a cell that is listed both with state 0 and with another. */
static Status check_dead(Value *value, const CellReader *reader, const Cells *cells)
{
    for (size_t i = 0; i < reader->dead_count; i++) {
        Point place = reader->dead[i];
        uint8_t state = 0;
        TRY(cells_to_bytes(value->job, cells, (Rect){place.x, place.y, 1, 1}, &state, 1));
        if (state) {
            leaf_refuse_two_states(value->job, place, 0, state);
            return value_blame(value);
        }
        TRY(job_poll(value->job, 100));
    }
    return STATUS_OK;
}

/* A pair is a cell of state 1. */
static Status read_cell(Value *value, void *context)
{
    CellReader *reader = context;
    reader->count = 0;
    reader->fields[2] = 1;
    if (scanner_peek(value->scanner) == '[')
        TRY(value_each_item(value, read_field, reader));
    if (reader->count < 2)
        return fail_not_a_cell(value, reader);
    Point place = {reader->fields[0], reader->fields[1]};
    if (reader->fields[2] == 0)
        return keep_dead(value->job, reader, place);
    Status status =
        cells_builder_add(value->job, reader->builder, place, 1, (uint8_t)reader->fields[2]);
    return value_blame_if_refused(value, status);
}

static Status read_cell_list(Value *value, void *target)
{
    Job *job = value->job;
    Pattern *pattern = target;
    CellReader reader = {.states = rule_states(&pattern->rule)};
    TRY(cells_builder_create(job, leaf_format_for(&pattern->rule), &reader.builder));
    Status status = value_each_item(value, read_cell, &reader);
    if (status == STATUS_OK)
        status = cells_builder_finish(job, reader.builder, &pattern->cells);
    if (status == STATUS_OK)
        status = check_dead(value, &reader, &pattern->cells);
    cells_builder_free(job, reader.builder);
    job_free(job, reader.dead);
    return status;
}

/* Any form */

Status life_cells_read(Job *job, LifeInput *input)
{
    LifeGiven *given = &input->given;
    if (input->form == INPUT_PATTERN)
        return read_file(job, input);
    if (input->form == INPUT_PARTS)
        return read_parts(job, input);
    input->pattern.rule = given->rule.rule;
    input->pattern.surface = given->rule.surface;
    if (input->form == INPUT_BOARD)
        return read_board(job, input);
    return kept_value_read(&given->cells, read_cell_list, &input->pattern);
}
