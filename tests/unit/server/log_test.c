#include "server/runtime/log.h"

#include "tests/support/test.h"

#include <unistd.h>

TEST(a_log_that_nobody_reads_loses_lines_and_holds_up_nothing)
{
    int unread[2];
    ck_assert_int_eq(pipe(unread), 0);
    dup2(unread[1], STDERR_FILENO);
    ck_assert(log_start(LOG_JSON));
    Outcome outcome = {
        .method = text_of("GET"), .path = text_of("/"), .id = "a", .stopwatch = &(Stopwatch){0}};
    for (int i = 0; i < 20000; i++)
        log_request(&outcome);
    ck_assert_uint_gt(log_dropped_lines(), 0);
}
