/* XYZ lists: rasters with a line `x y value` for each cell, which look like three columns. */
#include "core/format/grid/grid_forms.h"

#include <math.h>

/* The points of an XYZ list so far. One coordinate runs fast, and starts again on each new line. */
typedef struct {
    double start[2], step[2];
    size_t count;
    size_t fast;   /* Which coordinate that is */
    size_t period; /* How many points a line has; 0 while still on the first. */
    double previous[2];
} Lattice;

/* Files round their coordinates, so a step need only be near the first. */
static bool is_step(double from, double to, double step)
{
    return step != 0 && fabs(to - from - step) <= fabs(step) / 20;
}

static bool lattice_add(Lattice *lattice, const double point[2])
{
    size_t index = lattice->count++;
    if (index == 0)
        memcpy(lattice->start, point, sizeof lattice->start);
    if (index == 1) {
        lattice->fast = point[0] == lattice->start[0];
        lattice->step[lattice->fast] = point[lattice->fast] - lattice->start[lattice->fast];
    }
    size_t fast = lattice->fast, slow = 1 - fast;
    const double *previous = lattice->previous;
    if (index > 1 && lattice->period == 0 && point[slow] != previous[slow]) {
        lattice->period = index;
        lattice->step[slow] = point[slow] - previous[slow];
    }
    bool opens_line = lattice->period && index % lattice->period == 0;
    bool fits =
        index == 0 || (opens_line ? point[fast] == lattice->start[fast] &&
                                        is_step(previous[slow], point[slow], lattice->step[slow])
                                  : point[slow] == previous[slow] &&
                                        is_step(previous[fast], point[fast], lattice->step[fast]));
    memcpy(lattice->previous, point, sizeof lattice->previous);
    return fits;
}

Status grid_xyz_refuse(const Tokenizer *tokens, unsigned separator, bool names_x_and_y)
{
    Tokenizer ahead = *tokens;
    const Token *token = &ahead.token;
    Lattice lattice = {0};
    if (separator != GAP_COMMA)
        TRY(tokenizer_allow_decimal_commas(&ahead));
    ahead.spans_lines = true;
    while (token->kind != TOKEN_END) {
        double point[3];
        for (size_t i = 0; i < COUNT_OF(point); i++) {
            if (!word_as_real(token->text, &point[i]) && i < 2)
                return STATUS_OK;
            TRY(tokenizer_next(&ahead));
        }
        if (!lattice_add(&lattice, point))
            return STATUS_OK;
    }
    bool is_whole = true;
    for (size_t i = 0; i < 2; i++)
        is_whole &= lattice.start[i] == floor(lattice.start[i]) &&
                    lattice.step[i] == floor(lattice.step[i]);
    if (lattice.period == 0 || lattice.count % lattice.period || (is_whole && !names_x_and_y))
        return STATUS_OK;
    job_fail_at(ahead.job, STATUS_UNSUPPORTED, token_line(&tokens->token),
                "this is an XYZ list, with a line for each cell and its place. Save the raster as "
                "ESRI ASCII. If these are the rows of a grid, set `skip` to %s.",
                decimal(tokens->token.line - 1).string);
    return job_because(ahead.job, CAUSE_FOREIGN_FILE);
}
