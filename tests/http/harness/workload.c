#include "tests/http/harness/workload.h"

#include "tests/http/harness/grove.h"
#include "tests/support/random.h"

#include <pthread.h>
#include <stdlib.h>

enum { SOUP_SIDE = 128 };

static const char *soup;

static void make_soup(void)
{
    soup = workload_board(SOUP_SIDE, 1);
}

HttpRequest workload_tiny(void)
{
    return (HttpRequest){.target = "/life", .body = text_of("[[0,0,0],[1,1,1],[0,0,0]]")};
}

HttpRequest workload_soup(const char *target)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_soup);
    return (HttpRequest){.target = target, .body = text_of(soup)};
}

HttpRequest workload_endless(void)
{
    /* Under Seeds a soup never settles, so there is no cycle to skip ahead by. */
    return workload_soup("/life?rule=B2/S&topology=torus&generations=1e15&output=summary");
}

char *workload_board(size_t side, uint64_t seed)
{
    char *board = malloc(side * (2 * side + 2) + sizeof "[]"), *out = board;
    if (!board)
        harness_fail("There is no memory for a board.");
    Random random = {seed};
    for (size_t y = 0; y < side; y++) {
        *out++ = y ? ',' : '[';
        for (size_t x = 0; x < side; x++) {
            *out++ = x ? ',' : '[';
            *out++ = random_next(&random) % 3 ? '0' : '1';
        }
        *out++ = ']';
    }
    *out++ = ']';
    *out = '\0';
    return board;
}
