#include "tests/http/harness/crowd.h"
#include "tests/http/harness/fixture.h"
#include "tests/support/random.h"

#include <stdatomic.h>
#include <unistd.h>

#define MEGA (UINT64_C(1) << 20)

enum { CLIENTS = 32, ROUNDS = 6 };

static const size_t sides[] = {1024, 2048, 3000, 4096};

typedef struct {
    HttpRequest requests[COUNT_OF(sides)];
    const HttpReply *answers[COUNT_OF(sides)];
    atomic_int answered, refused;
} Boards;

static void send_boards(size_t client, void *argument)
{
    Boards *boards = argument;
    for (size_t round = 0; round < ROUNDS; round++) {
        size_t which = (client + round) % COUNT_OF(sides);
        HttpRequest request = boards->requests[which];
        request.headers[0] = client % 3 ? NULL : "Transfer-Encoding: chunked";
        HttpReply reply = http_send(service(), request);
        if (reply.status == 503 && strcmp(http_string(&reply, "code"), "busy") == 0)
            boards->refused++;
        else if (text_equals(reply.body, boards->answers[which]->body.bytes))
            boards->answered++;
        else
            harness_fail("A board got %ld: %.200s", reply.status, reply.body.bytes);
        http_reply_free(&reply);
    }
}

HTTP_TEST(many_large_boards_get_the_right_answer_or_busy_within_the_budget)
{
    serve(WORDS("--max-memory", "256M", "--upload-timeout", "60"));
    Boards boards = {0};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        boards.requests[i] =
            (HttpRequest){.target = "/life", .body = text_of(keep(workload_board(sides[i], i)))};
        boards.answers[i] = ask(boards.requests[i]);
        assert_reply_status(boards.answers[i], 200);
    }
    crowd_run(CLIENTS, send_boards, &boards);

    ck_assert_int_gt(boards.refused, 0);
    ck_assert_int_ge(boards.answered, ROUNDS);
    ck_assert_uint_lt(grove_memory(service(), "VmHWM"), (256 + 16) * MEGA);
}

HTTP_TEST(a_large_board_costs_little_more_than_its_body_and_its_reply)
{
    const char *board = keep(workload_board(4096, 1));
    size_t reply_length = 0;
    for (int i = 0; i < 3; i++)
        reply_length = post("/life", board)->body.length;
    ck_assert_uint_gt(reply_length, strlen(board));
    ck_assert_uint_lt(grove_memory(service(), "VmHWM"), strlen(board) + reply_length + 16 * MEGA);
    while (grove_memory(service(), "VmRSS") > 16 * MEGA)
        usleep(100000);
}

static void run_into_a_limit(size_t client, void *argument)
{
    HttpRequest request = *(HttpRequest *)argument;
    HttpReply reply = http_send(service(), request);
    const char *code = http_string(&reply, "code");
    if (!strstr(code, "-limit") && !strstr(code, "busy"))
        harness_fail("Client %zu got %ld: %.200s", client, reply.status, reply.body.bytes);
    http_reply_free(&reply);
}

HTTP_TEST(work_that_would_grow_forever_stays_within_the_budget)
{
    serve(WORDS("--max-memory", "64M", "--workers", "4", "--timeout", "2"));
    HttpRequest explosion = workload_soup("/life?rule=B2/S&topology=infinite&generations=1e15");
    crowd_run(8, run_into_a_limit, &explosion);
    ck_assert_uint_lt(grove_memory(service(), "VmHWM"), (64 + 16) * MEGA);
}

/* A small body whose reply takes a good part of the budget. */
static void ask_for_a_wide_window(size_t client, void *unused)
{
    (void)unused;
    for (int round = 0; round < 2; round++) {
        HttpReply reply = http_send(
            service(),
            workload_soup("/life?topology=infinite&generations=300&window=0,0,3000,3000"));
        if (reply.status != 200)
            harness_fail("Client %zu got %ld: %.200s", client, reply.status, reply.body.bytes);
        http_reply_free(&reply);
    }
}

HTTP_TEST(work_that_runs_short_of_memory_takes_turns_and_is_not_refused)
{
    serve(WORDS("--max-memory", "48M", "--workers", "4", "--timeout", "1000"));
    crowd_run(16, ask_for_a_wide_window, NULL);
    ck_assert_uint_lt(grove_memory(service(), "VmHWM"), (48 + 16) * MEGA);
}

static void meet_the_memory_limit(size_t client, void *request)
{
    HttpReply reply = http_send(service(), *(HttpRequest *)request);
    if (strcmp(http_string(&reply, "code"), "memory-limit") != 0)
        harness_fail("Client %zu got %ld: %.200s", client, reply.status, reply.body.bytes);
    http_reply_free(&reply);
}

HTTP_TEST(work_that_could_never_fit_is_told_so_even_in_a_crowd)
{
    serve(WORDS("--max-memory", "16M", "--workers", "4"));
    HttpRequest requests[] = {
        workload_soup("/life?rule=B2/S&topology=infinite&generations=1500&output=cells"),
        {.target = "/life", .body = text_of(keep(workload_board(3000, 1)))},
    };
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        crowd_run(6, meet_the_memory_limit, &requests[i]);
}

typedef struct {
    HttpRequest request;
    atomic_int refused_before_work, refused_after_work;
} Retriers;

static void keep_retrying(size_t client, void *argument)
{
    (void)client;
    Retriers *retriers = argument;
    for (int round = 0; round < 2 * ROUNDS; round++, usleep(200000)) {
        HttpReply reply = http_send(service(), retriers->request);
        bool worked = !strstr(http_header(&reply, "server-timing"), "parse;dur=0.000");
        retriers->refused_before_work += reply.status == 503 && !worked;
        retriers->refused_after_work += reply.status == 503 && worked;
        http_reply_free(&reply);
    }
}

/* Four of these bodies fit at once, and the work of one takes the room of all. */
HTTP_TEST(clients_that_retry_are_refused_before_their_work_and_not_after)
{
    serve(WORDS("--max-memory", "32M", "--workers", "2", "--upload-timeout", "60"));
    char *grid = keep(workload_board(1400, 1));
    Random random = {1};
    for (char *cell = grid; *cell; cell++) /* Half are fresh, which makes for many regions. */
        if (is_digit(*cell))
            *cell = (char)('0' + random_below(&random, 2));
    grid[2] = '2';
    Retriers retriers = {
        .request = {.target = "/oranges?include=times,regions", .body = text_of(grid)}};
    crowd_run(16, keep_retrying, &retriers);
    ck_assert_int_gt(retriers.refused_before_work, 0);
    ck_assert_int_le(retriers.refused_after_work, 4); /* The first few had no warning. */
}

HTTP_TEST(an_endless_job_that_once_ran_short_holds_up_no_large_body_that_fits)
{
    serve(WORDS("--max-memory", "48M", "--timeout", "1000"));
    HttpRequest wide = workload_soup("/life?topology=infinite&window=0,0,4500,4500");
    int holder = wire_start(service(), &wide);
    ck_assert(wire_is_readable(holder, 30000));
    HttpRequest endless = workload_endless();
    endless.body = text_of(keep(workload_board(1750, 1))); /* It fits, and its work does not. */
    wire_start(service(), &endless);
    usleep(300000);
    close(holder);
    http_await_metric(service(), "grove_problems_total{code=\"client-left\"}", 1);
    assert_reply_status(post("/life?output=summary", keep(workload_board(1800, 1))), 200);
}

HTTP_TEST(behind_a_holder_that_will_not_let_go_large_work_is_refused_and_small_work_passes)
{
    serve(WORDS("--max-memory", "48M", "--timeout", "1000"));
    HttpRequest wide = workload_soup("/life?topology=infinite&window=0,0,4000,4000");
    int holder = wire_start(service(), &wide);
    ck_assert(wire_is_readable(holder, 30000));

    int refused = wire_start(service(), &wide), abandoned = wire_start(service(), &wide);
    assert_reply_status(ask(workload_tiny()), 200);
    close(abandoned);
    assert_problem(await_reply(refused, wide), 503, "busy", "--max-memory");
    assert_reply_status(post("/life", keep(workload_board(1000, 1))), 200);
    assert_reply_status(await_reply(holder, wide), 200);
    assert_reply_status(ask(wide), 200);
}
