#include "server/api/life/life_animation.h"

#include "core/life/analysis/period.h"
#include "core/picture/gif_writer.h"
#include "server/api/life/frames.h"

#include <inttypes.h>

enum { LOOP_PERIOD_MAX = 4096 }; /* Unless `generations` is more. */

typedef struct {
    uint64_t generations, every;
    Motion followed; /* Its period is 0 if the view stands still. */
} Schedule;

static uint64_t frame_count(Schedule schedule)
{
    return 1 + (schedule.generations + schedule.every - 1) / schedule.every;
}

/* How far the view has moved by a frame, to the nearest cell. */
static Point offset_at(Schedule schedule, uint64_t frame)
{
    Motion motion = schedule.followed;
    if (!motion.period)
        return (Point){0};
    Wide halves = 2 * (Wide)frame * schedule.every, period = motion.period;
    return (Point){(int64_t)divide_down(halves * motion.shift.x + period, 2 * period),
                   (int64_t)divide_down(halves * motion.shift.y + period, 2 * period)};
}

typedef Status FrameVisitor(Job *job, void *context, const Pattern *pattern, Point offset);

static Status visit_frames(Job *job, Pattern *pattern, Schedule schedule, FrameVisitor *visit,
                           void *context)
{
    Frames frames;
    job->progress.done = pattern->generation;
    Status status = frames_start(job, pattern, schedule.generations, schedule.every, &frames);
    for (uint64_t frame = 0; status == STATUS_OK && frames_remain(&frames); frame++) {
        status = frames_next(job, &frames);
        if (status == STATUS_OK)
            status = visit(job, context, pattern, offset_at(schedule, frame));
    }
    frames_free(job, &frames);
    return status;
}

static Status widen(Job *job, void *subject, const Pattern *pattern, Point offset)
{
    return subject_add(job, subject, &pattern->rule, &pattern->cells, offset);
}

/* Runs a copy first, to learn where its cells will go. */
static Status find_subject(Job *job, const Pattern *pattern, Schedule schedule, Subject *subject)
{
    Pattern copy = *pattern;
    TRY(cells_copy_as_tree(job, &pattern->cells, &copy.cells));
    Status status = visit_frames(job, &copy, schedule, widen, subject);
    pattern_free(job, &copy);
    return status;
}

static Status schedule_one_period(Job *job, const Pattern *pattern, Schedule *schedule)
{
    uint64_t longest = MAX(schedule->generations, LOOP_PERIOD_MAX);
    TRY(period_find(job, pattern, longest, &schedule->followed));
    uint64_t period = (uint64_t)schedule->followed.period;
    if (!period) {
        job_fail(job, STATUS_INVALID,
                 "`loop` needs an oscillator or a spaceship, but this pattern does not come back "
                 "within %" PRIu64 " generations.",
                 longest);
        job_point_at(job, "/loop");
        return job_because(job, CAUSE_NO_PERIOD);
    }
    if (period % schedule->every) {
        job_fail(job, STATUS_INVALID, "`every` must divide the period, which is %" PRIu64 ".",
                 period);
        return job_point_at(job, "/every");
    }
    schedule->generations = period - schedule->every;
    return STATUS_OK;
}

static Status draw(Job *job, void *gif, const Pattern *pattern, Point offset)
{
    return life_gif_add(job, gif, &pattern->cells, offset);
}

Status life_animation_write(Job *job, LifeInput *input, const LifeOutput *output, uint64_t every,
                            bool loop, Buffer *out)
{
    Schedule schedule = {.generations = input->generations, .every = every};
    Subject cells = {0};
    if (loop)
        TRY(schedule_one_period(job, &input->pattern, &schedule));
    /* Each frame takes some bytes, so an endless animation is refused before any is run. */
    TRY(buffer_check_room(job, out, (Wide)frame_count(schedule) * GIF_FRAME_BYTES_MIN));
    if (!life_output_view_is_fixed(input, output))
        TRY(find_subject(job, &input->pattern, schedule, &cells));

    LifeScene scene = life_output_scene(input, output, cells);
    LifeGif *gif = NULL;
    /* One more frame would equal the first. It is counted, so that no real one is left out. */
    Status status = life_gif_begin(job, &scene, frame_count(schedule) + loop, out, &gif);
    if (status == STATUS_OK)
        status = visit_frames(job, &input->pattern, schedule, draw, gif);
    if (status == STATUS_OK)
        status = life_gif_finish(job, gif);
    life_gif_free(job, gif);
    return status;
}
