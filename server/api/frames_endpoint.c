/* POST /life/frames */
#include "server/api/frames.h"
#include "server/api/life_animation.h"

enum { DEFAULT_GENERATIONS = 100 };

typedef struct {
    Stream stream; /* First, so that a Stream is also its Film. */
    LifeInput input;
    LifeOutput output;
    int64_t every;
    Frames frames;
} Film;

static Status read_every(Value *value, void *every)
{
    return value_integer(value, 1, GENERATIONS_MAX, every);
}

static Status next_line(Job *job, Reply *reply, Buffer *out, bool *done)
{
    Film *film = (Film *)reply->stream;
    *done = !frames_remain(&film->frames);
    if (*done)
        return buffer_append_string(job, out, "{\"done\":true}\n");
    TRY(frames_next(job, &film->frames));
    Status status = life_output_json(job, &film->input, &film->output, out);
    return status == STATUS_TOO_LARGE ? life_output_explain_limit(job, &film->input, reply)
                                      : status;
}

static void free_film(Job *job, Stream *stream)
{
    Film *film = (Film *)stream;
    frames_free(job, &film->frames);
    pattern_free(job, &film->input.pattern);
    job_free(job, film);
}

static Status read_film(Job *job, const Request *request, Film *film)
{
    static const Option own[] = {{"every", read_every}, {0}};
    OptionTable options[] = {life_output_options(&film->output), {own, &film->every, NULL}};
    TRY(life_input_read(job, request, DEFAULT_GENERATIONS, options, COUNT_OF(options),
                        &film->input));
    TRY(life_output_settle(job, &film->input, &film->output));
    if (film->output.form == OUTPUT_PNG)
        return options_refuse(job, "output",
                              "A `png` shows one generation: ask /life for it, or ask here for "
                              "`gif`.");
    return STATUS_OK;
}

static Status answer_with_gif(Job *job, Film *film, Reply *reply)
{
    reply->content_type = "image/gif";
    Status status =
        life_animation_write(job, &film->input, &film->output, (uint64_t)film->every, &reply->body);
    if (status == STATUS_TOO_LARGE)
        return job_fail(job, status, "%s Fewer `generations` or a larger `every` make it shorter.",
                        job->error.detail);
    return status;
}

static Status answer(Job *job, const Request *request, Film *film, Reply *reply)
{
    TRY(read_film(job, request, film));
    stopwatch_enter(&reply->stopwatch, PHASE_COMPUTE);
    if (film->output.form == OUTPUT_GIF)
        return answer_with_gif(job, film, reply);
    TRY(frames_start(job, &film->input.pattern, film->input.generations, (uint64_t)film->every,
                     &film->frames));
    reply->content_type = "application/x-ndjson";
    reply->stream = &film->stream;
    return STATUS_OK;
}

Status frames_endpoint(Job *job, const Request *request, Reply *reply)
{
    Film *film = job_alloc(job, 1, sizeof *film);
    if (!film)
        return STATUS_NO_MEMORY;
    *film = (Film){.stream = {next_line, free_film}, .every = 1};
    Status status = answer(job, request, film, reply);
    if (!reply->stream)
        free_film(job, &film->stream);
    return status;
}
