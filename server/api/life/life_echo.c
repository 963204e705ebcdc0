#include "server/api/life/life_echo.h"

#include "core/life/cells/placer.h"

static Status read_wide(Value *value, Wide *whole)
{
    Text token;
    TRY(value_token(value, &token));
    if (!value_is_whole(value, token, whole))
        return value_fail(value, "must be a whole number, not %s.", text_quote(token).string);
    return STATUS_OK;
}

static Status read_generation(Value *value, void *target)
{
    LifeEcho *echo = target;
    echo->has_generation = true;
    return read_wide(value, &echo->generation);
}

static Status read_population(Value *value, void *target)
{
    LifeEcho *echo = target;
    echo->has_population = true;
    return read_wide(value, &echo->population);
}

static Status skip(Value *value, void *unused)
{
    (void)unused;
    Text token;
    return value_token(value, &token);
}

static Status read_rect_or_null(Value *value, Rect *rect)
{
    bool is_null = value->source == FROM_JSON ? scanner_peek(value->scanner) == 'n'
                                              : text_equals(value->text, "null");
    return is_null ? skip(value, NULL) : value_rect(value, rect);
}

static Status read_bounds(Value *value, void *target)
{
    LifeEcho *echo = target;
    echo->has_bounds = true;
    return read_rect_or_null(value, &echo->bounds);
}

static Status read_extent(Value *value, void *target)
{
    LifeEcho *echo = target;
    echo->has_extent = true;
    return read_rect_or_null(value, &echo->extent);
}

const Option life_echo_options[] = {
    {"generation", read_generation, .traits = OPTION_ECHO},
    {"population", read_population, .traits = OPTION_ECHO},
    {"bounds", read_bounds, .traits = OPTION_ECHO},
    {"extent", read_extent, .traits = OPTION_ECHO},
    {"states", skip, .traits = OPTION_ECHO},
    {"setup", skip, .traits = OPTION_ECHO},
    {0},
};

Status life_echo_check(Job *job, const LifeEcho *echo)
{
    bool has_rest = echo->has_population || echo->has_bounds;
    if (echo->has_generation && !has_rest)
        return options_refuse(job, "generation",
                              "`generation` is a member of a reply, and comes only with the rest "
                              "of one. Did you mean `generations`?");
    if (echo->has_generation || !(has_rest || echo->has_extent))
        return STATUS_OK;
    const char *name = echo->has_bounds ? "bounds" : echo->has_extent ? "extent" : "population";
    job_fail(job, STATUS_INVALID,
             "`%s` is a member of a reply, and comes only with the rest of one.%s", name,
             echo->has_bounds || echo->has_extent ? " Did you mean `size` or `window`?" : "");
    return job_point_at(job, "/%s", name);
}

Status life_echo_check_board(Job *job, const LifeEcho *echo, Rect board)
{
    if (rect_is_empty(echo->bounds) || rect_contains(board, echo->bounds))
        return STATUS_OK;
    options_refuse(job, "bounds",
                   "`bounds` reaches beyond the board, so a `window` cut this reply.");
    return job_because(job, CAUSE_REPLY_CUT);
}

Status life_echo_check_cells(Job *job, const LifeEcho *echo, const Cells *cells)
{
    Wide population = 0;
    if (echo->has_population)
        TRY(cells_population(job, cells, &population));
    if (population >= echo->population)
        return STATUS_OK;
    job_fail(job, STATUS_AMBIGUOUS,
             "`population` is %s, but only %s came, so this reply was cut by a `window` or edited.",
             decimal(echo->population).string, decimal(population).string);
    job_point_at(job, "/population");
    return job_because(job, CAUSE_REPLY_CUT);
}

Status life_echo_place(Job *job, const LifeEcho *echo, Cells *cells)
{
    if (rect_is_empty(echo->bounds))
        return STATUS_OK;
    Rect bounds;
    TRY(cells_bounds(job, cells, &bounds));
    if (bounds.width != echo->bounds.width || bounds.height != echo->bounds.height) {
        job_fail(job, STATUS_AMBIGUOUS,
                 "`bounds` is not of the pattern's size, so this reply was edited.");
        job_point_at(job, "/bounds");
        return job_because(job, CAUSE_REPLY_CUT);
    }
    if (rect_equals(bounds, echo->bounds))
        return STATUS_OK;
    return cells_move_to(job, cells, (Point){echo->bounds.x, echo->bounds.y});
}
