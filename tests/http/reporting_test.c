/* The log and the metrics. */
#include "tests/http/harness/fixture.h"

static const HttpRequest awkward = {
    .target = "/a%0Ab%22%5C%1B%FF%20?token=private",
    .headers = {"X-Request-Id: mine", "Authorization: Bearer private"},
};

static const char *stop_and_read_log(void)
{
    Grove *grove = service();
    grove_stop(grove);
    return keep(grove_read(grove->log));
}

HTTP_TEST(off_a_terminal_each_request_is_one_line_of_json)
{
    serve(WORDS("GROVE_LOG="));
    int wire = wire_start(service(), &awkward);
    await_reply(wire, awkward);
    HttpRequest tiny = workload_tiny();
    wire_send(wire, &tiny);
    const HttpReply *reply = await_reply(wire, tiny);

    Text log = text_of(stop_and_read_log()), line;
    json_t *lines[2];
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        ck_assert(text_take_line(&log, &line));
        lines[i] = json_loadb(line.bytes, line.length, 0, NULL);
    }
    ck_assert_int_eq(log.length, 0);

    const char *id = NULL, *path = NULL, *code = NULL;
    int status = 0, in = 0, out = 0;
    ck_assert(!json_unpack(lines[0], "{ss ss ss}", "id", &id, "path", &path, "code", &code));
    ck_assert_str_eq(id, "mine");
    ck_assert_str_eq(path, "/a%0Ab%22%5C%1B%FF%20");
    ck_assert_str_eq(code, "not-found");
    ck_assert(!json_unpack(lines[1], "{ss si si si sn}", "id", &id, "status", &status, "bytes_in",
                           &in, "bytes_out", &out, "code"));
    ck_assert_str_eq(id, http_header(reply, "x-request-id"));
    ck_assert_int_eq(status, 200);
    ck_assert_int_eq(in, tiny.body.length);
    ck_assert_int_eq(out, reply->body.length);
    json_decref(lines[0]);
    json_decref(lines[1]);
}

HTTP_TEST(the_text_log_holds_no_raw_text_and_no_secret)
{
    serve(WORDS("--log", "text"));
    ask(awkward);
    const char *log = stop_and_read_log();
    assert_contains(log, "Z GET /a%0Ab%22%5C%1B%FF%20 404 not-found ");
    ck_assert_str_eq(strchr(log, '\n'), "\n");
    ck_assert_ptr_null(strstr(log, "private"));
}

HTTP_TEST(the_log_can_be_off)
{
    serve(WORDS("--log", "off"));
    ask(workload_tiny());
    ck_assert_str_eq(stop_and_read_log(), "");
}

HTTP_TEST(metrics_count_by_labels_from_a_fixed_set)
{
    ask(workload_tiny());
    ask(workload_tiny());
    post("/life", "[[7]]");
    get("/made-up");
    Grove *grove = service();
    http_await_metric(grove, "grove_requests_total{route=\"/life\",status=\"200\"}", 2);
    http_await_metric(grove, "grove_requests_total{route=\"other\",status=\"404\"}", 1);
    http_await_metric(grove, "grove_problems_total{code=\"invalid\"}", 1);
    http_await_metric(grove, "grove_request_duration_seconds_bucket{route=\"/life\",le=\"+Inf\"}",
                      3);
    ck_assert_ptr_null(strstr(get("/metrics")->body.bytes, "made-up"));
}
