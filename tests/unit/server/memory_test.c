#include "server/runtime/memory.h"

#include "server/base/sanitizer.h"
#include "tests/support/random.h"
#include "tests/support/test.h"

#include <string.h>
#include <sys/resource.h>

enum { MEGA = 1 << 20, BUDGET = 64 * MEGA };

static void *take(Account *account, size_t size)
{
    return memory_resize(account, NULL, 0, size);
}

typedef struct {
    unsigned char *bytes, mark;
    size_t size;
} Block;

static void resize_and_check(Account *account, Block *block, size_t size)
{
    unsigned char *bytes = memory_resize(account, block->bytes, block->size, size);
    if (size && (!bytes || (uintptr_t)bytes % 64))
        ck_abort_msg("%zu bytes came at %p", size, (void *)bytes);
    size_t kept = MIN(size, block->size);
    if (kept && (bytes[0] != block->mark || memcmp(bytes, bytes + 1, kept - 1) != 0))
        ck_abort_msg("going from %zu to %zu bytes changed them", block->size, size);
    *block = (Block){bytes, (unsigned char)(block->mark + 8), size};
    if (size)
        memset(bytes, block->mark, size);
}

static void free_all(Account *account, Block *blocks, size_t count)
{
    for (size_t i = 0; i < count; i++)
        resize_and_check(account, &blocks[i], 0);
}

TEST_EACH(blocks_keep_their_bytes_and_the_books_balance, 3)
{
    static const struct {
        size_t count, largest;
        int rounds;
    } mixes[] = {{8, 5 * MEGA, 300}, {250, 300000, 5000}, {250, 20000, 20000}};
    memory_init(BUDGET);
    Account accounts[2] = {0};
    Block blocks[250] = {0};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        blocks[i].mark = (unsigned char)i;
    Random random = {1};
    for (int round = 0; round < mixes[_i].rounds; round++) {
        size_t size = random_below(&random, mixes[_i].largest >> 3 * random_below(&random, 5));
        size_t which = random_below(&random, mixes[_i].count);
        resize_and_check(&accounts[which % 2], &blocks[which],
                         random_chance(&random, 0.2) ? 0 : size);
        if (memory_in_use() != accounts[0].charged + accounts[1].charged)
            ck_abort_msg("the budget and the accounts disagree in round %d", round);
        if (round % 100 == 0)
            memory_trim();
    }
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        resize_and_check(&accounts[i % 2], &blocks[i], 0);
    ck_assert_int_eq(memory_in_use(), 0);
}

TEST(small_blocks_cost_little_more_than_their_bytes_and_gaps_are_filled)
{
    enum { COUNT = 2000, SIZE = 9000 };
    static Block blocks[COUNT];
    memory_init(BUDGET);
    Account account = {0};
    for (size_t i = 0; i < COUNT; i++)
        resize_and_check(&account, &blocks[i], SIZE);
    size_t charged = account.charged;
    ck_assert_uint_lt(charged, COUNT * SIZE / 8 * 9);
    for (size_t i = 0; i < COUNT; i += 4)
        free_all(&account, &blocks[i], 3);
    for (size_t i = 0; i < COUNT; i += 4)
        resize_and_check(&account, &blocks[i], 2 * SIZE);
    ck_assert_uint_le(account.charged, charged);
    free_all(&account, blocks, COUNT);
}

/* Thousands of requests may wait for slow clients at once. */
TEST(a_request_that_holds_little_pays_for_little)
{
    static Block blocks[200];
    memory_init(BUDGET);
    Account account = {0};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        resize_and_check(&account, &blocks[i], 400);
        ck_assert_uint_le(account.charged, pages_round_up(650 * (i + 1)) + pages_round_up(1));
    }
    free_all(&account, blocks, COUNT_OF(blocks));
}

#ifndef SANITIZED /* A sanitizer's own memory would count too. */

static struct rusage usage(void)
{
    struct rusage now;
    getrusage(RUSAGE_SELF, &now);
    return now;
}

/* Each round leaves a few blocks among many gaps, which the next round's blocks are too large for.
 */
TEST(gaps_between_small_blocks_never_take_resident_memory_past_the_budget)
{
    enum { COUNT = 60000, KEPT_ONE_IN = 8 };
    static Block blocks[COUNT];
    memory_init(BUDGET);
    long kilobytes_before = usage().ru_maxrss;
    Account account = {0};
    size_t count = 0;
    for (size_t size = 1000; size < BUDGET; size *= KEPT_ONE_IN) {
        size_t first = count;
        while (memory_available(&account) > account.charged + size + 2 * MEGA && count < COUNT &&
               (count - first) * size < BUDGET / 2)
            resize_and_check(&account, &blocks[count++], size);
        for (size_t i = first; i < count; i += KEPT_ONE_IN)
            free_all(&account, &blocks[i], MIN(count - i, KEPT_ONE_IN - 1));
    }
    ck_assert_int_lt(usage().ru_maxrss - kilobytes_before, (BUDGET + 2 * MEGA) / 1024);
    free_all(&account, blocks, count);
}

TEST(a_growing_block_runs_in_the_pages_of_the_last_one)
{
    memory_init(4 * BUDGET);
    Account account = {0};
    long faults = 0;
    for (int round = 0; round < 4; round++) {
        faults = usage().ru_minflt;
        Block store = {0}, others[8] = {0};
        for (size_t i = 0; i < COUNT_OF(others); i++) {
            resize_and_check(&account, &store, (size_t)300000 << i);
            resize_and_check(&account, &others[i], (size_t)5000 << i);
        }
        free_all(&account, others, COUNT_OF(others));
        free_all(&account, &store, 1);
    }
    ck_assert_int_lt(usage().ru_minflt - faults, 10);
}

#endif

TEST(only_a_refusal_that_others_caused_counts_as_crowding)
{
    memory_init(BUDGET);
    Account first = {0}, second = {0};
    ck_assert_ptr_null(take(&first, memory_ceiling()));
    ck_assert_ptr_null(take(&first, SIZE_MAX));
    ck_assert(!first.contended);
    void *block = take(&first, 40 * MEGA);
    ck_assert_ptr_null(take(&second, 40 * MEGA));
    ck_assert(second.contended);
    ck_assert_int_lt(memory_available(&second), 24 * MEGA);
    memory_resize(&first, block, 40 * MEGA, 0);
}

TEST(small_requests_find_room_when_large_ones_have_taken_all_they_can)
{
    memory_init(BUDGET);
    Account large = {0}, other = {0};
    size_t size = memory_ceiling() - 100000;
    void *block = take(&large, size);
    ck_assert_ptr_nonnull(block);
    ck_assert_ptr_null(take(&other, MEGA));
    void *small = take(&other, 200000);
    ck_assert_ptr_nonnull(small);
    memory_resize(&other, small, 200000, 0);
    memory_resize(&large, block, size, 0);
}

TEST(a_spare_is_reused_but_never_stands_in_the_way)
{
    memory_init(BUDGET);
    Account account = {0};
    void *block = take(&account, 4 * MEGA);
    memory_resize(&account, block, 4 * MEGA, 0);
    char *part = take(&account, 3 * MEGA);
    ck_assert_uint_le((uintptr_t)part - (uintptr_t)block, MEGA);
    memory_resize(&account, part, 3 * MEGA, 0);
    size_t most = memory_ceiling() - 100000;
    block = take(&account, most);
    ck_assert_ptr_nonnull(block);
    memory_resize(&account, block, most, 0);
}

TEST(uploads_share_half_of_the_budget_unless_one_is_alone)
{
    memory_init(BUDGET);
    Account first = {0}, second = {0};
    ck_assert(memory_claim_upload(&first, 20 * MEGA));
    ck_assert(memory_claim_upload(&second, 12 * MEGA));
    ck_assert(!memory_claim_upload(&second, 13 * MEGA));
    ck_assert(!memory_claim_upload(&first, 40 * MEGA));
    ck_assert(memory_claim_upload(&second, 0));
    ck_assert(memory_claim_upload(&first, 40 * MEGA));
}

TEST(guests_share_half_and_are_evicted_only_when_that_helps)
{
    memory_init(BUDGET);
    Account guest = {.is_guest = true}, late = {.is_guest = true}, other = {0};
    void *held = take(&guest, 30 * MEGA);
    ck_assert_ptr_nonnull(held);
    ck_assert(!take(&late, 3 * MEGA) && late.contended);
    ck_assert_uint_lt(memory_available(&late), 2 * MEGA);

    unsigned before = memory_evictions();
    memory_evict_guests(&other, 20 * MEGA);
    memory_evict_guests(&other, BUDGET);
    memory_evict_guests(&late, 3 * MEGA);
    ck_assert_uint_eq(memory_evictions(), before);
    memory_evict_guests(&other, 40 * MEGA);
    ck_assert_uint_ne(memory_evictions(), before);
    memory_resize(&guest, held, 30 * MEGA, 0);
    ck_assert_uint_eq(memory_available(&late), BUDGET / 2);
}

TEST(guests_uploads_take_nothing_from_the_half_of_the_others)
{
    memory_init(BUDGET);
    Account guest = {.is_guest = true}, late = {.is_guest = true}, first = {0}, second = {0};
    ck_assert(memory_claim_upload(&guest, BUDGET / 4));
    ck_assert(!memory_claim_upload(&late, MEGA));
    ck_assert(memory_claim_upload(&first, BUDGET / 4) && memory_claim_upload(&second, BUDGET / 4));
}
