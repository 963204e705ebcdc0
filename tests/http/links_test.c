/* GET and HEAD on the computing routes, their caching, and server-sent events. */
#include "tests/http/harness/fixture.h"

#include "core/base/number.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#define EVENTS "Accept: text/event-stream"
#define GLIDER "/life?pattern=glider&generations=4&output=rle"
#define ENDLESS "pattern=2o$2o!&rule=B2/S:T128,127&generations=1e15&output=summary"
#define LONG_STREAM "/life/frames?pattern=glider&generations=20000"

static const HttpReply *get_with(const char *target, const char *first, const char *second)
{
    return ask((HttpRequest){.target = target, .headers = {first, second}});
}

static const char *line_of(const char *name, const char *value)
{
    char *line = NULL;
    ck_assert_int_gt(asprintf(&line, "%s: %s", name, value), 0);
    return keep(line);
}

static const struct {
    const char *link, *target, *body;
} twins[] = {
    {"/life?pattern=bo$2bo$3o!&output=png", "/life?output=png", "bo$2bo$3o!"},
    {"/life?board=[[1,1,1]]", "/life", "[[1,1,1]]"},
    {"/life/frames?pattern=3o!&generations=2", "/life/frames?generations=2", "3o!"},
    {"/life/analyze?pattern=3o!", "/life/analyze", "3o!"},
    {"/oranges?grid=[[2,1],[0,1]]&include=times", "/oranges?include=times", "[[2,1],[0,1]]"},
};

HTTP_TEST(a_link_gives_what_a_post_gives_and_may_be_cached)
{
    for (size_t i = 0; i < COUNT_OF(twins); i++) {
        const HttpReply *link = get(twins[i].link), *posted = post(twins[i].target, twins[i].body);
        assert_reply_status(link, 200);
        ck_assert_uint_eq(link->body.length, posted->body.length);
        ck_assert_mem_eq(link->body.bytes, posted->body.bytes, link->body.length);
        ck_assert_str_eq(http_header(link, "cache-control"), "public, max-age=86400");
        ck_assert_str_eq(http_header(link, "vary"), "Accept, Accept-Encoding");
        assert_contains(http_header(link, "access-control-expose-headers"), "ETag");
        ck_assert_str_eq(http_header(posted, "etag"), "");

        const HttpReply *head = ask((HttpRequest){.method = "HEAD", .target = twins[i].link});
        const char *same[] = {"etag", "content-type", "content-length", "cache-control"};
        for (size_t j = 0; j < COUNT_OF(same); j++)
            ck_assert_str_eq(http_header(head, same[j]), http_header(link, same[j]));
    }
}

HTTP_TEST(the_etag_follows_the_query_and_the_form_and_outlasts_the_process)
{
    const HttpReply *replies[] = {
        get(GLIDER),
        get("/life?pattern=glider&generations=5&output=rle"),
        get("/life/frames?pattern=glider&generations=4&output=rle"),
        get_with("/life/frames?pattern=glider&generations=4&output=rle", EVENTS, NULL),
        get_with(GLIDER, "Accept: text/plain", NULL),
        get_with(GLIDER, "Accept-Encoding: gzip", NULL),
    };
    for (size_t i = 0; i < COUNT_OF(replies); i++)
        for (size_t j = 0; j < i; j++)
            ck_assert_str_ne(http_header(replies[i], "etag"), http_header(replies[j], "etag"));
    serve(WORDS("--workers", "1"));
    ck_assert_str_eq(http_header(get(GLIDER), "etag"), http_header(replies[0], "etag"));
}

static const char *etag_from(const char *binary)
{
    setenv("GROVE_COPY", binary, 1);
    Grove grove = grove_start_other("GROVE_COPY", WORDS(NULL));
    HttpReply reply = http_send(&grove, (HttpRequest){.target = GLIDER});
    const char *etag = keep(strdup(http_header(&reply, "etag")));
    http_reply_free(&reply);
    grove_stop(&grove);
    return etag;
}

/* The build ID follows its note's header: a length of 20, the type 3, and the name GNU. */
static void change_build_id(const char *binary)
{
    static const char header[] = "\x14\0\0\0\3\0\0\0GNU";
    char start[4096];
    FILE *file = fopen(binary, "r+b");
    ck_assert(file && fread(start, sizeof start, 1, file) == 1);
    char *note = memmem(start, sizeof start, header, sizeof header);
    ck_assert_ptr_nonnull(note);
    note[sizeof header] ^= 1;
    ck_assert(fseek(file, 0, SEEK_SET) == 0 && fwrite(start, sizeof start, 1, file) == 1);
    ck_assert_int_eq(fclose(file), 0);
}

HTTP_TEST(the_etag_follows_the_build_and_not_its_place)
{
    const char *copy = run_shell("cp \"$GROVE\" \"$GROVE.$$\" && printf %s \"$GROVE.$$\"");
    const char *same = etag_from(copy);
    change_build_id(copy);
    const char *other = etag_from(copy);
    unlink(copy);
    ck_assert_str_eq(same, http_header(get(GLIDER), "etag"));
    ck_assert_str_ne(other, same);
}

HTTP_TEST(a_known_etag_gets_304_however_it_is_listed)
{
    const char *etag = http_header(get(GLIDER), "etag");
    char among_others[80];
    snprintf(among_others, sizeof among_others, "If-None-Match: \"a\", %s ,W/\"b\"", etag);
    const char *lists[][2] = {
        {line_of("If-None-Match", etag)},
        {line_of("if-none-match", etag + strlen("W/"))},
        {among_others},
        {line_of("If-None-Match", etag), "If-None-Match: \"other\""},
        {"If-None-Match: *"},
    };
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const HttpReply *reply = get_with(GLIDER, lists[i][0], lists[i][1]);
        assert_reply_status(reply, 304);
        ck_assert_str_eq(http_header(reply, "etag"), etag);
        ck_assert_str_eq(http_header(reply, "cache-control"), "public, max-age=86400");
        ck_assert_str_eq(http_header(reply, "access-control-allow-origin"), "*");
        ck_assert_str_eq(http_header(reply, "content-length"), "");
    }
    assert_reply_status(get_with(GLIDER, "If-None-Match: \"other\"", NULL), 200);
    assert_reply_status(get_with(GLIDER "&rule=x", "If-None-Match: *", NULL), 422);
}

HTTP_TEST(a_304_computes_nothing_and_a_problem_is_not_stored)
{
    const char *target = "/life?pattern=2o$2o!&rule=B2/S&generations=500&output=summary";
    const char *known = line_of("If-None-Match", http_header(get(target), "etag"));
    serve(WORDS("--timeout", "0.000001"));
    const HttpReply *refused = get(target);
    assert_problem(refused, 422, "time-limit", "--timeout");
    ck_assert_str_eq(http_header(refused, "cache-control"), "no-store");
    ck_assert_str_eq(http_header(refused, "etag"), "");
    assert_reply_status(get_with(target, known, NULL), 304);
}

HTTP_TEST(under_a_token_a_link_is_private_and_its_etag_opens_nothing)
{
    serve(WORDS("GROVE_TOKEN=secret"));
    const HttpReply *reply = get_with(GLIDER, "Authorization: Bearer secret", NULL);
    ck_assert_str_eq(http_header(reply, "cache-control"), "private, max-age=86400");
    const char *known = line_of("If-None-Match", http_header(reply, "etag"));
    assert_reply_status(get_with(GLIDER, known, NULL), 401);
}

HTTP_TEST(a_stream_that_may_yet_fail_is_not_stored)
{
    const HttpReply *reply = get(LONG_STREAM);
    ck_assert_str_eq(http_header(reply, "cache-control"), "no-store");
    ck_assert_str_eq(http_header(reply, "etag"), "");
}

HTTP_TEST(a_problem_s_type_leads_to_the_contract_from_any_depth)
{
    static const char *const cases[][2] = {
        {"/life?rule=B3/S23/x/y", "openapi.yaml#"},
        {"/life/analyze?generations=x", "../openapi.yaml#invalid"},
        {"/life/", "../openapi.yaml#not-found"},
        {"/a/b/c", "../../openapi.yaml#not-found"},
        {"/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a",
         "../../../../../../../../../../../../../../../../../../../../../../../../../../../../../"
         "../../../../openapi.yaml#"},
    };
    serve(WORDS("--max-reply", "1K"));
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert(text_starts_with(text_of(http_string(get(cases[i][0]), "type")), cases[i][1]));
    assert_contains(
        get("/life/frames?pattern=r-pentomino&generations=999&output=cells")->body.bytes,
        "{\"error\":{\"type\":\"../openapi.yaml#output-limit\"");
}

HTTP_TEST(head_on_a_stream_claims_no_length_and_sends_nothing)
{
    HttpRequest head = {.method = "HEAD", .target = "/life/frames?" ENDLESS};
    int wire = wire_start(service(), &head);
    const HttpReply *reply = await_reply(wire, head);
    ck_assert_str_eq(http_header(reply, "content-type"), "application/x-ndjson");
    ck_assert_str_eq(http_header(reply, "content-length"), "");
    ck_assert_int_eq(wire_drain(wire), 0);
    http_await_metric(service(), "grove_memory_used_bytes", 0);
}

/* The events that a stream's lines make, from this one on. */
static const char *events_of(Text lines, size_t first)
{
    char *events = NULL;
    size_t length = 0, id = 0;
    FILE *out = open_memstream(&events, &length);
    for (Text line; text_take_line(&lines, &line); id++)
        if (id >= first)
            fprintf(out, "id: %zu\ndata: %.*s\n\n", id, (int)line.length, line.bytes);
    fclose(out);
    return keep(events);
}

static const struct {
    const char *target;
    size_t lines;
} streams[] = {
    {"/life/frames?pattern=glider&generations=0", 2},
    {"/life/frames?pattern=glider&generations=6&every=3", 4},
    {"/life/frames?pattern=r-pentomino&generations=7&every=3&output=board", 5},
    {"/life/frames?pattern=glider&from=10&generations=5&every=2", 5},
    {LONG_STREAM "&every=4", 5002},
};

HTTP_TEST_EACH(events_are_the_lines_and_go_on_from_any_id, COUNT_OF(streams))
{
    const char *target = streams[_i].target;
    Text lines = get(target)->body;
    const HttpReply *all = get_with(target, EVENTS, NULL);
    ck_assert_str_eq(http_header(all, "content-type"), "text/event-stream");
    ck_assert_str_eq(http_header(all, "cache-control"), "no-store");
    ck_assert(text_equals(all->body, events_of(lines, 0)));

    for (size_t first = streams[_i].lines; first > 0; first -= 1 + first / 8 * 4) {
        const HttpReply *rest =
            get_with(target, EVENTS, line_of("Last-Event-ID", decimal(first - 1).string));
        assert_reply_status(rest, first == streams[_i].lines ? 204 : 200);
        ck_assert(text_equals(rest->body, events_of(lines, first)));
    }
}

HTTP_TEST(going_on_from_a_far_event_does_not_make_the_ones_before)
{
    const char *target = "/life/frames?pattern=glider&generations=1e15&output=summary";
    assert_contains(get_with(target, EVENTS, "Last-Event-ID: 999999999999999")->body.bytes,
                    "id: 1000000000000000\ndata: {\"generation\":1000000000000000,");
    assert_reply_status(get_with(target, EVENTS, "Last-Event-ID: 99999999999999999999999"), 204);
    assert_problem(get_with(target, EVENTS, "Last-Event-ID: -1"), 400, "malformed", "'-1'");
}

HTTP_TEST(an_error_that_would_recur_ends_the_events_for_good)
{
    serve(WORDS("--max-reply", "1K"));
    const char *target = "/life/frames?pattern=r-pentomino&generations=999&output=cells";
    assert_contains(get_with(target, EVENTS, NULL)->body.bytes, "\n\nid: end\ndata: {\"error\":{");
    assert_reply_status(get_with(target, EVENTS, "Last-Event-ID: end"), 204);
}

HTTP_TEST(a_shutdown_leaves_the_last_id_for_another_replica)
{
    HttpRequest request = workload_soup("/life/frames?rule=B2/S&generations=1e15&every=1e14");
    request.headers[0] = EVENTS;
    int wire = wire_start(service(), &request);
    ck_assert(wire_is_readable(wire, 30000));
    kill(service()->pid, SIGTERM);
    const char *events = await_reply(wire, request)->body.bytes;
    assert_contains(events, "data: {\"error\":{");
    ck_assert_ptr_null(strstr(events, "id: end"));
    ck_assert_int_eq(grove_wait(service()), 0);
}
