/* Golly's grid suffixes: a letter and two sides. A side may have a twist (*) and a shift (+5). */
#include "core/format/rule/rule_notation.h"

#include <inttypes.h>
#include <stdio.h>

static const char letters[] = {
    [TOPOLOGY_BOUNDED] = 'P',       [TOPOLOGY_TORUS] = 'T',  [TOPOLOGY_KLEIN] = 'K',
    [TOPOLOGY_CROSS_SURFACE] = 'C', [TOPOLOGY_SPHERE] = 'S',
};

typedef struct {
    int64_t length; /* 0 is endless. */
    Join join;
} GridSide;

static bool take_topology(Text *rest, Topology *topology)
{
    for (*topology = 0; *topology < COUNT_OF(letters); ++*topology)
        if (letters[*topology] && text_take_prefix(rest, (char[]){to_lower(letters[*topology]), 0}))
            return true;
    return false;
}

static bool read_length(Text text, int64_t *length)
{
    Wide value = 0;
    if (number_read(text, &value) != NUMBER_WHOLE || value < 0 || value > GRID_SIDE_MAX)
        return false;
    *length = (int64_t)value;
    return true;
}

/* A URL turns a plus into a space. Without a comma, that space could part two sides: refuse it. */
static bool read_side(Text text, bool has_comma, GridSide *side)
{
    *side = (GridSide){0};
    if (read_length(text, &side->length))
        return true;
    if (!read_length(text_take_digits(&text), &side->length))
        return false;
    side->join.twisted = text_take_prefix(&text, "*");
    if (text.length == 0)
        return true;
    bool negative = text_take_prefix(&text, "-");
    bool signed_ = negative || text_take_prefix(&text, "+") || side->join.twisted ||
                   (has_comma && text_take_prefix(&text, " "));
    if (!signed_ || !read_length(text, &side->join.shift))
        return false;
    side->join.shift *= negative ? -1 : 1;
    return true;
}

/* What is wrong with these sides on this topology, or NULL. */
static const char *find_fault(Topology topology, GridSide across, GridSide down)
{
    bool endless = !across.length || !down.length;
    bool shifted = across.join.shift || down.join.shift;
    if ((across.join.twisted || down.join.twisted) && topology != TOPOLOGY_KLEIN)
        return "only a Klein bottle has a side marked *";
    if (across.join.twisted && down.join.twisted)
        return "a Klein bottle has one twisted side. With both it is a cross-surface, :C";
    if (endless && topology != TOPOLOGY_BOUNDED && topology != TOPOLOGY_TORUS)
        return "only :P and :T may have an endless side, of 0";
    if (topology == TOPOLOGY_SPHERE && across.length != down.length)
        return "a sphere's sides are equal";
    if (shifted && (endless || (topology != TOPOLOGY_TORUS && topology != TOPOLOGY_KLEIN)))
        return "only a finite torus or a Klein bottle may have a shift";
    if (across.join.shift && down.join.shift)
        return "only one side may have a shift";
    if (topology == TOPOLOGY_KLEIN && (across.join.twisted ? down : across).join.shift)
        return "a Klein bottle's shift goes on its twisted side";
    return NULL;
}

/* On a twisted side, Golly takes any shift for 1 if the side is even, and for none if it is odd. */
static Join canonical_join(GridSide side)
{
    Join join = side.join;
    if (join.shift && side.length)
        join.shift = join.twisted ? side.length % 2 == 0 : join.shift % side.length;
    return join;
}

Status rule_grid_read(Job *job, Text spelling, Text typed, Surface *surface)
{
    Topology topology = TOPOLOGY_INFINITE;
    Text first = {0};
    GridSide across = {0}, down = {0};
    if (!take_topology(&spelling, &topology) || !text_take_field(&spelling, ',', &first) ||
        !read_side(first, spelling.length > 0, &across) ||
        (spelling.length && !read_side(spelling, true, &down)))
        return job_fail(job, STATUS_INVALID,
                        "%s is not a grid. Write :P30,20 for a bounded plane, :T30,20 for a torus, "
                        ":K30*,20, :C30,20 or :S30, with sides of at most %d.",
                        text_quote(typed).string, GRID_SIDE_MAX);
    if (spelling.length == 0)
        down.length = across.length;
    down.join.twisted |= topology == TOPOLOGY_KLEIN && !across.join.twisted;
    const char *fault = find_fault(topology, across, down);
    if (fault)
        return job_fail(job, STATUS_INVALID, "%s is not a grid: %s.", text_quote(typed).string,
                        fault);
    if (across.length || down.length)
        *surface = (Surface){topology,
                             rule_text_grid(across.length ? across.length : ENDLESS_SIDE,
                                            down.length ? down.length : ENDLESS_SIDE),
                             {canonical_join(across), canonical_join(down)}};
    return STATUS_OK;
}

typedef struct {
    char string[2 * DIGITS_MAX + 4];
} SideText;

static SideText spell_side(int64_t length, Join join)
{
    SideText text;
    int used = snprintf(text.string, sizeof text.string, "%" PRId64 "%s",
                        length == ENDLESS_SIDE ? 0 : length, join.twisted ? "*" : "");
    if (join.shift)
        snprintf(text.string + used, sizeof text.string - (size_t)used, "%+" PRId64, join.shift);
    return text;
}

void rule_grid_write(const Surface *surface, char *out, size_t size)
{
    SideText across = spell_side(surface->grid.width, surface->joins.top_bottom);
    SideText down = spell_side(surface->grid.height, surface->joins.left_right);
    if (surface->topology == TOPOLOGY_SPHERE)
        snprintf(out, size, ":S%s", across.string);
    else
        snprintf(out, size, ":%c%s,%s", letters[surface->topology], across.string, down.string);
}
