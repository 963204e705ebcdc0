#include "server/base/gzip.h"

#include "tests/support/test_job.h"

/* What gzip(1) makes of a file named "a" that holds "hi". */
#define HI                           \
    "\x1F\x8B\x08\x08\0\0\0\0\0\x03" \
    "a\0\xCB\xC8\x04\0\xAC\x2A\x93\xD8\x02\0\0\0"
#define BYTES(literal) ((Text){literal, sizeof(literal) - 1})

static void assert_unpacks(Text packed, size_t limit, Status status, const char *words)
{
    Job *job = test_job();
    Buffer plain = {.limit = limit};
    assert_status(job, gzip_unpack(job, packed, &plain), status);
    if (status == STATUS_OK)
        ck_assert(text_equals(buffer_text(&plain), words));
    else
        assert_detail_has(job, words);
    buffer_free(job, &plain);
}

TEST(members_are_joined_and_only_zeros_may_follow)
{
    assert_unpacks(BYTES(HI), 0, STATUS_OK, "hi");
    assert_unpacks(BYTES(HI HI HI "\0\0"), 0, STATUS_OK, "hihihi");
    assert_unpacks(BYTES(HI "\0x"), 0, STATUS_MALFORMED, "2 bytes that are not gzip");
}

TEST(the_limit_is_exact)
{
    assert_unpacks(BYTES(HI HI), 4, STATUS_OK, "hihi");
    assert_unpacks(BYTES(HI HI), 3, STATUS_TOO_LARGE, "3 bytes");
}

TEST(every_cut_and_a_wrong_checksum_are_noticed)
{
    for (size_t length = 2; length < BYTES(HI).length; length++)
        assert_unpacks((Text){HI, length}, 0, STATUS_MALFORMED, "cut short");
    char damaged[] = HI;
    damaged[sizeof damaged - 7]++;
    assert_unpacks(BYTES(damaged), 0, STATUS_MALFORMED, "damaged");
}

TEST(blocks_that_hold_nothing_count_as_work)
{
    enum { HEADER = 12, GROUPS = 1000 };
    static const char four_empty_blocks[5] = {0x02, 0x08, 0x20, (char)0x80, 0x00};
    Job *job = test_job();
    Buffer packed = {0};
    assert_ok(job, buffer_append(job, &packed, HI, HEADER));
    for (int i = 0; i < GROUPS; i++)
        assert_ok(job, buffer_append(job, &packed, four_empty_blocks, sizeof four_empty_blocks));
    assert_ok(job, buffer_append(job, &packed, &HI[HEADER], BYTES(HI).length - HEADER));

    job->poll_interval = UINT64_MAX;
    assert_unpacks(buffer_text(&packed), 0, STATUS_OK, "hi");
    ck_assert_uint_gt(job->work_since_poll, 100 * packed.length);
    buffer_free(job, &packed);
}
