#include "server/api/life/life_parts.h"

#include "core/format/pattern/embedded_rule.h"
#include "core/life/cells/placer.h"
#include "core/life/engine/run.h"
#include "server/api/life/life_titles.h"
#include "server/api/life/pattern_text.h"
#include "server/api/options.h"

typedef enum { FLIP_NONE, FLIP_X, FLIP_Y } Flip;

typedef struct {
    Text file;
    Buffer storage;
    bool has_file;
    Point corner;
    int64_t generations;
    Flip flip;
    unsigned quarter_turns;
} Part;

typedef struct {
    RuleBook *book;
    const RuleSpec *replacement; /* Without its grid. */
    Pattern *whole;
} Assembly;

static Status read_pattern(Value *value, void *target)
{
    Part *part = target;
    part->has_file = true;
    return value_text(value, &part->storage, &part->file);
}

static Status read_x(Value *value, void *part)
{
    return value_integer(value, -COORDINATE_MAX, COORDINATE_MAX, &((Part *)part)->corner.x);
}

static Status read_y(Value *value, void *part)
{
    return value_integer(value, -COORDINATE_MAX, COORDINATE_MAX, &((Part *)part)->corner.y);
}

static Status read_generations(Value *value, void *part)
{
    return value_integer(value, 0, GENERATIONS_MAX, &((Part *)part)->generations);
}

static Status read_flip(Value *value, void *part)
{
    static const char *const names[] = {[FLIP_NONE] = "none", [FLIP_X] = "x", [FLIP_Y] = "y", NULL};
    int choice = 0;
    TRY(value_choice(value, names, &choice));
    ((Part *)part)->flip = (Flip)choice;
    return STATUS_OK;
}

static Status read_rotate(Value *value, void *part)
{
    Text token;
    Wide degrees = 0;
    TRY(value_token(value, &token));
    if (!value_is_whole(value, token, &degrees) || degrees < 0 || degrees > 270 || degrees % 90)
        return value_fail(value, "must be 0, 90, 180 or 270 degrees clockwise, not %s.",
                          text_quote(token).string);
    ((Part *)part)->quarter_turns = (unsigned)(degrees / 90);
    return STATUS_OK;
}

static const Option part_options[] = {
    {"pattern", read_pattern, .synonyms = "name rle"},
    {"x", read_x, .synonyms = "col left"},
    {"y", read_y, .synonyms = "row top"},
    {"generations", read_generations, .synonyms = "steps phase advance"},
    {"flip", read_flip, .synonyms = "mirror reflect"},
    {"rotate", read_rotate, .synonyms = "rotation turn angle"},
    {0},
};

static const OptionTable part_tables[] = {{part_options, 0, sizeof(Part)}, {0}};

static Status each_part(Job *job, Text json, ValueReader *read, void *context)
{
    Value request = {.job = job, .source = FROM_QUERY, .text = json};
    Value parts = value_member(&request, "parts");
    return value_each_item(&parts, read, context);
}

typedef struct {
    RuleBook *book;
    Text rule;
} TableSearch;

static Status take_table(Value *value, void *context)
{
    const TableSearch *search = context;
    Part part = {0};
    Status status = options_read_object(value, part_tables, &part);
    if (status == STATUS_OK &&
        embedded_rule_take(value->job, search->book, part.file, search->rule) != STATUS_OK) {
        Value member = value_member(value, "pattern");
        status = value_blame(&member);
    }
    buffer_free(value->job, &part.storage);
    return status;
}

Status life_parts_take_table(Job *job, RuleBook *book, Text json, Text rule)
{
    return each_part(job, json, take_table, &(TableSearch){book, rule});
}

static Orientation orientation_of(const Part *part)
{
    Orientation to = {.xx = part->flip == FLIP_X ? -1 : 1, .yy = part->flip == FLIP_Y ? -1 : 1};
    /* As y grows downward, a clockwise turn takes (x, y) to (-y, x). */
    for (unsigned turn = 0; turn < part->quarter_turns; turn++)
        to = (Orientation){(int8_t)-to.yx, (int8_t)-to.yy, to.xx, to.xy};
    return to;
}

static Status check_rule(const Value *value, Assembly *assembly, const Pattern *alone)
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

static Status add_part(Value *value, Assembly *assembly, Part *part, Pattern *alone)
{
    Job *job = value->job;
    PatternFormat format;
    TRY(options_read_object(value, part_tables, part));
    if (!part->has_file)
        return value_fail(value, "lacks `pattern`.");
    uint64_t generations = (uint64_t)part->generations;
    Status status = pattern_text_read(job, assembly->book, part->file, assembly->replacement, alone,
                                      &format, NULL);
    if (status == STATUS_OK)
        status = life_titles_check_part(job, assembly->book, part->file, alone, generations);
    if (status != STATUS_OK) {
        Value member = value_member(value, "pattern");
        return value_blame(&member);
    }
    TRY(check_rule(value, assembly, alone));
    status = run_once(job, alone, ENGINE_AUTO, generations);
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
    buffer_free(value->job, &part.storage);
    return status;
}

Status life_parts_read(Job *job, RuleBook *book, Text json, const RuleSpec *rule, Pattern *pattern)
{
    RuleSpec on_plane = rule_spec_on_plane(rule ? &rule->rule : rule_conway());
    on_plane.history = rule && rule->history;
    *pattern = (Pattern){.rule = on_plane.rule, .surface = rule ? rule->surface : on_plane.surface};

    Assembly assembly = {.book = book, .replacement = rule ? &on_plane : NULL, .whole = pattern};
    Status status = each_part(job, json, read_part, &assembly);
    if (status != STATUS_OK)
        pattern_free(job, pattern);
    return status;
}
