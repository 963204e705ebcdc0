#include "server/api/problem.h"

#include "tests/support/test.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

TEST(a_problem_is_one_valid_line_even_if_its_detail_ends_in_half_a_character)
{
    Error error = {.detail = "\"caf\xC3\xA9\" \xE2", .pointer = "/a", .position = {3, 7}};
    char *text =
        problem_write(PROBLEM_INVALID, &error, text_of("\"population\":5"), "/life", false);
    ck_assert_str_eq(text,
                     "{\"type\":\"openapi.yaml#invalid\",\"title\":\"A value or a shape is "
                     "wrong\",\"status\":422,\"detail\":\"\\\"caf\xC3\xA9\\\" \\uFFFD\",\"code\":"
                     "\"invalid\",\"cause\":\"invalid\",\"pointer\":\"/a\",\"line\":3,"
                     "\"column\":7,\"population\":5}\n");
    free(text);
}

TEST(the_longest_problem_fits_with_its_advice)
{
    Error error = {0};
    memset(error.detail, 1, sizeof error.detail - 1);
    memset(error.pointer, 1, sizeof error.pointer - 1);
    for (error.cause = 1; error.cause < CAUSES; error.cause++) {
        const char *advice = advice_for(error.cause, FRONT_END_HTTP);
        char *text = problem_write(PROBLEM_INVALID, &error, text_of(""),
                                   "////////////////////////////////", true);
        json_t *line = json_loads(text, 0, NULL), *problem = json_object_get(line, "error");
        const char *detail = json_string_value(json_object_get(problem, "detail"));
        ck_assert_ptr_nonnull(detail);
        if (advice)
            ck_assert_str_eq(detail + sizeof error.detail, advice);
        json_decref(line);
        free(text);
    }
}

TEST(every_cause_has_a_name_of_its_own)
{
    for (Cause cause = 1; cause < CAUSES; cause++) {
        ck_assert_msg(cause_name(cause), "cause %u has no row", cause);
        for (Cause earlier = 1; earlier < cause; earlier++)
            ck_assert_str_ne(cause_name(cause), cause_name(earlier));
    }
}

TEST(advice_on_the_command_line_does_not_speak_of_http)
{
    static const char *const words[] = {"curl", "query", "/life", "/oranges", "the body"};
    for (Cause cause = 1; cause < CAUSE_UPLOAD_TIMEOUT; cause++) {
        const char *advice = advice_for(cause, FRONT_END_COMMAND);
        for (size_t i = 0; advice && i < COUNT_OF(words); i++)
            ck_assert_msg(!strstr(advice, words[i]), "%s: %s", cause_name(cause), advice);
    }
}
