#include "core/life/analysis/neighborhoods.h"

#include <stdlib.h>

enum {
    ROWS = 3,
    ORIENTATIONS = 8,
    ALL_BUT_EAST = (NEIGHBORHOODS - 1) & ~(NEIGHBOR_NE | NEIGHBOR_E | NEIGHBOR_SE),
};

/* One generation */

/* Slides a neighbourhood along the middle one of three rows, and jumps where it is empty. */
static Status add_row(Job *job, Neighborhoods *set, CellSpan rows[ROWS], Box grid)
{
    static const unsigned east[ROWS] = {NEIGHBOR_NE, NEIGHBOR_E, NEIGHBOR_SE};
    while (rows[0].count || rows[1].count || rows[2].count) {
        int64_t x = INT64_MAX; /* The east column. */
        for (int row = 0; row < ROWS; row++)
            if (rows[row].count)
                x = MIN(x, rows[row].cells->x);
        unsigned neighborhood = 0;
        do {
            for (int row = 0; row < ROWS; row++) {
                if (rows[row].count && rows[row].cells->x == x) {
                    neighborhood |= east[row];
                    rows[row] = (CellSpan){rows[row].cells + 1, rows[row].count - 1};
                }
            }
            if (x - 1 >= grid.left && x - 1 <= grid.right)
                set->occurs[neighborhood] = true;
            neighborhood = neighborhood << 1 & ALL_BUT_EAST;
            x++;
            TRY(job_poll(job, 5));
        } while (neighborhood);
    }
    return STATUS_OK;
}

/* Adds the neighbourhoods whose middle cell lies in the box. */
static Status add_inside(Job *job, Neighborhoods *set, CellSpan cells, Box grid)
{
    const LiveCell *first = cells.cells;
    int64_t y = INT64_MIN;
    for (size_t left = cells.count; left > 0; y++) {
        y = MAX(y, first->y - 1);
        CellSpan rows[ROWS];
        size_t taken = 0;
        for (int row = 0; row < ROWS; row++) {
            rows[row] = (CellSpan){first + taken, 0};
            for (; taken < left && first[taken].y == y - 1 + row; taken++)
                rows[row].count++;
        }
        first += rows[0].count;
        left -= rows[0].count;
        if (y >= grid.top && y <= grid.bottom)
            TRY(add_row(job, set, rows, grid));
    }
    return STATUS_OK;
}

typedef struct {
    CellSpan cells;
    CellList shown; /* Those, and their images in the ring around the grid. */
} Halo;

static Status show_piece(Job *job, void *context, const SurfacePiece *piece)
{
    Halo *halo = context;
    Box at = piece->at, source = piece->source;
    for (size_t i = 0; i < halo->cells.count; i++) {
        LiveCell cell = halo->cells.cells[i];
        if (!box_holds(source, (Box){cell.x, cell.y, cell.x, cell.y}))
            continue;
        Point offset = {cell.x - source.left, cell.y - source.top};
        if (!piece->is_straight) {
            int64_t steps = llabs(cell.x - piece->first.x) + llabs(cell.y - piece->first.y);
            offset = at.right > at.left ? (Point){steps, 0} : (Point){0, steps};
        }
        LiveCell image = {.x = at.left + offset.x, .y = at.top + offset.y};
        TRY(cell_list_append(job, &halo->shown, (CellSpan){&image, 1}, (Point){0}));
    }
    return job_poll(job, halo->cells.count);
}

static Status add_with_halo(Job *job, Neighborhoods *set, Halo *halo, const Surface *surface)
{
    Box grid = surface_box(surface);
    TRY(surface_visit_pieces(job, surface, box_with_margin(grid, 1), show_piece, halo));
    TRY(cell_list_sort(job, &halo->shown));
    return add_inside(job, set, cell_list_span(&halo->shown), grid);
}

Status neighborhoods_add(Job *job, Neighborhoods *set, CellSpan cells, const Surface *surface)
{
    static const Surface plane = {.topology = TOPOLOGY_INFINITE};
    surface = surface ? surface : &plane;
    if (surface->topology == TOPOLOGY_INFINITE || surface->topology == TOPOLOGY_BOUNDED)
        return add_inside(job, set, cells, surface_box(surface));
    Halo halo = {.cells = cells};
    Status status = add_with_halo(job, set, &halo, surface);
    cell_list_free(job, &halo.shown);
    return status;
}

/* Objects */

typedef struct {
    Stepper *stepper;
    Neighborhoods *set;
    const ObjectSet *objects;
    CellList cells;
} ClusterWalk;

static Status add_cluster(void *context, Cluster cluster)
{
    ClusterWalk *walk = context;
    Stepper *stepper = walk->stepper;
    const ObjectSet *objects = walk->objects;
    if (cluster.period == 0 || cluster.period > stepper->effort)
        stepper->effort = 0;
    for (int64_t age = 0; age < cluster.period && !stepper_is_spent(stepper); age++) {
        walk->cells.count = 0;
        for (size_t i = 0; i < cluster.count; i++)
            TRY(object_set_place(stepper->job, objects,
                                 &objects->objects[cluster.members[i].object],
                                 (Wide)objects->epoch + age, (WidePoint){0}, &walk->cells));
        if (cluster.count > 1)
            TRY(cell_list_sort(stepper->job, &walk->cells));
        TRY(neighborhoods_add(stepper->job, walk->set, cell_list_span(&walk->cells), NULL));
        stepper->effort -= (int64_t)walk->cells.count;
    }
    return STATUS_OK;
}

Status neighborhoods_add_objects(Stepper *stepper, Neighborhoods *set, const ObjectSet *objects)
{
    ClusterWalk walk = {.stepper = stepper, .set = set, .objects = objects};
    Status status = clusters_visit(stepper, objects, add_cluster, &walk);
    cell_list_free(stepper->job, &walk.cells);
    return status;
}

/* Rules */

bool rules_agree_on(const Neighborhoods *set, const Rule *a, const Rule *b)
{
    for (unsigned neighborhood = 0; neighborhood < NEIGHBORHOODS; neighborhood++)
        if (set->occurs[neighborhood] && rule_next(a, neighborhood) != rule_next(b, neighborhood))
            return false;
    return true;
}

RuleRange rule_range_of(const Neighborhoods *set, const Rule *rule)
{
    /* An isotropic rule has no choice for a neighbourhood that occurs in any orientation. */
    uint64_t is_bound[COUNT_OF(rule->table)] = {1};
    for (unsigned neighborhood = 0; neighborhood < NEIGHBORHOODS; neighborhood++) {
        unsigned image = neighborhood;
        for (int i = 0; i < ORIENTATIONS && set->occurs[neighborhood]; i++) {
            image = i % 2 ? neighborhood_transposed(image) : neighborhood_mirrored(image);
            is_bound[image / 64] |= UINT64_C(1) << image % 64;
        }
    }
    RuleRange range = {0};
    for (size_t i = 0; i < COUNT_OF(is_bound); i++) {
        range.min.table[i] = rule->table[i] & is_bound[i];
        range.max.table[i] = rule->table[i] | ~is_bound[i];
    }
    return range;
}
