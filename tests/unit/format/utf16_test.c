#include "core/format/utf16.h"
#include "tests/support/test_job.h"

#define BYTES(literal)                 \
    {                                  \
        (literal), sizeof(literal) - 1 \
    }

static const struct {
    Text text;
    const char *decoded; /* NULL if it is broken. */
} samples[] = {
    {BYTES("\xFF\xFE"
           "1\0\xE9\0\xAC\x20"),
     "1\xC3\xA9\xE2\x82\xAC"},
    {BYTES("\xFE\xFF\xD8\x3C\xDF\x4A"), "\xF0\x9F\x8D\x8A"},
    {BYTES("[\0]\0"), "[]"},
    {BYTES("\0[\0]"), "[]"},
    {BYTES("\xFF\xFE[\0]"), NULL},
    {BYTES("\xFE\xFF\xD8\x3C\0["), NULL},
    {BYTES("\xFE\xFF\xDF\x4A"), NULL},
};

TEST_EACH(utf16_is_decoded_or_refused, COUNT_OF(samples))
{
    Job *job = test_job();
    Buffer out = {0};
    const char *decoded = samples[_i].decoded;
    ck_assert(utf16_detect(samples[_i].text));
    assert_status(job, utf16_decode(job, samples[_i].text, &out),
                  decoded ? STATUS_OK : STATUS_MALFORMED);
    if (decoded)
        ck_assert(text_equals(text_without_bom(buffer_text(&out)), decoded));
    buffer_free(job, &out);
}

TEST(utf8_is_not_taken_for_utf16)
{
    ck_assert(!utf16_detect(text_of("\xEF\xBB\xBF[[1]]")));
    ck_assert(!utf16_detect(text_of("")));
}
