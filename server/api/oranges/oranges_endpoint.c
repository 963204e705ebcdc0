/* POST /oranges */
#include "core/picture/spread_picture.h"
#include "server/api/advice.h"
#include "server/api/oranges/oranges_echo.h"
#include "server/api/oranges/oranges_input.h"
#include "server/api/oranges/spread_text.h"

/* Refuses, before the work is done, a reply that is sure to be too large. */
static Status check_room(Job *job, const OrangesInput *input, const Buffer *out)
{
    size_t width = input->terrain.cells.ones.width, height = input->terrain.cells.ones.height;
    if (oranges_form_is_picture(input->form)) {
        Layout layout;
        return layout_plan_styled(job, width, height, &input->style, &layout);
    }
    if (input->form != ORANGES_JSON)
        return buffer_check_room(job, out, (Wide)width * height);
    const bool *include = input->include;
    int grids = include[INCLUDE_GRID] + include[INCLUDE_TIMES] + include[INCLUDE_NEAREST] +
                include[INCLUDE_FLOW];
    uint64_t sources = 0;
    if (include[INCLUDE_NEAREST]) {
        TRY(bitgrid_count(job, &input->terrain.cells.twos, &sources));
        sources += input->sources.count;
    }
    return buffer_check_room(job, out,
                             (Wide)grids * 2 * width * height + (Wide)sources * PLACE_LENGTH_MIN);
}

static Status write_summary(Writer *writer, const OrangesInput *input, const Spread *spread)
{
    TRY(write_time(writer, "minutes", spread_minutes(spread)));
    TRY(write_time(writer, "elapsed", spread->elapsed));
    TRY(writer_whole(writer, "rotted", spread->rotted));
    TRY(writer_whole(writer, "fresh", spread->fresh));
    if (input->spread.until == SPREAD_FOREVER)
        return STATUS_OK;
    return writer_boolean(writer, "finished", spread->finished);
}

static Status write_arrivals(Writer *writer, const Spread *spread, Targets targets)
{
    TRY(writer_open_array(writer, "arrivals"));
    for (size_t i = 0; i < targets.count; i++) {
        double time = spread_time(spread, graph_index(spread->graph, targets.items[i]));
        TRY(time < 0 ? writer_null(writer, NULL) : write_time(writer, NULL, time));
        TRY(job_poll(writer->job, 40));
    }
    return writer_close_array(writer);
}

/* `echo` holds the member `input`, if that was asked for. */
static Status write_json(Job *job, const OrangesInput *input, const Spread *spread, Text echo,
                         Buffer *out)
{
    const bool *include = input->include;
    Writer writer = writer_start(job, out);
    TRY(writer_open_object(&writer, NULL));
    TRY(write_summary(&writer, input, spread));
    if (include[INCLUDE_GRID])
        TRY(writer_grid(&writer, "grid", &input->terrain.cells.ones, &input->terrain.cells.twos));
    if (include[INCLUDE_TIMES])
        TRY(spread->times ? write_number_rows(&writer, "times", spread->times, spread->graph)
                          : write_time_rows(&writer, "times", spread));
    if (include[INCLUDE_NEAREST]) {
        TRY(write_number_rows(&writer, "nearest", spread->nearest, spread->graph));
        TRY(write_places(&writer, "sources", spread->sources, spread->source_count));
    }
    if (include[INCLUDE_TIMELINE])
        TRY(write_numbers(&writer, "timeline", spread->timeline, spread->timeline_length));
    if (include[INCLUDE_REGIONS])
        TRY(write_regions(&writer, "regions", &input->terrain.cells,
                          input->spread.moves.adjacency));
    if (include[INCLUDE_FLOW])
        TRY(write_flow_rows(&writer, "flow", spread));
    if (input->targets.count)
        TRY(write_arrivals(&writer, spread, input->targets));
    if (input->has_paths)
        TRY(write_paths(&writer, "paths", spread, input->targets.items, input->targets.count));
    if (echo.length)
        TRY(writer_members(&writer, echo));
    return writer_finish(&writer);
}

static Status write_reply(Job *job, const OrangesInput *input, const Spread *spread, Text echo,
                          Reply *reply)
{
    static const char *const content_types[] = {
        [ORANGES_JSON] = "application/json",
        [ORANGES_PNG] = "image/png",
        [ORANGES_GIF] = "image/gif",
        [ORANGES_CSV] = "text/csv; charset=utf-8",
        [ORANGES_ASC] = "text/plain; charset=utf-8",
    };
    reply->content_type = content_types[input->form];
    SpreadView view = {input->style, input->targets.items,
                       input->has_paths ? input->targets.count : 0};
    if (input->form == ORANGES_PNG)
        return spread_png(job, spread, view, &reply->body);
    if (input->form == ORANGES_GIF)
        return spread_gif(job, spread, view, &reply->body);
    if (input->form == ORANGES_CSV)
        return write_times_csv(job, spread, &reply->body);
    if (input->form == ORANGES_ASC)
        return write_times_asc(job, spread, &input->terrain.georeference, &reply->body);
    return write_json(job, input, spread, echo, &reply->body);
}

static Status answer(Job *job, const Request *request, OrangesInput *input, Spread *spread,
                     Buffer *echo, Reply *reply)
{
    TRY(oranges_input_read(job, request, input));
    TRY(check_room(job, input, &reply->body));
    if (input->include[INCLUDE_INPUT]) {
        Writer writer = writer_start(job, echo);
        TRY(oranges_write_input(&writer, input));
    }
    stopwatch_enter(&reply->stopwatch, PHASE_COMPUTE);
    TRY(spread_run(job, &input->terrain, input->spread, spread));
    stopwatch_enter(&reply->stopwatch, PHASE_ENCODE);
    return write_reply(job, input, spread, buffer_text(echo), reply);
}

Status oranges_endpoint(Job *job, const Request *request, Reply *reply)
{
    OrangesInput input;
    Spread spread = {0};
    Buffer echo = {.limit = reply->body.limit};
    Status status = answer(job, request, &input, &spread, &echo, reply);
    if (status == STATUS_TOO_LARGE && input.form == ORANGES_JSON)
        job_narrow_cause(job, CAUSE_OUTPUT_TOO_LARGE, CAUSE_SPREAD_TOO_LARGE);
    buffer_free(job, &echo);
    spread_free(job, &spread);
    oranges_input_free(job, &input);
    return status;
}
