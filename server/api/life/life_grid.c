#include "server/api/life/life_grid.h"

#include "core/life/cells/placer.h"

static Rect board_at(const LifeGiven *given, Point origin)
{
    return grid_reading_rect(&given->board_cells, origin);
}

static Status place_board(Job *job, LifeInput *input, Point origin)
{
    return grid_reading_to_cells(job, &input->given.board_cells, origin, &input->pattern.cells);
}

static Status check_reach(Job *job, Rect place)
{
    if (place.x + place.width - 1 > COORDINATE_MAX || place.y + place.height - 1 > COORDINATE_MAX)
        return options_refuse(job, "origin", "From this `origin` the grid reaches past 2^62 - 1.");
    return STATUS_OK;
}

static Status place_board_at_origin(Job *job, LifeInput *input)
{
    Rect place = board_at(&input->given, input->given.origin);
    TRY(check_reach(job, place));
    TRY(life_echo_check_board(job, &input->given.echo, place));
    input->board_place = place;
    return place_board(job, input, input->given.origin);
}

static Status settle_by_suffix(Job *job, LifeInput *input)
{
    const LifeGiven *given = &input->given;
    Pattern *pattern = &input->pattern;
    if (given->has_topology && given->topology != pattern->surface.topology) {
        job_fail(job, STATUS_INVALID, "`topology` is %s, but the suffix of %s says %s. Drop one.",
                 topology_names[given->topology], life_input_rule(input).string,
                 topology_names[pattern->surface.topology]);
        return job_point_at(job, "/topology");
    }
    if (given->has_size)
        return options_refuse(job, "size", "`size` cannot go with a rule's grid suffix. Drop one.");
    if (given->has_origin && !given->echo.has_generation)
        return options_refuse(job, "origin",
                              "`origin` cannot go with a rule's grid suffix, which places the "
                              "board as Golly does. Drop one.");
    if (given->has_origin) {
        TRY(place_board_at_origin(job, input));
    } else if (input->form == INPUT_BOARD) {
        Rect size = board_at(given, (Point){0, 0});
        TRY(place_board(job, input,
                        pattern_file_placing(pattern->surface.grid, size.width, size.height)));
    }
    return STATUS_OK;
}

/* Bounded, unless `topology` says otherwise. */
static void use_grid(LifeInput *input, Rect grid)
{
    Pattern *pattern = &input->pattern;
    pattern->surface.topology =
        input->given.has_topology ? input->given.topology : TOPOLOGY_BOUNDED;
    if (pattern->surface.topology != TOPOLOGY_INFINITE)
        pattern->surface.grid = grid;
}

static Status settle_by_rect(Job *job, LifeInput *input, const char *option, Rect grid)
{
    if (input->given.has_topology && input->given.topology == TOPOLOGY_INFINITE) {
        job_fail(job, STATUS_INVALID,
                 "`%s` makes a finite grid, but `topology` is infinite. Drop one.", option);
        return job_point_at(job, "/%s", option);
    }
    TRY(check_reach(job, grid));
    if (input->form == INPUT_BOARD)
        TRY(place_board_at_origin(job, input));
    use_grid(input, grid);
    return STATUS_OK;
}

/* A picture whose rows are all full is as good as a board for a finite grid's size. */
static Status settle_by_picture(Job *job, LifeInput *input)
{
    const LifeGiven *given = &input->given;
    Rect size;
    TRY(pattern_file_measure_picture(job, given->file, &size));
    if (size.width && given->has_topology)
        use_grid(input, size);
    return STATUS_OK;
}

static Status settle_without_suffix(Job *job, LifeInput *input)
{
    const LifeGiven *given = &input->given;
    if (given->has_topology && given->topology > TOPOLOGY_INFINITE)
        return options_refuse(job, "topology",
                              "This `topology` comes from the rule's suffix, such as "
                              "B3/S23:K30*,20 or :C30,20 or :S30. Give the rule one.");
    if (given->has_size && input->form == INPUT_BOARD)
        return options_refuse(job, "size",
                              "`size` cannot go with a `board`, which has its own size.");
    if (given->has_size)
        return settle_by_rect(
            job, input, "size",
            (Rect){given->origin.x, given->origin.y, given->size.x, given->size.y});
    if (given->echo.has_extent)
        return settle_by_rect(job, input, "extent", given->echo.extent);
    if (input->form == INPUT_BOARD) {
        TRY(place_board_at_origin(job, input));
        use_grid(input, input->board_place);
        return STATUS_OK;
    }
    if (input->form == INPUT_PATTERN && input->format == FORMAT_PLAINTEXT)
        TRY(settle_by_picture(job, input));
    if (given->has_topology && given->topology != input->pattern.surface.topology)
        return options_refuse(job, "topology",
                              "A finite `topology` needs a size. Give `size`, a `board`, a picture "
                              "with full rows, or a rule with a suffix such as B3/S23:T64,64.");
    return STATUS_OK;
}

/* Puts the middle of the cells' bounds on the middle of the grid, or on (0, 0) of the plane. */
static Status center_cells(Job *job, Pattern *pattern)
{
    Rect bounds,
        grid = pattern->surface.topology == TOPOLOGY_INFINITE ? (Rect){0} : pattern->surface.grid;
    TRY(cells_bounds(job, &pattern->cells, &bounds));
    if (rect_is_empty(bounds))
        return STATUS_OK;
    Point middle = {grid.x + grid.width / 2, grid.y + grid.height / 2};
    return cells_move_to(job, &pattern->cells,
                         (Point){middle.x - bounds.width / 2, middle.y - bounds.height / 2});
}

Status life_grid_settle(Job *job, LifeInput *input)
{
    const LifeGiven *given = &input->given;
    Pattern *pattern = &input->pattern;
    if (input->form != INPUT_BOARD)
        TRY(life_echo_check_cells(job, &given->echo, &pattern->cells));
    if (input->form == INPUT_PATTERN)
        TRY(life_echo_place(job, &given->echo, &pattern->cells));
    /* A reply's file holds the same grid as its `extent`, but moved to Golly's coordinates. */
    bool is_moved_grid =
        given->echo.has_extent && given->rule.surface.topology == TOPOLOGY_INFINITE;
    input->has_suffix = pattern->surface.topology != TOPOLOGY_INFINITE && !is_moved_grid;
    TRY(input->has_suffix ? settle_by_suffix(job, input) : settle_without_suffix(job, input));
    if (given->centers)
        TRY(center_cells(job, pattern));
    /* A board or a picture that is its own grid has no cell outside it. */
    bool may_overhang = input->has_suffix || given->has_size || given->echo.has_extent;
    return may_overhang ? pattern_check_grid(job, pattern) : STATUS_OK;
}
