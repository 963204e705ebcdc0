#include "server/api/oranges/oranges_echo.h"

#include "server/api/options.h"
#include "server/api/oranges/spread_text.h"

#include <math.h>

static Status write_costs(Writer *writer, const Terrain *terrain)
{
    const double *cost = terrain->costs;
    TRY(writer_open_array(writer, "costs"));
    for (size_t row = 0; row < terrain->cells.ones.height; row++) {
        TRY(writer_open_array(writer, NULL));
        for (size_t col = 0; col < terrain->cells.ones.width; col++) {
            TRY(write_exactly(writer, NULL, *cost++));
            TRY(job_poll(writer->job, 200));
        }
        TRY(writer_close_array(writer));
    }
    return writer_close_array(writer);
}

static Status write_sources(Writer *writer, Sources sources, bool only_late)
{
    TRY(writer_open_array(writer, only_late ? "late_sources" : "sources"));
    for (size_t i = 0; i < sources.count; i++) {
        Source source = sources.items[i];
        TRY(job_poll(writer->job, 300));
        if (only_late && source.minute == 0)
            continue;
        TRY(writer_open_object(writer, NULL));
        TRY(writer_whole(writer, "row", source.place.row));
        TRY(writer_whole(writer, "col", source.place.col));
        TRY(write_exactly(writer, "minute", source.minute));
        TRY(writer_close_object(writer));
    }
    return writer_close_array(writer);
}

static Status write_cell_size(Writer *writer, const Georeference *georeference)
{
    if (georeference->cell_width == 0)
        return STATUS_OK;
    TRY(writer_open_array(writer, "cell_size"));
    TRY(write_exactly(writer, NULL, georeference->cell_width));
    TRY(write_exactly(writer, NULL, georeference->cell_height));
    return writer_close_array(writer);
}

static Status copy_with_sources(Job *job, const OrangesInput *input, CellGrid *grid)
{
    TRY(bitgrid_copy(job, &input->terrain.cells.ones, &grid->ones));
    TRY(bitgrid_copy(job, &input->terrain.cells.twos, &grid->twos));
    return spread_place_sources(job, &input->spread, grid);
}

/* The grid at minute 0. It is a copy, because the spread must still see which cells were given. */
static Status write_first_grid(Writer *writer, const OrangesInput *input)
{
    CellGrid grid = {0};
    Status status = copy_with_sources(writer->job, input, &grid);
    if (status == STATUS_OK)
        status = writer_grid(writer, "grid", &grid.ones, &grid.twos);
    cellgrid_free(writer->job, &grid);
    return status;
}

static Status write_options(Writer *writer, const SpreadOptions *spread)
{
    Topology topology = spread->moves.adjacency.torus ? TOPOLOGY_TORUS : TOPOLOGY_BOUNDED;
    TRY(writer_whole(writer, "neighbors", spread->moves.adjacency.diagonal ? 8 : 4));
    TRY(writer_string(writer, "topology", topology_names[topology]));
    TRY(write_exactly(writer, "diagonal", MAX(spread->moves.diagonal_length, 1)));
    TRY(writer_whole(writer, "corners", 2 - spread->moves.adjacency.sides_needed));
    TRY(writer_string(writer, "step", spread->moves.step == STEP_MEAN ? "mean" : "enter"));
    return spread->until == SPREAD_FOREVER ? STATUS_OK
                                           : write_exactly(writer, "until", spread->until);
}

Status oranges_write_input(Writer *writer, const OrangesInput *input)
{
    const Terrain *terrain = &input->terrain;
    TRY(writer_open_object(writer, "input"));
    TRY(write_options(writer, &input->spread));
    TRY(write_cell_size(writer, &terrain->georeference));
    TRY(write_sources(writer, input->sources, false));
    TRY(write_sources(writer, input->sources, true));
    TRY(write_places(writer, "targets", input->targets.items, input->targets.count));
    TRY(write_first_grid(writer, input));
    if (terrain->costs)
        TRY(write_costs(writer, terrain));
    return writer_close_object(writer);
}
