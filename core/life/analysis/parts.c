#include "core/life/analysis/parts.h"

/* A part, or a loose object. */
typedef struct {
    Motion motion;
    Rect bounds;
} Part;

/* Gives each cell a bit for each shift that suits it, skipping shifts that explain nothing new. */
static Status match_shifts(Interval *interval, const Shifts *shifts, uint8_t *suited)
{
    size_t count = interval->after.list.count;
    for (size_t k = 0; k < shifts->count; k++) {
        TRY(snapshot_compare(interval->job, &interval->before, &interval->after, shifts->shifts[k],
                             SURROUNDINGS_ALL, interval->alike));
        bool is_needed = false;
        for (size_t i = 0; i < count; i++)
            is_needed |= interval->alike[i] && !suited[i];
        for (size_t i = 0; i < count && is_needed; i++)
            suited[i] |= interval->alike[i] << k;
    }
    for (size_t i = 0; i < count; i++)
        interval->alike[i] = suited[i];
    *interval->effort -= (int64_t)count;
    return STATUS_OK;
}

/* A trail suits two shifts, so a part is the cells that suit only one. */
static Status locate_parts(const Interval *interval, const uint8_t *suited, Part *parts)
{
    for (size_t i = 0; i < interval->after.list.count; i++) {
        TRY(job_poll(interval->job, 10));
        if (!interval->alike[i] || suited[i] & (suited[i] - 1))
            continue;
        Part *part = &parts[__builtin_ctz(suited[i])];
        LiveCell cell = interval->after.list.cells[i];
        part->bounds = rect_union(part->bounds, (Rect){cell.x, cell.y, 1, 1});
    }
    return STATUS_OK;
}

/* The least that a cell of the rectangle lies along a direction, times that direction's length. */
static Wide rearmost(Rect rect, WidePoint direction)
{
    return direction.x * (direction.x < 0 ? rect.x + rect.width - 1 : rect.x) +
           direction.y * (direction.y < 0 ? rect.y + rect.height - 1 : rect.y);
}

/* Whether all of one has passed all of the other. A part's middle would hide a far obstacle. */
static bool draw_apart(const Part *a, const Part *b)
{
    if (rect_is_empty(a->bounds) || rect_is_empty(b->bounds) ||
        motion_keeps_pace(a->motion, b->motion))
        return true;
    return rearmost(a->bounds, motion_relative(a->motion, b->motion)) >
           -rearmost(b->bounds, motion_relative(b->motion, a->motion));
}

static Status check_parts(Interval *interval, const Shifts *shifts, uint8_t *suited,
                          ObjectSet *loose, bool *recur)
{
    TRY(match_shifts(interval, shifts, suited));
    TRY(interval_separate_unlike(interval, loose, recur));
    Part parts[SHIFTS_MAX] = {0};
    for (size_t k = 0; k < shifts->count; k++)
        parts[k].motion = (Motion){interval->period, shifts->shifts[k]};
    TRY(locate_parts(interval, suited, parts));
    for (size_t k = 0; k < shifts->count && *recur; k++) {
        for (size_t other = 0; other < k; other++)
            *recur &= draw_apart(&parts[k], &parts[other]);
        for (size_t i = 0; i < loose->count; i++) {
            Part part = {loose->objects[i].motion, loose->objects[i].hull};
            *recur &= draw_apart(&parts[k], &part);
        }
        TRY(job_poll(interval->job, 100 * loose->count));
    }
    return STATUS_OK;
}

Status parts_recur(Interval *interval, const Shifts *shifts, bool *recur)
{
    _Static_assert(SHIFTS_MAX <= 8, "a byte has a bit for each shift");
    uint8_t *suited = job_alloc_zeroed(interval->job, interval->after.list.count + 1, 1);
    if (!suited)
        return STATUS_NO_MEMORY;
    ObjectSet loose = {0};
    Status status = check_parts(interval, shifts, suited, &loose, recur);
    object_set_free(interval->job, &loose);
    job_free(interval->job, suited);
    return status;
}
