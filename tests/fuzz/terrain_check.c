#include "tests/fuzz/terrain_check.h"

#include "tests/support/terrain_text.h"

void require_well_formed(const Terrain *terrain)
{
    const BitGrid *ones = &terrain->cells.ones, *twos = &terrain->cells.twos;
    REQUIRE(ones->width == twos->width && ones->height == twos->height);
    for (size_t i = 0; i < ones->stride * ones->height; i++) {
        REQUIRE((ones->words[i] & twos->words[i]) == 0);
        REQUIRE(!terrain->targets.words || (terrain->targets.words[i] & ~ones->words[i]) == 0);
        if (ones->width % 64 && i % ones->stride == ones->stride - 1)
            REQUIRE((ones->words[i] | twos->words[i]) >> ones->width % 64 == 0);
    }
    for (size_t i = 0; terrain->costs && i < ones->width * ones->height; i++)
        REQUIRE(terrain->costs[i] >= 0 && terrain->costs[i] <= COST_MAX);
    double width = terrain->georeference.cell_width, height = terrain->georeference.cell_height;
    REQUIRE((width == 0 && height == 0) || (width > 0 && height > 0 && height / width <= COST_MAX));
    const char *lines = terrain->georeference.esri_lines;
    REQUIRE(!*lines || lines[strlen(lines) - 1] == '\n');
    REQUIRE(terrain->georeference.top >= terrain->georeference.bottom);
}

Status check_terrain(Job *job, Text file, const char *list, bool costs)
{
    Legend *legend = NULL;
    GridReading grid = {0};
    Status status = legend_from(job, list, costs, &legend);
    if (status == STATUS_OK)
        status = grid_file_read(job, file, (GridOptions){GRID_OF_ORANGES, .legend = legend}, &grid);
    if (status == STATUS_OK)
        require_well_formed(&grid.terrain);
    terrain_free(job, &grid.terrain);
    legend_free(job, legend);
    return status;
}
