/*
 * The radius is an exact Euclidean distance transform, in the usual two phases (Felzenszwalb and
 * Huttenlocher, 2012). The first finds how many rows each cell is from an empty one in its column.
 * The second would take the lower envelope of a parabola for each cell of a row. But only one level
 * of the distance matters here, and a parabola is below that level over an interval. So the second
 * phase is a union of intervals, which also works where the size of a cell depends on its row.
 *
 * One sweep goes down the grid and one up, so only a row of distances is held at a time.
 */
#include "core/oranges/terrain/clearance.h"

#include "core/oranges/terrain/ruler.h"

#include <math.h>

/* Distances that differ by less than this share are equal, as 3 * 0.1 and 0.3 are meant to be. */
#define DISTANCE_TIE 1e-11

static uint64_t oranges_in_word(const CellGrid *grid, size_t row, size_t word)
{
    return bitgrid_row(&grid->ones, row)[word] | bitgrid_row(&grid->twos, row)[word];
}

/* The radius */

/* How many cells of a row an empty cell covers, from its own column to one side. */
typedef struct {
    uint32_t cells;
    uint32_t stamp; /* Equal to the sweep's if `cells` is known. */
} Cover;

typedef struct {
    GridGraph graph;
    const CellGrid *grid;
    Ruler ruler;
    double radius;
    int down;         /* From a row to the next: 1 or -1. */
    uint32_t *gaps;   /* For each column, the rows back to an empty cell; the height if none. */
    Cover *covers;    /* For each gap. */
    uint32_t stamp;   /* It changes when the covers do. */
    uint32_t *widths; /* For each column, the cover of its gap. */
    BitGrid covered;
} Sweep;

static void update_gaps(Sweep *sweep, uint32_t row)
{
    uint32_t *gaps = sweep->gaps, none = sweep->graph.rows;
    for (size_t col = 0, cols = sweep->graph.cols; col < cols; col++)
        gaps[col] = oranges_in_word(sweep->grid, row, col / 64) >> col % 64 & 1
                        ? MIN(gaps[col] + 1, none)
                        : 0;
}

/* An empty cell's nearest point is half a cell nearer than its centre, along each axis. */
static uint32_t find_cover(const Sweep *sweep, uint32_t row, uint32_t gap)
{
    if (gap == sweep->graph.rows)
        return 0;
    double back = -sweep->down * MAX(gap - 0.5, 0);
    double reach = ruler_reach(&sweep->ruler, row, back, sweep->radius);
    return reach > 0 ? (uint32_t)MIN(ceil(reach + 0.5), sweep->graph.cols) : 0;
}

static void find_widths(Sweep *sweep, uint32_t row)
{
    sweep->stamp += sweep->ruler.is_geodesic;
    for (size_t col = 0; col < sweep->graph.cols; col++) {
        Cover *cover = &sweep->covers[sweep->gaps[col]];
        if (cover->stamp != sweep->stamp)
            *cover = (Cover){find_cover(sweep, row, sweep->gaps[col]), sweep->stamp};
        sweep->widths[col] = cover->cells;
    }
}

/*
 * Marks the cells that are covered from one side. `ahead` is how many cells are covered as the row
 * begins, and the result is how many are beyond its end.
 */
static inline int64_t mark_row(Sweep *sweep, uint32_t row, bool is_rightward, int64_t ahead)
{
    uint64_t *covered = bitgrid_row(&sweep->covered, row);
    const uint32_t *widths = sweep->widths;
    for (size_t i = 0, cols = sweep->graph.cols; i < cols; i++, ahead--) {
        size_t col = is_rightward ? i : cols - 1 - i;
        ahead = MAX(ahead, widths[col]);
        covered[col / 64] |= (uint64_t)(ahead > 0) << col % 64;
    }
    return ahead;
}

static void cover_row(Sweep *sweep, uint32_t row)
{
    find_widths(sweep, row);
    int64_t past_right = mark_row(sweep, row, true, 0), past_left = mark_row(sweep, row, false, 0);
    if (sweep->graph.adjacency.torus) {
        mark_row(sweep, row, true, past_right);
        mark_row(sweep, row, false, past_left);
    }
}

/* On a torus, a first lap only finds the gaps that cross the seam. */
static Status run_sweep(Job *job, Sweep *sweep, int down)
{
    GridGraph graph = sweep->graph;
    sweep->down = down;
    sweep->stamp++;
    for (size_t col = 0; col < graph.cols; col++)
        sweep->gaps[col] = graph.rows;
    for (int laps_left = graph.adjacency.torus; laps_left >= 0; laps_left--)
        for (uint32_t i = 0; i < graph.rows; i++) {
            uint32_t row = down > 0 ? i : graph.rows - 1 - i;
            update_gaps(sweep, row);
            if (laps_left == 0)
                cover_row(sweep, row);
            TRY(job_poll(job, 20 + 6 * (uint64_t)graph.cols));
        }
    return STATUS_OK;
}

static Status empty_covered_cells(Job *job, Sweep *sweep, CellGrid *grid)
{
    GridGraph graph = sweep->graph;
    sweep->gaps = job_alloc(job, graph.cols, sizeof *sweep->gaps);
    sweep->widths = job_alloc(job, graph.cols, sizeof *sweep->widths);
    sweep->covers = job_alloc_zeroed(job, (size_t)graph.rows + 1, sizeof *sweep->covers);
    if (!sweep->gaps || !sweep->widths || !sweep->covers)
        return STATUS_NO_MEMORY;
    TRY(bitgrid_init(job, &sweep->covered, graph.cols, graph.rows));
    TRY(run_sweep(job, sweep, 1));
    TRY(run_sweep(job, sweep, -1));
    for (size_t i = 0; i < bitgrid_word_count(&sweep->covered); i++) {
        grid->ones.words[i] &= ~sweep->covered.words[i];
        grid->twos.words[i] &= ~sweep->covered.words[i];
        TRY(job_poll(job, 1));
    }
    return STATUS_OK;
}

Status terrain_apply_radius(Job *job, Terrain *terrain, const Moves *moves)
{
    if (moves->radius == 0)
        return STATUS_OK;
    Sweep sweep = {.grid = &terrain->cells, .radius = moves->radius * (1 - DISTANCE_TIE)};
    TRY(graph_of(job, &terrain->cells.ones, moves->adjacency, &sweep.graph));
    TRY(ruler_of(job, terrain, moves, &sweep.ruler));
    Status status = empty_covered_cells(job, &sweep, &terrain->cells);
    job_free(job, sweep.gaps);
    job_free(job, sweep.widths);
    job_free(job, sweep.covers);
    bitgrid_free(job, &sweep.covered);
    return status;
}

/*
 * Snapping. It looks at ever farther rows, and in each for the nearest orange on either side. Far
 * from the place, it passes over a whole band of rows that has no orange within reach.
 */

enum { BAND_ROWS = 64 };

typedef struct {
    GridGraph graph;
    const CellGrid *grid;
    Ruler ruler;
    BitGrid bands; /* For each band, the columns that have an orange. Zeroed until it is needed. */
    Place from;
    size_t best;     /* The index of the nearest cell so far, or SIZE_MAX. */
    double distance; /* To that cell; at first, as far as a place may move. */
} Snap;

/* The first column from `col` up to `end` that has an orange, among the bits of `columns`; or -1.
 */
static int64_t first_orange(const CellGrid *grid, size_t row, int64_t col, int64_t end,
                            uint64_t columns)
{
    for (; col < end; col += 64 - col % 64) {
        uint64_t bits = (oranges_in_word(grid, row, (size_t)col / 64) & columns) >> col % 64;
        if (bits)
            return col + __builtin_ctzll(bits) < end ? col + __builtin_ctzll(bits) : -1;
    }
    return -1;
}

/* Like first_orange(), but the last such column. */
static int64_t last_orange(const CellGrid *grid, size_t row, int64_t start, int64_t end,
                           uint64_t columns)
{
    for (int64_t col = end - 1; col >= start; col -= col % 64 + 1) {
        uint64_t bits = (oranges_in_word(grid, row, (size_t)col / 64) & columns) << (63 - col % 64);
        if (bits)
            return col - __builtin_clzll(bits) >= start ? col - __builtin_clzll(bits) : -1;
    }
    return -1;
}

static void try_cell(Snap *snap, Place place, int64_t down, int64_t right)
{
    double distance = ruler_between_cells(&snap->ruler, snap->from, down, right);
    size_t cell = graph_index(snap->graph, place);
    if (distance > snap->distance * (1 + DISTANCE_TIE))
        return;
    if (distance < snap->distance * (1 - DISTANCE_TIE) || cell < snap->best) {
        snap->best = cell;
        snap->distance = distance;
    }
}

/* Looks up to `reach` columns to each side. A torus has a copy of the row on either side. */
static void try_columns(Snap *snap, uint32_t row, int64_t down, int64_t reach, uint64_t columns)
{
    int64_t cols = snap->graph.cols, copies = snap->graph.adjacency.torus;
    for (int64_t copy = -copies; copy <= copies; copy++) {
        int64_t own = snap->from.col - copy * cols;
        int64_t found[] = {
            last_orange(snap->grid, row, MAX(own - reach, 0), MIN(own, cols), columns),
            first_orange(snap->grid, row, MAX(own, 0), MIN(own + reach + 1, cols), columns)};
        for (size_t i = 0; i < COUNT_OF(found); i++)
            if (found[i] >= 0)
                try_cell(snap, (Place){row, (uint32_t)found[i]}, down, found[i] - own);
    }
}

static Status merge_bands(Job *job, Snap *snap)
{
    GridGraph graph = snap->graph;
    TRY(bitgrid_init(job, &snap->bands, graph.cols, (graph.rows - 1) / BAND_ROWS + 1));
    for (size_t row = 0; row < graph.rows; row++) {
        uint64_t *band = bitgrid_row(&snap->bands, row / BAND_ROWS);
        for (size_t word = 0; word * 64 < graph.cols; word++)
            band[word] |= oranges_in_word(snap->grid, row, word);
        TRY(job_poll(job, 5 + graph.cols / 64));
    }
    return STATUS_OK;
}

/* `reach` is that of the band's nearest row. Only on a flat map do the others reach no farther. */
static bool band_is_bare(const Snap *snap, int64_t row, int64_t reach)
{
    int64_t cols = snap->graph.cols, own = snap->from.col;
    bool wraps = snap->graph.adjacency.torus && (own < reach || own + reach >= cols);
    if (wraps || snap->ruler.is_geodesic)
        reach = cols;
    return first_orange(&(CellGrid){snap->bands, snap->bands}, (size_t)row / BAND_ROWS,
                        MAX(own - reach, 0), MIN(own + reach + 1, cols), UINT64_MAX) < 0;
}

/* Tries the row that is `away` rows up (-1) or down (1), and moves on to the next worth a try. */
static Status try_row(Job *job, Snap *snap, int sign, int64_t *away)
{
    const uint64_t even_columns = 0x5555555555555555;
    GridGraph graph = snap->graph;
    int64_t rows = graph.rows, down = sign * *away, row = snap->from.row + down;
    /* A row and a column are added to the reach, for ties and for hexagons that are shifted. */
    double reach = ruler_reach(&snap->ruler, snap->from.row, (double)(sign * MAX(*away - 1, 0)),
                               snap->distance);
    if (reach == 0 || (!graph.adjacency.torus && (row < 0 || row >= rows))) {
        *away = rows;
        return STATUS_OK;
    }
    int64_t cols = (int64_t)MIN(reach + 1, graph.cols);
    TRY(job_poll(job, 60 + (uint64_t)cols / 16));
    row = (row + rows) % rows;
    if (*away >= BAND_ROWS && !snap->bands.words)
        TRY(merge_bands(job, snap));
    if (snap->bands.words && band_is_bare(snap, row, cols)) {
        *away += sign < 0 ? row % BAND_ROWS + 1 : MIN(BAND_ROWS - row % BAND_ROWS, rows - row);
        return STATUS_OK;
    }
    /* Where every other column is shifted, a farther column may hold the nearer cell. */
    bool zigzags = graph.adjacency.hex && !hex_shifts_rows(graph.adjacency.hex);
    try_columns(snap, (uint32_t)row, down, cols, zigzags ? even_columns : UINT64_MAX);
    if (zigzags)
        try_columns(snap, (uint32_t)row, down, cols, ~even_columns);
    ++*away;
    return STATUS_OK;
}

static Status snap_place(Job *job, Snap *snap, double limit, Place *place)
{
    if (place_has_orange(snap->grid, *place))
        return job_poll(job, 5);
    snap->from = *place;
    snap->best = SIZE_MAX;
    snap->distance = limit;
    for (int64_t up = 0, down = 1; MIN(up, down) < snap->graph.rows;)
        TRY(up <= down ? try_row(job, snap, -1, &up) : try_row(job, snap, 1, &down));
    if (snap->best != SIZE_MAX)
        *place = graph_place(snap->graph, (uint32_t)snap->best);
    return job_poll(job, 60);
}

Status terrain_snap(Job *job, const Terrain *terrain, const Moves *moves, Place *places,
                    size_t count)
{
    if (moves->snap == 0)
        return STATUS_OK;
    Snap snap = {.grid = &terrain->cells};
    TRY(graph_of(job, &terrain->cells.ones, moves->adjacency, &snap.graph));
    TRY(ruler_of(job, terrain, moves, &snap.ruler));
    Status status = STATUS_OK;
    for (size_t i = 0; i < count && status == STATUS_OK; i++)
        status = snap_place(job, &snap, moves->snap, &places[i]);
    bitgrid_free(job, &snap.bands);
    return status;
}
