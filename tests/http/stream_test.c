/* How a stream travels. What its lines hold is tested elsewhere. */
#include "tests/http/harness/fixture.h"

#include <signal.h>
#include <unistd.h>

#define FAST_AND_ENDLESS "/life/frames?rule=B2/S&generations=1e15"
#define STUCK_AFTER_ONE_LINE FAST_AND_ENDLESS "&every=1e14&output=summary"
#define GLIDER "x = 3, y = 3\nbo$2bo$3o!"
#define R_PENTOMINO "x = 3, y = 3\nb2o$2o$bo!"

static size_t count_lines(const HttpReply *reply)
{
    size_t count = 0;
    for (Text rest = reply->body, line; text_take_line(&rest, &line);)
        count++;
    return count;
}

static Text last_line(const HttpReply *reply)
{
    Text last = {0};
    for (Text rest = reply->body; text_take_line(&rest, &last);)
        continue;
    return last;
}

static void assert_ends_with_error(const HttpReply *reply, const char *code)
{
    assert_reply_status(reply, 200);
    Text last = last_line(reply);
    json_t *line = json_loadb(last.bytes, last.length, 0, NULL);
    ck_assert_pstr_eq(json_string_value(json_object_get(json_object_get(line, "error"), "code")),
                      code);
    ck_assert_int_eq(text_end(reply->body)[-1], '\n');
    json_decref(line);
}

/* Starts a stream, reads none of it, and waits until the service has stopped making more. */
static int start_and_neglect(const HttpRequest *request)
{
    int wire = wire_start(service(), request);
    ck_assert(wire_is_readable(wire, 30000));
    for (double before = -1; grove_cpu_seconds(service()) - before > 0.005; usleep(100000))
        before = grove_cpu_seconds(service());
    http_await_metric(service(), "grove_workers_busy", 0);
    return wire;
}

HTTP_TEST(a_line_arrives_while_the_next_is_computed)
{
    serve(WORDS("--timeout", "1000"));
    HttpRequest request = workload_soup(STUCK_AFTER_ONE_LINE);
    int wire = wire_start(service(), &request);
    char seen[4096] = "";
    for (size_t length = 0; !strstr(seen, "\"generation\":0"); length = strlen(seen))
        ck_assert_int_gt(read(wire, seen + length, sizeof seen - length - 1), 0);
    http_await_metric(service(), "grove_workers_busy", 1);
}

HTTP_TEST(a_slow_reader_holds_little_memory_and_no_worker_and_loses_nothing)
{
    serve(WORDS("--workers", "1"));
    HttpRequest request = workload_soup("/life/frames?rule=B2/S&generations=999");
    int wire = start_and_neglect(&request);
    ck_assert_double_gt(http_metric(service(), "grove_memory_used_bytes"), 0);
    ck_assert_double_lt(http_metric(service(), "grove_memory_used_bytes"), 2 << 20);

    const HttpReply *prompt = ask(request), *slow = await_reply(wire, request);
    ck_assert_int_eq(count_lines(slow), 1001);
    ck_assert(text_equals(slow->body, prompt->body.bytes));
}

HTTP_TEST(waiting_for_the_reader_does_not_count_as_computing)
{
    serve(WORDS("--timeout", "2"));
    HttpRequest request = workload_soup("/life/frames?rule=B2/S&generations=599");
    int wire = start_and_neglect(&request);
    usleep(2100000);
    ck_assert_double_gt(http_metric(service(), "grove_memory_used_bytes"), 0);
    assert_contains(await_reply(wire, request)->body.bytes, "{\"done\":true}");
}

HTTP_TEST(a_stream_gives_way_to_queued_work)
{
    serve(WORDS("--workers", "1", "--timeout", "1000"));
    HttpRequest request = workload_soup(FAST_AND_ENDLESS "&every=3000&output=summary");
    ck_assert(wire_is_readable(wire_start(service(), &request), 30000));
    ck_assert_int_eq(count_lines(ask(workload_soup("/life/frames?generations=200"))), 202);
}

HTTP_TEST(a_cheap_stream_needs_no_worker)
{
    serve(WORDS("--workers", "1", "--timeout", "1000"));
    const HttpReply *longer = post("/life/frames?generations=5000", GLIDER);
    occupy_workers(1);
    const HttpReply *cheap = post("/life/frames?generations=20", GLIDER);
    ck_assert_str_eq(http_header(cheap, "content-type"), "application/x-ndjson");
    ck_assert_int_eq(count_lines(cheap), 22);
    Text done = last_line(cheap);
    ck_assert_str_eq(done.bytes, "{\"done\":true}\n");
    ck_assert_mem_eq(cheap->body.bytes, longer->body.bytes, done.bytes - cheap->body.bytes);
    assert_problem(post("/life/frames?every=0", GLIDER), 422, "invalid", "every");
}

static const char *const endless_targets[] = {FAST_AND_ENDLESS, STUCK_AFTER_ONE_LINE};

HTTP_TEST_EACH(a_reader_that_leaves_ends_its_stream, COUNT_OF(endless_targets))
{
    serve(WORDS("--timeout", "1000"));
    HttpRequest request = workload_soup(endless_targets[_i]);
    int wire = wire_start(service(), &request);
    ck_assert(wire_is_readable(wire, 30000));
    close(wire);
    http_await_metric(service(), "grove_problems_total{code=\"client-left\"}", 1);
    http_await_metric(service(), "grove_memory_used_bytes", 0);
    http_await_metric(service(), "grove_workers_busy", 0);
}

HTTP_TEST(the_time_limit_is_the_last_line)
{
    serve(WORDS("--timeout", "0.5"));
    assert_ends_with_error(ask(workload_soup(FAST_AND_ENDLESS "&every=5000&output=summary")),
                           "time-limit");
}

HTTP_TEST(max_reply_bounds_each_line_and_not_the_stream)
{
    serve(WORDS("--max-reply", "40K"));
    ck_assert_int_eq(count_lines(ask(workload_soup("/life/frames?generations=20"))), 22);
    const HttpReply *reply = ask(workload_soup("/life/frames?output=cells"));
    assert_ends_with_error(reply, "output-limit");
    ck_assert_int_eq(count_lines(reply), 1);
}

HTTP_TEST(the_first_line_past_max_reply_gives_way_to_its_summary_and_advice)
{
    enum { MAX_REPLY = 2 << 10 };
    serve(WORDS("--max-reply", "2K"));
    const HttpReply *reply = post("/life/frames?output=cells&generations=999", R_PENTOMINO);
    assert_ends_with_error(reply, "output-limit");
    const char *error = last_line(reply).bytes;
    for (Text rest = text_between(reply->body.bytes, error), line; text_take_line(&rest, &line);)
        ck_assert_uint_lt(line.length, MAX_REPLY);
    char generation[40];
    snprintf(generation, sizeof generation, "\"generation\":%zu,", count_lines(reply) - 1);
    assert_contains(error, generation);
    assert_contains(error, "\"population\":");
    assert_contains(error, "`window`");
}

HTTP_TEST(shutting_down_is_the_last_line)
{
    HttpRequest request = workload_soup(STUCK_AFTER_ONE_LINE);
    int wire = wire_start(service(), &request);
    ck_assert(wire_is_readable(wire, 30000));
    kill(service()->pid, SIGTERM);
    assert_ends_with_error(await_reply(wire, request), "shutting-down");
    ck_assert_int_eq(grove_wait(service()), 0);
}
