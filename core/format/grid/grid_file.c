#include "core/format/foreign_file.h"
#include "core/format/grid/grid_image.h"
#include "core/format/grid/grid_text.h"

Status grid_file_read(Job *job, Text file, GridOptions options, GridReading *grid)
{
    *grid = (GridReading){0};
    if (options.kind == GRID_OF_ORANGES && grid_image_detect(file))
        return grid_image_read(job, file, options.legend, &grid->terrain);
    return foreign_file_explain(job, file, grid_text_read(job, file, options, grid));
}
