/* POST /oranges */
#include "core/picture/spread_picture.h"
#include "server/api/oranges_arrays.h"
#include "server/api/oranges_input.h"
#include "server/json/writer.h"

static SpreadOptions options_for(const OrangesInput *input)
{
    return (SpreadOptions){
        .adjacency = input->adjacency,
        .until = input->until,
        .times = input->include[INCLUDE_TIMES] || input->form != ORANGES_JSON,
        .nearest = input->include[INCLUDE_NEAREST],
        .timeline = input->include[INCLUDE_TIMELINE],
        .paths = input->targets.count > 0,
    };
}

/* Refuses, before the work is done, a reply that is sure to be too large. */
static Status check_room(Job *job, const OrangesInput *input, const Buffer *out)
{
    size_t width = input->grid.ones.width, height = input->grid.ones.height;
    if (input->form != ORANGES_JSON) {
        Layout layout;
        return layout_plan(job, width, height, input->scale, &layout);
    }
    const bool *include = input->include;
    int grids = include[INCLUDE_GRID] + include[INCLUDE_TIMES] + include[INCLUDE_NEAREST];
    uint64_t sources = 0;
    if (include[INCLUDE_NEAREST])
        TRY(bitgrid_count(job, &input->grid.twos, &sources));
    return buffer_check_room(job, out,
                             (Wide)grids * 2 * width * height + (Wide)sources * PLACE_LENGTH_MIN);
}

static json_t *summary_json(const OrangesInput *input, const Spread *spread)
{
    json_t *finished = input->until == SPREAD_FOREVER ? NULL : json_boolean(spread->finished);
    return json_pack("{sIsIsIsIso*}", "minutes", (json_int_t)spread_minutes(spread), "elapsed",
                     (json_int_t)spread->elapsed, "rotted", (json_int_t)spread->rotted, "fresh",
                     (json_int_t)spread->fresh, "finished", finished);
}

static Status write_json(Job *job, const OrangesInput *input, const Spread *spread, Buffer *out)
{
    TRY(writer_open(job, out));
    TRY(writer_members(job, out, summary_json(input, spread)));
    if (input->include[INCLUDE_GRID]) {
        TRY(writer_name(job, out, "grid"));
        TRY(writer_grid(job, out, &input->grid.ones, &input->grid.twos));
    }
    if (input->include[INCLUDE_TIMES]) {
        TRY(writer_name(job, out, "times"));
        TRY(oranges_write_rows(job, out, spread->times, spread->field));
    }
    if (input->include[INCLUDE_NEAREST]) {
        TRY(writer_name(job, out, "nearest"));
        TRY(oranges_write_rows(job, out, spread->nearest, spread->field));
        TRY(writer_name(job, out, "sources"));
        TRY(oranges_write_places(job, out, spread->sources, spread->source_count));
    }
    if (input->include[INCLUDE_TIMELINE]) {
        TRY(writer_name(job, out, "timeline"));
        TRY(oranges_write_numbers(job, out, spread->timeline, spread->elapsed));
    }
    if (input->include[INCLUDE_REGIONS]) {
        TRY(writer_name(job, out, "regions"));
        TRY(oranges_write_regions(job, out, &input->grid.ones, input->adjacency));
    }
    if (input->has_targets) {
        TRY(writer_name(job, out, "paths"));
        TRY(oranges_write_paths(job, out, spread, input->targets.items, input->targets.count));
    }
    return writer_close(job, out);
}

static Status write_reply(Job *job, const OrangesInput *input, const Spread *spread, Reply *reply)
{
    static const char *const content_types[] = {
        [ORANGES_JSON] = "application/json",
        [ORANGES_PNG] = "image/png",
        [ORANGES_GIF] = "image/gif",
    };
    reply->content_type = content_types[input->form];
    if (input->form == ORANGES_PNG)
        return spread_png(job, spread, input->scale, &reply->body);
    if (input->form == ORANGES_GIF)
        return spread_gif(job, spread, input->scale, &reply->body);
    return write_json(job, input, spread, &reply->body);
}

static Status answer(Job *job, const Request *request, OrangesInput *input, Spread *spread,
                     Reply *reply)
{
    TRY(oranges_input_read(job, request, input));
    TRY(check_room(job, input, &reply->body));
    stopwatch_enter(&reply->stopwatch, PHASE_COMPUTE);
    TRY(spread_run(job, &input->grid, options_for(input), spread));
    stopwatch_enter(&reply->stopwatch, PHASE_ENCODE);
    return write_reply(job, input, spread, reply);
}

Status oranges_endpoint(Job *job, const Request *request, Reply *reply)
{
    OrangesInput input;
    Spread spread = {0};
    Status status = answer(job, request, &input, &spread, reply);
    if (status == STATUS_TOO_LARGE && input.form == ORANGES_JSON)
        job_fail(job, status, "%s Ask for less with `include` and `targets`.", job->error.detail);
    spread_free(job, &spread);
    oranges_input_free(job, &input);
    return status;
}
