#include "tests/support/terrain_text.h"

#include <stdlib.h>

Status legend_from(Job *job, const char *list, bool costs, Legend **legend)
{
    *legend = NULL;
    if (!list && !costs)
        return STATUS_OK;
    TRY(legend_start(job, legend));
    TRY(legend_add_list(job, *legend, text_of(list ? list : "")));
    (*legend)->numbers_are_costs = costs;
    legend_finish(*legend);
    return STATUS_OK;
}

static Status write_cell(Job *job, const Terrain *terrain, size_t x, size_t y, Buffer *out)
{
    double cost = terrain->costs ? terrain->costs[y * terrain->cells.ones.width + x] : 1;
    if (terrain->targets.words && bitgrid_get(&terrain->targets, x, y))
        return buffer_append_string(job, out, "E");
    if (!bitgrid_get(&terrain->cells.ones, x, y))
        return buffer_append_string(job, out, bitgrid_get(&terrain->cells.twos, x, y) ? "S" : "#");
    return cost == 1 ? buffer_append_string(job, out, ".")
                     : buffer_printf(job, out, "%.17g ", cost);
}

static Status write_terrain(Job *job, const Terrain *terrain, Buffer *out)
{
    for (size_t y = 0; y < terrain->cells.ones.height; y++) {
        for (size_t x = 0; x < terrain->cells.ones.width; x++)
            TRY(write_cell(job, terrain, x, y, out));
        TRY(buffer_append_string(job, out, "/"));
    }
    const Georeference *map = &terrain->georeference;
    if (*map->esri_lines || !georeference_has_place(map))
        return buffer_append_string(job, out, map->esri_lines);
    TRY(buffer_printf(job, out, "xllcorner %.15g\nyllcorner %.15g\n", map->left, map->bottom));
    return map->cell_width == map->cell_height
               ? buffer_printf(job, out, "cellsize %.15g\n", map->cell_width)
               : buffer_printf(job, out, "dx %.15g\ndy %.15g\n", map->cell_width, map->cell_height);
}

Status terrain_read_as_text(Job *job, Text file, const char *list, bool costs, Buffer *out)
{
    char *copy = memcpy(malloc(file.length + !file.length), file.bytes, file.length);
    Legend *legend = NULL;
    GridReading grid = {0};
    Status status = legend_from(job, list, costs, &legend);
    GridOptions options = {GRID_OF_ORANGES, .legend = legend};
    if (status == STATUS_OK)
        status = grid_file_read(job, (Text){copy, file.length}, options, &grid);
    if (status == STATUS_OK)
        status = write_terrain(job, &grid.terrain, out);
    terrain_free(job, &grid.terrain);
    legend_free(job, legend);
    free(copy);
    return status;
}
