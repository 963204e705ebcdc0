/*
 * Which grid a Life request runs on, and where its cells lie in it. The grid comes from the first
 * of these that is there: the rule's suffix, `size`, a posted reply's `extent`, and the size of a
 * board or of a plaintext picture.
 */
#include "core/life/cells/placer.h"
#include "server/api/life/life_input.h"

/* A reply that is posted back */

/* A reply that a window cut lacks some of its cells, so it cannot continue its run. */
static Status check_echoed_board(Job *job, const LifeEcho *echo, Rect board)
{
    if (rect_is_empty(echo->bounds) || rect_contains(board, echo->bounds))
        return STATUS_OK;
    options_refuse(job, "bounds",
                   "`bounds` reaches beyond the board, so a `window` cut this reply.");
    return job_because(job, CAUSE_REPLY_CUT);
}

static Status check_echoed_count(Job *job, const char *member, const char *verb, Wide stated,
                                 Wide count)
{
    if (count >= stated)
        return STATUS_OK;
    options_refuse_ambiguous(
        job, member, "`%s` %s %s, but only %s came, so this reply was cut by a `window` or edited.",
        member, verb, decimal(stated).string, decimal(count).string);
    return job_because(job, CAUSE_REPLY_CUT);
}

static Status check_echoed_cells(Job *job, const LifeEcho *echo, const Pattern *pattern)
{
    if (!echo->has_population)
        return STATUS_OK;
    Wide count = 0;
    TRY(pattern_population(job, pattern, &count));
    TRY(check_echoed_count(job, "population", "is", echo->population, count));
    if (!echo->has_states || rule_states(&pattern->rule) == 2)
        return STATUS_OK;
    TRY(cells_population(job, &pattern->cells, &count));
    return check_echoed_count(job, "states", "adds up to", echo->listed, count);
}

/*
 * On a live background a file lists the dead cells, so a cut adds live ones. Nor can `bounds`,
 * which is of the live cells, tell where a window of plaintext lay.
 */
static Status check_echoed_dead_cells(Job *job, const LifeInput *input)
{
    const LifeEcho *echo = &input->given.echo;
    const Pattern *pattern = &input->pattern;
    if (!echo->has_population || !rule_background(&pattern->rule, pattern->generation))
        return STATUS_OK;
    Rect grid = pattern->surface.grid, picture = grid;
    Wide count = 0;
    TRY(cells_population(job, &pattern->cells, &count));
    TRY(check_echoed_count(job, "population", "means that the dead cells number",
                           (Wide)grid.width * grid.height - echo->population, count));
    if (count && input->form == INPUT_PATTERN && input->format == FORMAT_PLAINTEXT)
        TRY(pattern_file_measure_picture(job, input->given.file.text, &picture));
    if (picture.width == grid.width && picture.height == grid.height)
        return STATUS_OK;
    options_refuse_ambiguous(job, "pattern",
                             "The picture is not of its grid's size, so this reply was cut by a "
                             "`window` or edited, and the cells have lost their place.");
    return job_because(job, CAUSE_REPLY_CUT);
}

/* Not every format keeps the cells' place, so a file's cells move back to the reply's `bounds`. */
static Status restore_echoed_place(Job *job, const LifeEcho *echo, Cells *cells)
{
    if (rect_is_empty(echo->bounds))
        return STATUS_OK;
    Rect bounds;
    TRY(cells_bounds(job, cells, &bounds));
    if (bounds.width != echo->bounds.width || bounds.height != echo->bounds.height) {
        options_refuse_ambiguous(
            job, "bounds", "`bounds` is not of the pattern's size, so this reply was edited.");
        return job_because(job, CAUSE_REPLY_CUT);
    }
    if (rect_equals(bounds, echo->bounds))
        return STATUS_OK;
    return cells_move_to(job, cells, (Point){echo->bounds.x, echo->bounds.y});
}

/* The grid */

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
    TRY(check_echoed_board(job, &input->given.echo, place));
    input->board_place = place;
    return place_board(job, input, input->given.origin);
}

static Status settle_by_suffix(Job *job, LifeInput *input)
{
    const LifeGiven *given = &input->given;
    Pattern *pattern = &input->pattern;
    if (given->has_topology && given->topology != pattern->surface.topology)
        return options_refuse(job, "topology",
                              "`topology` is %s, but the suffix of %s says %s. Drop one.",
                              topology_names[given->topology], life_input_rule(input).string,
                              topology_names[pattern->surface.topology]);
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

/* The grid is bounded, unless `topology` says otherwise. */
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
    if (input->given.has_topology && input->given.topology == TOPOLOGY_INFINITE)
        return options_refuse(
            job, option, "`%s` makes a finite grid, but `topology` is infinite. Drop one.", option);
    TRY(check_reach(job, grid));
    if (input->form == INPUT_BOARD)
        TRY(place_board_at_origin(job, input));
    use_grid(input, grid);
    return STATUS_OK;
}

/* Plaintext whose rows are all equally long can give a finite grid its size, as a board does. */
static Status settle_by_picture(Job *job, LifeInput *input)
{
    const LifeGiven *given = &input->given;
    Rect size;
    TRY(pattern_file_measure_picture(job, given->file.text, &size));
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
    bool is_file = input->form == INPUT_PATTERN || input->form == INPUT_PARTS;
    /* On a finite grid, a reply's members tell of the live cells, whatever its file lists. */
    bool toggles_first = given->echo.has_generation && surface_is_finite(&pattern->surface);
    if (is_file && toggles_first) {
        TRY(check_echoed_dead_cells(job, input));
        TRY(pattern_file_toggle_background(job, pattern));
    }
    if (input->form != INPUT_BOARD)
        TRY(check_echoed_cells(job, &given->echo, pattern));
    if (input->form == INPUT_PATTERN)
        TRY(restore_echoed_place(job, &given->echo, &pattern->cells));
    /* A reply's file has its `extent` as a suffix, moved to Golly's coordinates. `extent` wins. */
    bool is_moved_grid =
        given->echo.has_extent && given->rule.surface.topology == TOPOLOGY_INFINITE;
    input->has_suffix = pattern->surface.topology != TOPOLOGY_INFINITE && !is_moved_grid;
    TRY(input->has_suffix ? settle_by_suffix(job, input) : settle_without_suffix(job, input));
    if (given->centers)
        TRY(center_cells(job, pattern));
    if (is_file && !toggles_first)
        TRY(pattern_file_toggle_background(job, pattern));
    if (!is_file && given->echo.background && surface_is_finite(&pattern->surface))
        return options_refuse_ambiguous(job, "background",
                                        "On a finite grid, `board` and `cells` are the live cells "
                                        "and have no `background`. Drop it, or the grid.");
    /* A board or a picture that is its own grid has no cell outside it. */
    bool may_overhang = input->has_suffix || given->has_size || given->echo.has_extent;
    return may_overhang ? pattern_check_grid(job, pattern) : STATUS_OK;
}
