#include "core/life/analysis/apgcode.h"

#include <string.h>

/* Symmetries */

const Symmetries square_symmetries = {
    {{1, 0, 0, 1},
     {0, -1, 1, 0},
     {-1, 0, 0, -1},
     {0, 1, -1, 0},
     {0, 1, 1, 0},
     {-1, 0, 0, 1},
     {0, -1, -1, 0},
     {1, 0, 0, -1}},
    8,
};

/* A hexagonal grid is drawn sheared, so that a cell has no north-east or south-west neighbour. */
static const Symmetries hexagon = {
    {{1, 0, 0, 1},
     {1, -1, 1, 0},
     {0, -1, 1, -1},
     {-1, 0, 0, -1},
     {-1, 1, -1, 0},
     {0, 1, -1, 1},
     {0, 1, 1, 0},
     {-1, 1, 0, 1},
     {-1, 0, -1, 1},
     {0, -1, -1, 0},
     {1, -1, 0, -1},
     {1, 0, 1, -1}},
    12,
};

/* A hexagon's symmetry turns two corners out of the 3×3 square, so the rule must ignore them. */
static bool is_symmetry(const Rule *rule, Orientation orientation)
{
    uint16_t turned[NEIGHBORHOODS] = {0};
    for (unsigned neighborhood = 1; neighborhood < NEIGHBORHOODS; neighborhood++) {
        int bit = __builtin_ctz(neighborhood);
        Point place = orient(orientation, (Point){bit % 3 - 1, bit / 3 - 1});
        turned[neighborhood] = turned[neighborhood & (neighborhood - 1)];
        if (rect_contains((Rect){-1, -1, 3, 3}, (Rect){place.x, place.y, 1, 1}))
            turned[neighborhood] |= 1U << (3 * (place.y + 1) + place.x + 1);
        if (rule_next(rule, turned[neighborhood]) != rule_next(rule, neighborhood))
            return false;
    }
    return true;
}

static Symmetries symmetries_among(const Symmetries *group, const Rule *rule)
{
    Symmetries kept = {0};
    for (size_t i = 0; i < group->count; i++)
        if (is_symmetry(rule, group->orientations[i]))
            kept.orientations[kept.count++] = group->orientations[i];
    return kept;
}

Symmetries symmetries_of(const Rule *rule)
{
    if (rule_is_conway(rule))
        return square_symmetries;
    Symmetries of_square = symmetries_among(&square_symmetries, rule);
    if (of_square.count == square_symmetries.count)
        return of_square;
    Symmetries of_hexagon = symmetries_among(&hexagon, rule);
    return of_hexagon.count > of_square.count ? of_hexagon : of_square;
}

/* Turns a cell about the first cell of its span, which keeps the numbers small. */
static Point turned_cell(CellSpan span, size_t index, Orientation orientation)
{
    const LiveCell *cell = &span.cells[index];
    return orient(orientation, (Point){cell->x - span.cells->x, cell->y - span.cells->y});
}

static Status turn(Job *job, CellSpan cells, Orientation orientation, CellList *turned)
{
    turned->count = 0;
    TRY(cell_list_append(job, turned, cells, (Point){0}));
    for (size_t i = 0; i < cells.count; i++) {
        Point place = turned_cell(cells, i, orientation);
        turned->cells[i] = (LiveCell){.x = place.x, .y = place.y};
    }
    return cell_list_sort(job, turned);
}

Status symmetries_match(Job *job, const Symmetries *symmetries, CellSpan from, CellSpan to,
                        bool *match)
{
    *match = false;
    if (from.count != to.count)
        return STATUS_OK;
    /* Turning a pattern that spans much of the plane could overflow, so that is only moved. */
    Rect bounds = cell_span_bounds(from);
    size_t count = MAX(bounds.width, bounds.height) > COORDINATE_MAX / 2 ? 1 : symmetries->count;
    CellList turned = {0};
    Status status = STATUS_OK;
    for (size_t i = 0; i < count && status == STATUS_OK && !*match; i++) {
        Point shift;
        status = turn(job, from, symmetries->orientations[i], &turned);
        *match = status == STATUS_OK && cell_span_same_shape(cell_list_span(&turned), to, &shift);
    }
    cell_list_free(job, &turned);
    return status;
}

static bool span_holds(CellSpan span, Point place)
{
    size_t low = 0, high = span.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (cell_is_before(&span.cells[middle], place.x, place.y))
            low = middle + 1;
        else
            high = middle;
    }
    return low < span.count && span.cells[low].x == place.x && span.cells[low].y == place.y;
}

/* Whether the cells are the same after they are turned within their bounds. */
static Status is_kept_by(Job *job, CellSpan cells, Rect bounds, Orientation to, bool *is_kept)
{
    Point far = orient(to, (Point){bounds.width - 1, bounds.height - 1});
    *is_kept = to.xy == 0 || bounds.width == bounds.height;
    for (size_t i = 0; i < cells.count && *is_kept; i++) {
        Point place = orient(to, (Point){cells.cells[i].x - bounds.x, cells.cells[i].y - bounds.y});
        *is_kept = span_holds(cells, (Point){bounds.x + (place.x - MIN(far.x, 0)),
                                             bounds.y + (place.y - MIN(far.y, 0))});
        TRY(job_poll(job, 50));
    }
    return STATUS_OK;
}

Status symmetry_group_of(Job *job, CellSpan cells, SymmetryGroup *group)
{
    *group = (SymmetryGroup){.order = 1};
    Rect bounds = cell_span_bounds(cells);
    for (size_t i = 1; i < square_symmetries.count; i++) {
        Orientation to = square_symmetries.orientations[i];
        bool is_kept = false;
        TRY(is_kept_by(job, cells, bounds, to, &is_kept));
        group->order += is_kept;
        group->is_dihedral |= is_kept && to.xx * to.yy - to.xy * to.yx < 0;
    }
    return STATUS_OK;
}

/* Apgcodes */

enum {
    LONGEST_GAP = 39, /* yz */
    /* A box of one row has the most columns for its area. */
    COLUMNS_MAX = APGCODE_AREA_MAX / 3,
};

/* The picture part of a code. Its length goes on counting when there is no more room. */
typedef struct {
    char *characters;
    size_t length;
} WechslerPicture;

static void put(WechslerPicture *picture, char character)
{
    if (picture->length <= APGCODE_PICTURE_MAX)
        picture->characters[picture->length] = character;
    picture->length++;
}

static void write_gap(WechslerPicture *picture, int64_t columns)
{
    for (; columns >= APGCODE_LONG_GAP; columns -= MIN(columns, LONGEST_GAP)) {
        put(picture, 'y');
        put(picture, APGCODE_DIGITS[MIN(columns, LONGEST_GAP) - APGCODE_LONG_GAP]);
    }
    if (columns > 0)
        put(picture, "0wx"[columns - 1]);
}

static void write_strip(WechslerPicture *picture, const uint8_t *columns, int64_t width)
{
    for (int64_t x = 0, gap_start = 0; x < width; x++) {
        if (columns[x]) {
            write_gap(picture, x - gap_start);
            put(picture, APGCODE_DIGITS[columns[x]]);
            gap_start = x + 1;
        }
    }
}

/* Returns whether the picture is within the limits. */
static bool write_picture(WechslerPicture picture, CellSpan phase, Orientation orientation)
{
    Rect box = {0};
    for (size_t i = 0; i < phase.count; i++) {
        Point place = turned_cell(phase, i, orientation);
        box = rect_union(box, (Rect){place.x, place.y, 1, 1});
    }
    if ((box.width + 2) * (box.height + 2) > APGCODE_AREA_MAX)
        return false;

    int64_t strips = (box.height + APGCODE_STRIP_ROWS - 1) / APGCODE_STRIP_ROWS;
    uint8_t columns[COLUMNS_MAX];
    memset(columns, 0, (size_t)(strips * box.width));
    for (size_t i = 0; i < phase.count; i++) {
        Point place = turned_cell(phase, i, orientation);
        int64_t x = place.x - box.x, y = place.y - box.y;
        columns[y / APGCODE_STRIP_ROWS * box.width + x] |= 1U << y % APGCODE_STRIP_ROWS;
    }
    for (int64_t strip = 0; strip < strips; strip++) {
        if (strip > 0)
            put(&picture, 'z');
        write_strip(&picture, columns + strip * box.width, box.width);
    }
    put(&picture, '\0');
    return picture.length <= APGCODE_PICTURE_MAX + 1;
}

static bool is_better(const char *candidate, const char *best)
{
    size_t length = strlen(candidate), best_length = strlen(best);
    return length == best_length ? strcmp(candidate, best) < 0
                                 : length < best_length || best_length == 0;
}

static size_t write_prefix(Apgcode *code, Motion motion, size_t population)
{
    char *out = code->string;
    bool is_still = motion.period == 1 && motion_is_stationary(motion);
    *out++ = 'x';
    *out++ = is_still ? 's' : motion_is_stationary(motion) ? 'p' : 'q';
    out = digits_write(out, is_still ? population : (uint64_t)motion.period);
    *out++ = '_';
    return (size_t)(out - code->string);
}

Status apgcode_improve(Job *job, CellSpan phase, Motion motion, const Symmetries *symmetries,
                       Apgcode *code)
{
    if (phase.count == 0 || phase.count > (size_t)APGCODE_STRIP_ROWS * APGCODE_PICTURE_MAX)
        return job_poll(job, 10);
    Rect bounds = cell_span_bounds(phase);
    if (MAX(bounds.width, bounds.height) > APGCODE_AREA_MAX)
        return job_poll(job, 10 + phase.count);

    Apgcode candidate;
    WechslerPicture picture = {candidate.string + write_prefix(&candidate, motion, phase.count), 0};
    for (size_t i = 0; i < symmetries->count; i++)
        if (write_picture(picture, phase, symmetries->orientations[i]) &&
            is_better(candidate.string, code->string))
            memcpy(code->string, candidate.string, strlen(candidate.string) + 1);
    return job_poll(job, 500 + 60 * phase.count +
                             (uint64_t)MIN(bounds.width * bounds.height, APGCODE_AREA_MAX));
}

Status apgcode_write(Job *job, const ObjectSet *set, const Object *object, Symmetries symmetries,
                     Apgcode *code)
{
    code->string[0] = '\0';
    for (int64_t generation = 0; generation < object->motion.period; generation++)
        TRY(apgcode_improve(job, object_set_phase(set, object, generation), object->motion,
                            &symmetries, code));
    return STATUS_OK;
}
