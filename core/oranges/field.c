#include "core/oranges/field.h"

static const struct {
    int down, right;
} steps[NEIGHBORS_MAX] = {{-1, 0}, {0, -1}, {0, 1}, {1, 0}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}};

Status field_fail_size(Job *job, const BitGrid *grid)
{
    return job_fail(job, STATUS_UNSUPPORTED,
                    "A grid of %zu rows and %zu columns is too large to spread rot in. Send a "
                    "smaller one.",
                    grid->height, grid->width);
}

Status field_of(Job *job, const BitGrid *grid, Adjacency adjacency, OrangeField *field)
{
    if ((Wide)MAX(grid->height, 1) * MAX(grid->width, 1) > FIELD_SIZE_MAX)
        return field_fail_size(job, grid);
    *field = (OrangeField){(uint32_t)grid->height, (uint32_t)grid->width, adjacency};
    return STATUS_OK;
}

size_t field_neighbors(OrangeField field, Place place, Place neighbors[static NEIGHBORS_MAX])
{
    size_t count = 0;
    for (size_t i = 0; i < (field.adjacency.diagonal ? 8U : 4U); i++) {
        Place to = {field_step(place.row, steps[i].down, field.rows, field.adjacency.torus),
                    field_step(place.col, steps[i].right, field.cols, field.adjacency.torus)};
        if (to.row < field.rows && to.col < field.cols)
            neighbors[count++] = to;
    }
    return count;
}

Status field_find(Job *job, const BitGrid *grid, Place *place)
{
    for (; place->row < grid->height; *place = (Place){place->row + 1, 0})
        for (; place->col < grid->width; place->col += 64 - place->col % 64) {
            TRY(job_poll(job, 2));
            uint64_t rest = bitgrid_row(grid, place->row)[place->col / 64] >> place->col % 64;
            if (rest) {
                place->col += (uint32_t)__builtin_ctzll(rest);
                return STATUS_OK;
            }
        }
    return STATUS_OK;
}
