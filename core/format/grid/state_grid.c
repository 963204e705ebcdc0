#include "core/format/grid/state_grid.h"

#include <stdio.h>

Status state_legend_init(Job *job, const Rule *rule, StateLegend *states)
{
    *states = (StateLegend){.wording.sentence = states->sentence};
    snprintf(states->sentence, sizeof states->sentence, "The states of %s are 0 to %u.", rule->name,
             rule_states(rule) - 1);
    TRY(legend_start(job, &states->legend));
    for (unsigned state = 0; state < rule_states(rule); state++) {
        Decimal number = decimal(state);
        TRY(legend_add(job, states->legend, text_of(number.string), text_of(number.string)));
    }
    states->legend->built_in = &states->wording;
    legend_finish(states->legend);
    return STATUS_OK;
}

Status state_board_of(Job *job, const Terrain *grid, StateBoard *board)
{
    const BitGrid *has_value = &grid->cells.ones;
    size_t width = has_value->width, height = has_value->height;
    *board = (StateBoard){job_alloc(job, height, width), width, height};
    if (!board->cells)
        return STATUS_NO_MEMORY;
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0, i = y * width; x < width; x++, i++) {
            double state = grid->costs ? grid->costs[i] : 1;
            board->cells[i] = bitgrid_get(has_value, x, y) ? (uint8_t)state : 0;
        }
        TRY(job_poll(job, 4 + 2 * width));
    }
    return STATUS_OK;
}

Status state_board_place(Job *job, const StateBoard *board, Point origin, Cells *cells)
{
    *cells = (Cells){0};
    CellsBuilder *builder = NULL;
    TRY(cells_builder_create(job, LEAF_BYTES, &builder));
    Rect place = {origin.x, origin.y, (int64_t)board->width, (int64_t)board->height};
    Status status = cells_builder_add_block(job, builder, place, board->cells, board->width);
    if (status == STATUS_OK)
        status = cells_builder_finish(job, builder, cells);
    cells_builder_free(job, builder);
    return status;
}
