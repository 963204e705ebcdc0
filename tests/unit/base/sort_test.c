#include "core/base/sort.h"
#include "tests/support/random.h"
#include "tests/support/test_job.h"

typedef struct {
    size_t key, place;
} Item;

static bool has_smaller_key(const void *a, const void *b)
{
    return ((const Item *)a)->key < ((const Item *)b)->key;
}

static Status sort_and_check(Job *job, const void *argument)
{
    size_t count = *(const size_t *)argument;
    Random random = {count};
    Item items[200], before[COUNT_OF(items)];
    for (size_t i = 0; i < count; i++)
        items[i] = before[i] = (Item){random_below(&random, 10), i};
    TRY(sort(job, items, count, sizeof *items, has_smaller_key));

    const Item *item = items;
    for (size_t key = 0; key < 10; key++)
        for (size_t i = 0; i < count; i++)
            if (before[i].key == key && (item++)->place != i)
                ck_abort_msg("item %zu of %zu is out of place", i, count);
    return STATUS_OK;
}

TEST(equal_items_keep_their_order)
{
    for (size_t count = 0; count <= 200; count++)
        assert_ok(test_job(), sort_and_check(test_job(), &count));
}

TEST(sorting_survives_every_fault)
{
    assert_survives_every_fault(sort_and_check, &(size_t){20});
}
