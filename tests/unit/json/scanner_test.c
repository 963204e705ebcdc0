#include "server/base/json_scanner.h"
#include "tests/support/random.h"
#include "tests/support/test_job.h"

#include <jansson.h>
#include <string.h>

/* Splices pieces of JSON, right and wrong, into a valid document. */
static size_t mutate(Random *random, char text[256])
{
    static const char *const documents[] = {
        "{\"a\": [1, -2.5e+3, true, null], \"b\\n\": {\"c\": \"\\u00e9\\ud83c\\udf4a\"}}",
        "[[0,1],[ ],{},false]",
        "\"caf\xC3\xA9 \\\"\\\\\\/\\b\\f\\r\\t\"",
        "-0.0E-1",
    };
    static const char *const pieces[] = {
        "",
        ",",
        ":",
        "[",
        "]",
        "{",
        "}",
        "\"",
        "\\",
        " ",
        "\n",
        "\f",
        "0",
        "1",
        ".",
        "-",
        "+",
        "e",
        "true",
        "\x7F",
        "\xC3",
        "\xF5",
        "'",
        "\t",
        "u",
        "A",
        "\\u",
        "\\u0000",
        "\\ud800",
        "\\udc00",
        "\xED\xA0\x80",
    };
    const char *document = documents[random_below(random, COUNT_OF(documents))];
    size_t length = strlen(document);
    memcpy(text, document, length + 1);
    for (size_t edits = random_below(random, 3); edits > 0; edits--) {
        const char *piece = pieces[random_below(random, COUNT_OF(pieces))];
        size_t at = random_below(random, length + 1), added = strlen(piece);
        size_t removed = random_below(random, MIN(length - at, 2U) + 1);
        memmove(text + at + added, text + at + removed, length - at - removed + 1);
        for (size_t i = 0; i < added; i++)
            text[at + i] = piece[i];
        length += added - removed;
    }
    return length;
}

static void assert_same_string(Text text, const json_t *string)
{
    Job *job = test_job();
    Scanner scanner = scanner_open(job, text);
    Buffer out = {0};
    assert_ok(job, scanner_string(&scanner, &out));
    if (!text_equals(buffer_text(&out), json_string_value(string)))
        ck_abort_msg("%s is decoded differently", text.bytes);
    buffer_free(job, &out);
}

TEST(the_scanner_accepts_and_refuses_what_jansson_does)
{
    enum { TRIALS = 50000 };
    Random random = {1};
    size_t accepted = 0;
    for (size_t trial = 0; trial < TRIALS; trial++) {
        char bytes[256];
        Text text = {bytes, mutate(&random, bytes)};
        json_error_t error;
        json_t *tree = json_loadb(text.bytes, text.length, JSON_DECODE_ANY, &error);
        /* Numbers of any size are Grove's to judge, by their text. */
        if (!tree && json_error_code(&error) == json_error_numeric_overflow)
            continue;
        Status status = scanner_check(test_job(), text);
        if (status != (tree ? STATUS_OK : STATUS_MALFORMED))
            ck_abort_msg("status %d for %s", status, bytes);
        if (json_is_string(tree))
            assert_same_string(text, tree);
        accepted += tree != NULL;
        json_decref(tree);
    }
    ck_assert(accepted > TRIALS / 4 && accepted < TRIALS * 3 / 4);
}

TEST(an_error_has_its_line_and_column)
{
    Job *job = test_job();
    assert_status(job, scanner_check(job, text_of("[[0, 1],\r\n [1 0]]")), STATUS_MALFORMED);
    ck_assert_str_eq(job->error.detail,
                     "Line 2, column 5: the JSON needs ',' or ']' here, not '0]]'.");
}

TEST(white_space_of_any_length_is_passed_exactly)
{
    char bytes[600];
    for (size_t length = 0; length < sizeof bytes; length++) {
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = " \t\r\n"[i % 4];
        bytes[length] = '7';
        Scanner whole = scanner_open(test_job(), (Text){bytes, sizeof bytes});
        Scanner blank = scanner_open(test_job(), (Text){bytes, length});
        ck_assert(scanner_peek(&whole) == '7' && scanner_at_end(&blank));
    }
}

TEST(a_nul_is_no_end)
{
    Job *job = test_job();
    assert_status(job, scanner_check(job, (Text){"1\0", 2}), STATUS_MALFORMED);
}

TEST(deep_nesting_is_refused)
{
    static char brackets[1 << 20];
    Job *job = test_job();
    memset(brackets, '[', sizeof brackets);
    assert_status(job, scanner_check(job, (Text){brackets, sizeof brackets}), STATUS_MALFORMED);
    assert_detail_has(job, "nested too deeply");
}
