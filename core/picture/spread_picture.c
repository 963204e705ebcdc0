/*
 * A heat map of a spread, still or animated. A dot of the raster shows one cell, or a square of
 * cells if the grid is larger than the picture.
 *
 * Times are drawn in whole ticks. A tick is a minute if every time is whole, and else an equal part
 * of the spread's whole time. Tick 0 is for the sources alone.
 */
#include "core/picture/spread_picture.h"

#include "core/oranges/search/path.h"
#include "core/picture/gif_writer.h"
#include "core/picture/png_writer.h"

enum { INK_SOURCE = INK_FIRST_OWN, INK_FRESH, INK_FIRST_SHADE };
enum { SHADES = PALETTE_MAX - INK_FIRST_SHADE };
enum { INK_PATH = PALETTE_MAX - 1 }; /* If there are paths, they take the last shade's place. */

enum {
    FRAMES_MAX = 100,       /* Not counting the first frame. */
    TICKS_MAX = 1000,       /* The most ticks of a spread whose times have fractions. */
    LAST_FRAME_DELAY = 200, /* The result stays for two seconds. */
};

/*
 * Time runs from light to dark through blues, and the cells that have no time are warm or white.
 * So each kind differs from the others in lightness or from blue to yellow, which nearly all
 * colour-blind readers can see.
 */
static const Colour source_colour = {165, 15, 45}, fresh_colour = {245, 160, 30},
                    path_colour = {255, 60, 170};
static const Colour ramp[] = {
    {150, 218, 205}, {72, 184, 200}, {34, 136, 190}, {38, 84, 162}, {26, 35, 104}};

typedef struct {
    Raster raster;
    Raster hexagons; /* The dots again, pixel by pixel, if they are drawn as hexagons. */
    const Spread *spread;
    SpreadView view;
    const int32_t *times; /* The tick of each dot, or SPREAD_EMPTY or SPREAD_FRESH. */
    uint64_t elapsed;     /* In ticks. */
    int32_t *ticks;       /* Owns `times`, if they were converted from `real_times`. */
    bool is_animated;
    /* The picture was fitted at one pixel a dot, so a dot may stand for several cells. */
    bool is_downsampled;
    int32_t *merged; /* Owns `times`, if they were downsampled. */
    GifWriter *gif;
} HeatMap;

static Colour shade(unsigned index)
{
    unsigned along = index * (COUNT_OF(ramp) - 1), part = along % (SHADES - 1);
    Colour from = ramp[along / (SHADES - 1)], to = ramp[along / (SHADES - 1) + (part != 0)];
    return colour_between(from, to, part, SHADES - 1);
}

/* A dot shows its cell of lowest rank: a source, then one left fresh, then the earliest to rot. */
static uint32_t display_rank(int32_t time)
{
    return time == 0              ? 0
           : time == SPREAD_FRESH ? 1
           : time == SPREAD_EMPTY ? UINT32_MAX
                                  : (uint32_t)time + 1;
}

static Status merge_into_dot(Job *job, const int32_t *times, size_t count, int32_t *dot)
{
    for (size_t i = 0; i < count; i++)
        if (display_rank(times[i]) < display_rank(*dot))
            *dot = times[i];
    return job_poll(job, 4 + 2 * count);
}

/*
 * A single pixel is hard to see in a large map. So if the sources are few, each is drawn larger,
 * but only over rotten cells.
 */
static void enlarge_sources(const Layout *layout, int32_t *times)
{
    enum { SOURCES_MAX = 64, REACH = 2 };
    size_t sources[SOURCES_MAX], count = 0;
    for (size_t i = 0; i < layout->rows * layout->columns; i++) {
        if (times[i] == 0 && count == SOURCES_MAX)
            return;
        if (times[i] == 0)
            sources[count++] = i;
    }
    while (count--) {
        size_t row = sources[count] / layout->columns, column = sources[count] % layout->columns;
        for (size_t y = row - MIN(row, REACH); y < MIN(row + REACH + 1, layout->rows); y++)
            for (size_t x = column - MIN(column, REACH);
                 x < MIN(column + REACH + 1, layout->columns); x++)
                times[y * layout->columns + x] = MIN(times[y * layout->columns + x], 0);
    }
}

static Status downsample(Job *job, HeatMap *map)
{
    const Layout *layout = &map->raster.layout;
    GridGraph graph = map->spread->graph;
    const int32_t *times = map->times;
    map->times = map->merged = job_alloc(job, layout->rows * layout->columns, sizeof *map->merged);
    if (!map->merged)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < layout->rows * layout->columns; i++)
        map->merged[i] = SPREAD_EMPTY;
    for (size_t row = 0; row < graph.rows && graph.cols; row++) {
        int32_t *dot = map->merged + row / layout->zoom * layout->columns;
        for (size_t col = 0; col < graph.cols; col += layout->zoom)
            TRY(merge_into_dot(job, times + row * graph.cols + col,
                               MIN(layout->zoom, graph.cols - col), dot++));
    }
    enlarge_sources(layout, map->merged);
    return STATUS_OK;
}

/* A spread of a few cells gets few ticks, so that its animation does not stand still. */
static Status choose_ticks(Job *job, const Spread *spread, double *ticks)
{
    bool is_whole = spread->elapsed <= INT32_MAX;
    for (size_t i = 0; is_whole && i < graph_size(spread->graph); i++) {
        is_whole = spread->real_times[i] == (int32_t)spread->real_times[i];
        TRY(job_poll(job, 2));
    }
    *ticks = is_whole ? spread->elapsed : (double)MIN(spread->rotted, TICKS_MAX);
    return STATUS_OK;
}

static Status count_in_ticks(Job *job, HeatMap *map)
{
    const Spread *spread = map->spread;
    if (!spread->real_times) {
        map->elapsed = (uint64_t)spread->elapsed;
        return STATUS_OK;
    }
    double ticks = 0;
    TRY(choose_ticks(job, spread, &ticks));
    map->elapsed = (uint64_t)MAX(ticks, spread->rotted > 0);
    map->times = map->ticks = job_alloc(job, graph_size(spread->graph), sizeof *map->ticks);
    if (!map->ticks)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < graph_size(spread->graph); i++) {
        double time = spread->real_times[i];
        bool is_source = spread->flow ? spread->flow[i] < 0 : time == 0;
        if (time < 0)
            map->ticks[i] = (int32_t)time;
        else if (time == 0)
            map->ticks[i] = !is_source;
        /* In an animation, a late source appears only at its minute. */
        else if (is_source && !map->is_animated)
            map->ticks[i] = 0;
        else
            map->ticks[i] = (int32_t)MAX(time / spread->elapsed * ticks + 0.999, 1);
        TRY(job_poll(job, 5));
    }
    return STATUS_OK;
}

Status spread_plan_layout(Job *job, GridGraph graph, const PictureStyle *style, Layout *layout)
{
    if (!graph.adjacency.hex || graph_size(graph) == 0)
        return layout_plan_styled(job, graph.cols, graph.rows, style, layout);
    /* A spare row and column leave room for the shifted lines and for the points. */
    TRY(layout_plan_styled(job, (uint64_t)graph.cols + 1, (uint64_t)graph.rows + 1, style, layout));
    layout->columns = (graph.cols - 1) / layout->zoom + 1;
    layout->rows = (graph.rows - 1) / layout->zoom + 1;
    return STATUS_OK;
}

/* A dot of one pixel cannot be shifted by half. */
static bool draws_hexagons(GridGraph graph, Layout layout)
{
    return graph.adjacency.hex && layout.scale > 1 && graph_size(graph) > 0;
}

static HexStrip strip_of(GridGraph graph)
{
    HexLayout hex = graph.adjacency.hex;
    int64_t dots = hex_shifts_rows(hex) ? graph.cols : graph.rows;
    return (HexStrip){0, 2 * dots + 1,
                      hex_is_shifted(hex, (Place){0, 0}) ? EVEN_ROWS_SHIFT : ODD_ROWS_SHIFT,
                      .is_transposed = !hex_shifts_rows(hex)};
}

static Layout final_layout(GridGraph graph, Layout layout)
{
    return draws_hexagons(graph, layout) ? hex_layout(&layout, strip_of(graph)) : layout;
}

static const Raster *final_raster(const HeatMap *map)
{
    return map->hexagons.dots ? &map->hexagons : &map->raster;
}

static Status draw_hexagons(Job *job, HeatMap *map)
{
    if (!map->hexagons.dots)
        return STATUS_OK;
    return hex_draw(job, &map->raster, strip_of(map->spread->graph), &map->hexagons);
}

static Status create_raster(Job *job, Layout layout, HeatMap *map)
{
    TRY(raster_init(job, layout, &map->raster));
    raster_add_colour(&map->raster, source_colour);
    raster_add_colour(&map->raster, fresh_colour);
    for (unsigned index = 0; index < SHADES; index++)
        raster_add_colour(&map->raster, shade(index));
    if (map->view.target_count)
        map->raster.palette[INK_PATH] = path_colour;
    if (draws_hexagons(map->spread->graph, layout))
        TRY(raster_init_like(job, final_layout(map->spread->graph, layout), &map->raster,
                             &map->hexagons));
    return map->is_downsampled ? downsample(job, map) : STATUS_OK;
}

static Status draw_tick(Job *job, HeatMap *map, uint64_t tick)
{
    const Layout *layout = &map->raster.layout;
    /* Shades for each tick, in 32.32 fixed point, so that no dot needs a division. */
    uint64_t slope = ((uint64_t)(SHADES - 1) << 32) / (MAX(map->elapsed, 2) - 1) + 1;
    uint64_t last_ink = map->view.target_count ? INK_PATH - 1 : PALETTE_MAX - 1;
    for (size_t row = 0; row < layout->rows; row++) {
        const int32_t *times = map->times + row * layout->columns;
        uint8_t *dots = raster_row(&map->raster, row);
        for (size_t i = 0; i < layout->columns; i++) {
            if (times[i] == SPREAD_EMPTY || times[i] == 0)
                dots[i] = times[i] ? INK_BLANK : INK_SOURCE;
            else if (times[i] == SPREAD_FRESH || (uint64_t)times[i] > tick)
                dots[i] = INK_FRESH;
            else
                dots[i] = (uint8_t)MIN(INK_FIRST_SHADE + ((uint64_t)(times[i] - 1) * slope >> 32),
                                       last_ink);
        }
        TRY(job_poll(job, 4 * layout->columns));
    }
    return STATUS_OK;
}

/* Two paths that meet are the same from there on, so a path stops at a cell already drawn. */
static Status draw_path(Job *job, HeatMap *map, Place place, BitGrid *drawn)
{
    uint64_t zoom = map->raster.layout.zoom;
    bool goes_on = spread_time(map->spread, graph_index(map->spread->graph, place)) >= 0;
    for (; goes_on && !bitgrid_get(drawn, place.col, place.row);
         goes_on = path_step_back(map->spread, &place)) {
        bitgrid_set(drawn, place.col, place.row);
        uint8_t *dot = raster_row(&map->raster, place.row / zoom) + place.col / zoom;
        if (*dot != INK_SOURCE)
            *dot = INK_PATH;
        TRY(job_poll(job, 50));
    }
    return job_poll(job, 20);
}

static Status draw_paths(Job *job, HeatMap *map)
{
    if (map->view.target_count == 0)
        return STATUS_OK;
    BitGrid drawn;
    Status status = bitgrid_init(job, &drawn, map->spread->graph.cols, map->spread->graph.rows);
    for (size_t i = 0; status == STATUS_OK && i < map->view.target_count; i++)
        status = draw_path(job, map, map->view.targets[i], &drawn);
    bitgrid_free(job, &drawn);
    return status;
}

static Status write_png(Job *job, Layout layout, HeatMap *map, Buffer *out)
{
    TRY(create_raster(job, layout, map));
    TRY(draw_tick(job, map, map->elapsed));
    TRY(draw_paths(job, map));
    TRY(draw_hexagons(job, map));
    return raster_write_png(job, final_raster(map), out);
}

static Status write_gif(Job *job, Layout layout, HeatMap *map, Buffer *out)
{
    uint64_t elapsed = map->elapsed;
    uint64_t stride = MAX((elapsed + FRAMES_MAX - 1) / FRAMES_MAX, 1);
    uint64_t frames = (elapsed + stride - 1) / stride + 1;
    unsigned delay = map->view.style.delay ? map->view.style.delay : gif_frame_delay(frames);
    TRY(gif_check_size(job, final_layout(map->spread->graph, layout), frames, out));
    TRY(create_raster(job, layout, map));
    TRY(gif_writer_begin(job, final_raster(map), out, &map->gif));
    for (uint64_t frame = 0; frame < frames; frame++) {
        TRY(draw_tick(job, map, frame * stride));
        if (frame + 1 == frames)
            TRY(draw_paths(job, map));
        TRY(draw_hexagons(job, map));
        TRY(gif_writer_add(job, map->gif,
                           frame + 1 < frames ? delay : MAX(delay, (unsigned)LAST_FRAME_DELAY)));
    }
    return gif_writer_finish(job, map->gif);
}

typedef Status HeatMapWriter(Job *job, Layout layout, HeatMap *map, Buffer *out);

static Status write_heat_map(Job *job, const Spread *spread, SpreadView view, HeatMapWriter *write,
                             Buffer *out)
{
    Layout layout;
    TRY(spread_plan_layout(job, spread->graph, &view.style, &layout));
    HeatMap map = {.spread = spread, .view = view, .times = spread->times};
    map.is_animated = write == write_gif;
    map.is_downsampled =
        (view.style.scale == 0 && layout.scale == 1) || graph_size(spread->graph) == 0;
    Status status = count_in_ticks(job, &map);
    if (status == STATUS_OK)
        status = write(job, layout, &map, out);
    gif_writer_free(job, map.gif);
    job_free(job, map.ticks);
    job_free(job, map.merged);
    raster_free(job, &map.raster);
    raster_free(job, &map.hexagons);
    return status;
}

Status spread_png(Job *job, const Spread *spread, SpreadView view, Buffer *out)
{
    return write_heat_map(job, spread, view, write_png, out);
}

Status spread_gif(Job *job, const Spread *spread, SpreadView view, Buffer *out)
{
    return write_heat_map(job, spread, view, write_gif, out);
}
