/* Whatever is read must also be written, with tags that are read back as the same place. */
#include "server/geotiff/geotiff.h"
#include "tests/fuzz/terrain_check.h"
#include "tests/support/terrain_text.h"

static void get_ones(const GeoTiffBand *band, size_t row, double *numbers)
{
    (void)row;
    for (size_t col = 0; col < band->width; col++)
        numbers[col] = 1;
}

static void require_same_place(Job *job, const Terrain *terrain)
{
    const Georeference *map = &terrain->georeference;
    GeoTiffBand band = {1, (uint32_t)terrain->cells.ones.height, true, -1, get_ones, NULL};
    Buffer file = {0};
    Terrain again = {0};
    Status status = geotiff_write(job, &band, map, &file);
    if (status == STATUS_OK)
        status =
            geotiff_read(job, buffer_text(&file), (GridOptions){.kind = GRID_OF_ORANGES}, &again);
    const Georeference *copy = &again.georeference;
    REQUIRE(fuzz_gave_up(status) ||
            (status == STATUS_OK && copy->left == map->left && copy->top == map->top &&
             copy->cell_height == map->cell_height && copy->epsg == map->epsg));
    terrain_free(job, &again);
    buffer_free(job, &file);
}

Status fuzz_one(Job *job, Text input)
{
    Legend *legend = NULL;
    Terrain terrain = {0};
    Status status = legend_from(job, "-1e300..0:rotten,1:target", true, &legend);
    if (status == STATUS_OK)
        status =
            geotiff_read(job, input, (GridOptions){GRID_OF_ORANGES, .legend = legend}, &terrain);
    if (status == STATUS_OK) {
        require_well_formed(&terrain);
        require_same_place(job, &terrain);
    }
    terrain_free(job, &terrain);
    legend_free(job, legend);
    return status;
}
