/* /life/frames: many generations of one run, as lines of JSON, as server-sent events or as a GIF.
 */
#include "core/life/analysis/loop.h"
#include "core/life/engine/run.h"
#include "core/picture/gif_writer.h"
#include "server/api/life/life_output.h"

#include <inttypes.h>

enum {
    DEFAULT_GENERATIONS = 100,
    LOOP_PERIOD_MAX = 4096, /* `loop` looks for a period this long, or `generations` if more. */
};

typedef struct {
    LifeRequest life;
    uint64_t from, every;
    bool loop;
} FramesRequest;

static const Option own_options[] = {
    {"from", AS_WHOLE(FramesRequest, from, 0, GENERATIONS_MAX), "N",
     "Generations that pass before the first frame", .synonyms = "start skip"},
    {"every", AS_WHOLE(FramesRequest, every, 1, GENERATIONS_MAX), "N",
     "Generations from a frame to the next", .synonyms = "stride interval"},
    {"loop", AS_SWITCH(FramesRequest, loop), NULL,
     "Make the GIF one period of the pattern, or of its window", .synonyms = "seamless follow"},
    {0},
};

static const OptionTable own_table = {own_options, sizeof(FramesRequest), NULL};

const RouteOptions frames_options[] = {
    {&life_input_table, 0},    {&grid_table, offsetof(LifeInput, given.board)},
    {&frames_output_table, 0}, {&picture_table, offsetof(LifeRequest, output.style)},
    {&life_picture_table, 0},  {&animation_table, offsetof(LifeRequest, output.style)},
    {&own_table, 0},           {0},
};

/* Stepping from frame to frame */

/* The frames are generations 0, every, 2 × every and so on, and then the last one. */
typedef struct {
    uint64_t generations, every;
} Schedule;

static Schedule schedule_of(const FramesRequest *asked)
{
    return (Schedule){asked->life.input.generations, asked->every};
}

static uint64_t frame_count(Schedule schedule)
{
    return 1 + (schedule.generations + schedule.every - 1) / schedule.every;
}

typedef struct {
    Run *run;
    uint64_t every;
    uint64_t left; /* Generations still to go. */
    uint64_t lead; /* Generations to run before the first frame, if earlier frames are skipped. */
    bool begun;
} Frames;

/* Borrows the pattern. The caller ends with frames_free(). */
static Status frames_start(Job *job, Pattern *pattern, Schedule schedule, Frames *frames)
{
    *frames = (Frames){.every = schedule.every, .left = schedule.generations};
    return run_start(job, pattern, ENGINE_AUTO, &frames->run);
}

static bool frames_remain(const Frames *frames)
{
    return !frames->begun || frames->left > 0;
}

/* Leaves out the first `count` frames, which may be all of them. Call it before frames_next(). */
static void frames_skip(Frames *frames, uint64_t count)
{
    if (count >= frame_count((Schedule){frames->left, frames->every}))
        *frames = (Frames){.run = frames->run, .begun = true};
    else
        frames->lead = (uint64_t)MIN((Wide)count * frames->every, (Wide)frames->left);
}

/* Brings the pattern to the next frame. */
static Status frames_next(Job *job, Frames *frames)
{
    uint64_t step = frames->begun ? MIN(frames->every, frames->left) : frames->lead;
    frames->begun = true;
    frames->left -= step;
    return run_advance(job, frames->run, step);
}

static void frames_free(Job *job, Frames *frames)
{
    if (frames->run)
        run_free(job, frames->run);
    frames->run = NULL;
}

/* A GIF */

typedef struct {
    Schedule schedule;
    Motion followed; /* The view moves with it. Its period is 0 if the view stands still. */
} Animation;

/* How far the view has moved by a frame, to the nearest cell. */
static Point offset_at(Animation animation, uint64_t frame)
{
    Motion motion = animation.followed;
    if (!motion.period)
        return (Point){0};
    Wide halves = 2 * (Wide)frame * animation.schedule.every, period = motion.period;
    return (Point){(int64_t)divide_down(halves * motion.shift.x + period, 2 * period),
                   (int64_t)divide_down(halves * motion.shift.y + period, 2 * period)};
}

typedef Status FrameVisitor(Job *job, void *context, const Pattern *pattern, Point offset);

static Status visit_frames(Job *job, Pattern *pattern, Animation animation, FrameVisitor *visit,
                           void *context)
{
    Frames frames;
    job->progress.done = pattern->generation;
    Status status = frames_start(job, pattern, animation.schedule, &frames);
    for (uint64_t frame = 0; status == STATUS_OK && frames_remain(&frames); frame++) {
        status = frames_next(job, &frames);
        if (status == STATUS_OK)
            status = visit(job, context, pattern, offset_at(animation, frame));
    }
    frames_free(job, &frames);
    return status;
}

static Status add_to_subject(Job *job, void *subject, const Pattern *pattern, Point offset)
{
    return subject_add(job, subject, &pattern->rule, &pattern->cells, offset);
}

/* Runs a copy first, to learn where its cells will go. */
static Status find_subject(Job *job, const Pattern *pattern, Animation animation, Subject *subject)
{
    Pattern copy = *pattern;
    TRY(cells_copy_as_tree(job, &pattern->cells, &copy.cells));
    Status status = visit_frames(job, &copy, animation, add_to_subject, subject);
    pattern_free(job, &copy);
    return status;
}

static Status refuse_loop(Job *job, const Loop *loop, bool has_window, uint64_t longest)
{
    if (has_window)
        options_refuse(
            job, "loop",
            "`loop` needs a `window` that repeats for ever, but no period of up to %" PRIu64
            " generations could be proved for this one.",
            longest);
    else if (loop->period > 0)
        options_refuse(job, "loop",
                       "`loop` needs a pattern that comes back within %" PRIu64
                       " generations, but this one has the period %s, and reaches it after %" PRId64
                       ".%s",
                       longest, decimal(loop->period).string, loop->lifespan,
                       loop->lifespan ? " Start there with `from`." : "");
    else
        options_refuse(job, "loop",
                       "`loop` needs an oscillator or a spaceship, but this pattern does not come "
                       "back within %" PRIu64
                       " generations, or first grows too large to follow. One that settles later "
                       "needs `from` or a `window`, and a gun needs a `window`.",
                       longest);
    return job_because(job, CAUSE_NO_PERIOD);
}

/*
 * Brings the pattern to the start of its loop, and shortens the animation to one period, through
 * which the view follows a spaceship.
 */
static Status loop_one_period(Job *job, LifeRequest *life, Animation *animation)
{
    Schedule *schedule = &animation->schedule;
    Pattern *pattern = &life->input.pattern;
    const Rect *window = life->output.has_window ? &life->output.window : NULL;
    uint64_t longest = MAX(schedule->generations, LOOP_PERIOD_MAX);
    Loop loop;
    TRY(loop_find(job, pattern, window, (int64_t)longest, &loop));
    uint64_t period = (uint64_t)loop.motion.period;
    if (!period)
        return refuse_loop(job, &loop, window, longest);
    if (period % schedule->every)
        return options_refuse(job, "every", "`every` must divide the period, which is %" PRIu64 ".",
                              period);
    schedule->generations = period - schedule->every;
    animation->followed = loop.motion;
    job->progress.goal = pattern->generation + loop.start + schedule->generations;
    return loop.start ? run_once(job, pattern, ENGINE_AUTO, (uint64_t)loop.start) : STATUS_OK;
}

static Status draw_frame(Job *job, void *gif, const Pattern *pattern, Point offset)
{
    return life_gif_add(job, gif, &pattern->cells, offset);
}

static Status write_gif(Job *job, FramesRequest *asked, Buffer *out)
{
    LifeInput *input = &asked->life.input;
    Animation animation = {.schedule = schedule_of(asked)};
    if (asked->loop)
        TRY(loop_one_period(job, &asked->life, &animation));
    uint64_t count = frame_count(animation.schedule);
    /* Each frame takes some bytes, so an endless animation is refused before any is run. */
    TRY(buffer_check_room(job, out, (Wide)count * GIF_FRAME_BYTES_MIN));
    Subject cells = {0};
    if (!life_output_view_is_fixed(input, &asked->life.output))
        TRY(find_subject(job, &input->pattern, animation, &cells));

    LifeScene scene = life_output_scene(input, &asked->life.output, cells);
    LifeGif *gif = NULL;
    /*
     * A GIF leaves out a last frame that equals its first. A loop stops just before that frame, so
     * it declares one more than it draws, and none of its frames is taken for the last.
     */
    Status status = life_gif_begin(job, &scene, count + asked->loop, out, &gif);
    if (status == STATUS_OK)
        status = visit_frames(job, &input->pattern, animation, draw_frame, gif);
    if (status == STATUS_OK)
        status = life_gif_finish(job, gif);
    life_gif_free(job, gif);
    return status;
}

/* A stream */

typedef struct {
    Stream stream; /* It comes first, so a Stream * can be cast to a FrameStream *. */
    FramesRequest asked;
    Frames frames;
    uint64_t event; /* The id of the next event. */
} FrameStream;

static Status write_done(Job *job, Buffer *out)
{
    Writer writer = writer_start(job, out);
    TRY(writer_open_object(&writer, NULL));
    TRY(writer_boolean(&writer, "done", true));
    return writer_finish(&writer);
}

static Status next_line(Job *job, Reply *reply, Buffer *out, bool *done)
{
    FrameStream *stream = (FrameStream *)reply->stream;
    const FramesRequest *asked = &stream->asked;
    *done = !frames_remain(&stream->frames);
    if (*done)
        return write_done(job, out);
    TRY(frames_next(job, &stream->frames));
    Status status = life_output_json(job, &asked->life.input, &asked->life.output, out);
    return status == STATUS_TOO_LARGE ? life_output_explain_limit(job, &asked->life.input, reply)
                                      : status;
}

/* An event's id is the number of its line, so a client that reconnects tells where to go on. */
static Status next_event(Job *job, Reply *reply, Buffer *out, bool *done)
{
    uint64_t id = ((FrameStream *)reply->stream)->event++;
    TRY(buffer_append_string(job, out, "id: "));
    TRY(buffer_append_string(job, out, decimal(id).string));
    TRY(buffer_append_string(job, out, "\ndata: "));
    TRY(next_line(job, reply, out, done));
    return buffer_append_string(job, out, "\n");
}

/* Finds the first line that the client lacks. After a final error, that is past every line. */
static Status find_first_line(Job *job, const Request *request, uint64_t *line)
{
    Text id = request->last_event_id, rest = id;
    *line = id.length ? UINT64_MAX : 0;
    if (!id.length || text_equals(id, FINAL_EVENT_ID))
        return STATUS_OK;
    Wide last = 0;
    if (number_read(text_take_digits(&rest), &last) != NUMBER_WHOLE || rest.length)
        return job_fail(job, STATUS_MALFORMED, "The Last-Event-ID %s is not the id of an event.",
                        text_quote(id).string);
    if (last < UINT64_MAX)
        *line = (uint64_t)last + 1;
    return STATUS_OK;
}

static void free_stream(Job *job, Stream *base)
{
    FrameStream *stream = (FrameStream *)base;
    frames_free(job, &stream->frames);
    life_input_free(job, &stream->asked.life.input);
    job_free(job, stream);
}

/* The endpoint */

static Status read_request(Job *job, const Request *request, FramesRequest *asked)
{
    TRY(life_input_read(job, request, frames_options, DEFAULT_GENERATIONS, &asked->life.input));
    TRY(life_output_settle(job, &asked->life.input, &asked->life.output));
    if (asked->loop && asked->life.output.form != OUTPUT_GIF)
        return options_refuse(job, "loop", "`loop` needs `output` to be `gif`.");
    if (asked->life.output.form != OUTPUT_PNG && asked->life.output.form != OUTPUT_SVG)
        return STATUS_OK;
    options_refuse(job, "output", "A `png` or an `svg` shows one generation.");
    return job_because(job, CAUSE_STILL_OF_MANY_FRAMES);
}

static Status answer_with_gif(Job *job, FramesRequest *asked, Reply *reply)
{
    reply->content_type = "image/gif";
    if (write_gif(job, asked, &reply->body) != STATUS_OK)
        return job_narrow_cause(job, CAUSE_OUTPUT_TOO_LARGE, CAUSE_ANIMATION_TOO_LARGE);
    return STATUS_OK;
}

static Status answer_with_events(Job *job, const Request *request, FrameStream *stream,
                                 Reply *reply)
{
    TRY(find_first_line(job, request, &stream->event));
    /* The line `done` follows the frames. A client that has that too gets no content. */
    if (stream->event > frame_count(schedule_of(&stream->asked)))
        return STATUS_OK;
    frames_skip(&stream->frames, stream->event);
    stream->stream.next = next_event;
    reply->content_type = EVENTS_TYPE;
    reply->stream = &stream->stream;
    return STATUS_OK;
}

static Status answer(Job *job, const Request *request, FrameStream *stream, Reply *reply)
{
    FramesRequest *asked = &stream->asked;
    TRY(read_request(job, request, asked));
    stopwatch_enter(&reply->stopwatch, PHASE_COMPUTE);
    life_input_count_progress(job, &asked->life.input);
    job->progress.goal += asked->from;
    if (asked->from)
        TRY(run_once(job, &asked->life.input.pattern, ENGINE_AUTO, asked->from));
    if (asked->life.output.form == OUTPUT_GIF)
        return answer_with_gif(job, asked, reply);
    TRY(frames_start(job, &asked->life.input.pattern, schedule_of(asked), &stream->frames));
    if (request->prefers_events)
        return answer_with_events(job, request, stream, reply);
    reply->content_type = "application/x-ndjson";
    reply->stream = &stream->stream;
    return STATUS_OK;
}

Status frames_endpoint(Job *job, const Request *request, Reply *reply)
{
    FrameStream *stream = job_alloc(job, 1, sizeof *stream);
    if (!stream)
        return STATUS_NO_MEMORY;
    *stream = (FrameStream){{next_line, free_stream},
                            .asked = {.life.output.is_animated = true, .every = 1}};
    Status status = answer(job, request, stream, reply);
    if (!reply->stream)
        free_stream(job, &stream->stream);
    return status;
}
