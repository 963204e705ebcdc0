#include "core/oranges/moves.h"

#include <math.h>

Status terrain_step_lengths(Job *job, const Terrain *terrain, double diagonal, StepLengths *lengths)
{
    double width = terrain->georeference.cell_width, height = terrain->georeference.cell_height;
    *lengths = (StepLengths){1, diagonal};
    if (!terrain->costs || height == width)
        return STATUS_OK;
    double aspect = height / width;
    if (!(aspect >= 1 / CELL_ASPECT_MAX && aspect <= CELL_ASPECT_MAX))
        return job_fail(job, STATUS_UNSUPPORTED,
                        "The cells are %g wide and %g high, but one side may be at most %g times "
                        "the other.",
                        width, height, CELL_ASPECT_MAX);
    *lengths = (StepLengths){aspect, sqrt(1 + aspect * aspect) * (diagonal / M_SQRT2)};
    return STATUS_OK;
}
