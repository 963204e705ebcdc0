/* POST /life */
#include "core/life/engine/run.h"
#include "server/api/life/life_output.h"

static Status write_picture(Job *job, const LifeInput *input, const LifeOutput *output,
                            Reply *reply)
{
    const Pattern *pattern = &input->pattern;
    Subject cells = {0};
    if (!life_output_view_is_fixed(input, output))
        TRY(subject_add(job, &cells, &pattern->rule, &pattern->cells, (Point){0}));
    LifeScene scene = life_output_scene(input, output, cells);
    bool is_png = output->form == OUTPUT_PNG;
    reply->content_type = is_png ? "image/png" : "image/svg+xml";
    return (is_png ? life_png : life_svg)(job, &scene, &pattern->cells, &reply->body);
}

static Status write_reply(Job *job, const Request *request, const LifeInput *input,
                          const LifeOutput *output, Reply *reply)
{
    if (output->form == OUTPUT_PNG || output->form == OUTPUT_SVG)
        return write_picture(job, input, output, reply);
    if (request->prefers_text && life_output_is_file(output)) {
        reply->content_type = "text/plain; charset=utf-8";
        return life_output_file(job, input, output, &reply->body);
    }
    reply->content_type = "application/json";
    return life_output_json(job, input, output, &reply->body);
}

static Status answer(Job *job, const Request *request, LifeInput *input, LifeOutput *output,
                     Reply *reply)
{
    TRY(life_output_settle(job, input, output));
    if (output->form == OUTPUT_GIF) {
        options_refuse(job, "output", "A `gif` shows many generations.");
        return job_because(job, CAUSE_ANIMATION_OF_ONE_FRAME);
    }
    bool is_bare_file = request->prefers_text && life_output_is_file(output);
    if (output->include[INCLUDE_SETUP] && (is_bare_file || output->form >= OUTPUT_PNG))
        return options_refuse(job, "include",
                              "A picture or a bare file has no place for what `include` asks for. "
                              "Drop it, or ask for JSON.");
    stopwatch_enter(&reply->stopwatch, PHASE_COMPUTE);
    life_input_count_progress(job, input);
    TRY(run_once(job, &input->pattern, ENGINE_AUTO, input->generations));
    stopwatch_enter(&reply->stopwatch, PHASE_ENCODE);
    Status status = write_reply(job, request, input, output, reply);
    return status == STATUS_TOO_LARGE ? life_output_explain_limit(job, input, reply) : status;
}

const RouteOptions life_options[] = {
    {&life_input_table, 0},   {&grid_table, offsetof(LifeInput, given.board)},
    {&life_output_table, 0},  {&picture_table, offsetof(LifeRequest, output.style)},
    {&life_picture_table, 0}, {0},
};

Status life_endpoint(Job *job, const Request *request, Reply *reply)
{
    LifeRequest asked;
    asked.output = (LifeOutput){0};
    TRY(life_input_read(job, request, life_options, 1, &asked.input));
    Status status = answer(job, request, &asked.input, &asked.output, reply);
    life_input_free(job, &asked.input);
    return status;
}
