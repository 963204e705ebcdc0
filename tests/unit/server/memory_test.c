#include "server/runtime/memory.h"

#include "tests/support/random.h"
#include "tests/support/test.h"

#include <string.h>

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

TEST(blocks_keep_their_bytes_and_the_books_balance)
{
    memory_init(BUDGET);
    Account account = {0};
    Block blocks[8] = {0};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        blocks[i].mark = (unsigned char)i;
    Random random = {1};
    for (int round = 0; round < 300; round++) {
        size_t size = random_below(&random, (size_t)5 * MEGA >> 3 * random_below(&random, 5));
        resize_and_check(&account, &blocks[random_below(&random, COUNT_OF(blocks))],
                         random_chance(&random, 0.2) ? 0 : size);
        if (memory_in_use() != account.charged)
            ck_abort_msg("the budget and the account disagree in round %d", round);
    }
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        resize_and_check(&account, &blocks[i], 0);
    ck_assert_int_eq(memory_in_use(), 0);
}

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
    ck_assert_ptr_eq(take(&account, 4 * MEGA - 9000), block);
    memory_resize(&account, block, 4 * MEGA - 9000, 0);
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
