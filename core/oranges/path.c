#include "core/oranges/path.h"

size_t path_length(const Spread *spread, Place target)
{
    int32_t minute = spread->times[field_index(spread->field, target)];
    return minute < 0 ? 0 : (size_t)minute + 1;
}

/* The cell took its source from a neighbour that rotted a minute earlier, so there is one. */
static Place step_back(const Spread *spread, Place place)
{
    size_t here = field_index(spread->field, place);
    Place neighbors[NEIGHBORS_MAX];
    size_t count = field_neighbors(spread->field, place, neighbors);
    for (size_t i = 0; i < count; i++) {
        size_t there = field_index(spread->field, neighbors[i]);
        if (spread->times[there] == spread->times[here] - 1 &&
            (!spread->nearest || spread->nearest[there] == spread->nearest[here]))
            return neighbors[i];
    }
    return place;
}

Status path_trace(Job *job, const Spread *spread, Place target, Place *path)
{
    Place place = target;
    for (size_t i = path_length(spread, target); i-- > 0;) {
        path[i] = place;
        if (i > 0)
            place = step_back(spread, place);
        TRY(job_poll(job, 50));
    }
    return STATUS_OK;
}
