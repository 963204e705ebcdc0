#include "server/http/headers.h"

#include "tests/support/test.h"

static Headers headers_of(const char *name, const char *value)
{
    Headers headers = {0};
    headers_add(&headers, text_of(name), text_of(value));
    return headers;
}

TEST(text_is_preferred_only_when_it_ranks_strictly_above_json)
{
    const char *text[] = {"text/plain", "TEXT/*", "text/plain; charset=utf-8, */*;q=0.999",
                          "*/*, application/json ; q=0.5"};
    const char *json[] = {"",
                          "*/*",
                          "application/json, text/plain, */*",
                          "text/plain;q=0",
                          "text/html,application/xml;q=0.9,*/*;q=0.8",
                          "text/*, text/plain;q=0.0"};
    for (size_t i = 0; i < COUNT_OF(text); i++)
        ck_assert_msg(headers_of("accept", text[i]).prefers_text, "%s", text[i]);
    for (size_t i = 0; i < COUNT_OF(json); i++)
        ck_assert_msg(!headers_of("accept", json[i]).prefers_text, "%s", json[i]);
}

TEST(gzip_is_accepted_by_name_or_by_star_unless_its_quality_is_zero)
{
    ck_assert(headers_of("Accept-Encoding", "deflate, GZIP;q=0.1").accepts_gzip);
    ck_assert(headers_of("Accept-Encoding", "*").accepts_gzip);
    ck_assert(!headers_of("Accept-Encoding", "*, gzip;q=0").accepts_gzip);
    ck_assert(!headers_of("Accept-Encoding", "br, identity").accepts_gzip);
}

TEST(gzip_is_not_used_where_identity_ranks_above_it)
{
    ck_assert(!headers_of("Accept-Encoding", "identity, gzip;q=0.1").accepts_gzip);
    ck_assert(!headers_of("Accept-Encoding", "gzip;q=0.5, *").accepts_gzip);
    ck_assert(headers_of("Accept-Encoding", "identity, gzip").accepts_gzip);
}

TEST(the_lines_of_a_header_are_one_list)
{
    Headers headers = headers_of("Accept", "text/plain");
    headers_add(&headers, text_of("Accept"), text_of("application/json;q=0.5"));
    headers_add(&headers, text_of("Accept-Encoding"), text_of("*"));
    headers_add(&headers, text_of("Accept-Encoding"), text_of("gzip;q=0"));
    ck_assert(headers.prefers_text && !headers.accepts_gzip);
}

TEST(a_quality_is_a_number_from_0_to_1)
{
    const struct {
        const char *value;
        unsigned thousandths;
    } cases[] = {{"*/*;q=.2", 200},     {"*/*;q=0.25", 250},  {"*/*;Q=1.", 1000},
                 {"*/*;q=0.1239", 123}, {"*/*;q=20", 1000},   {"*/*;q=-1", 0},
                 {"*/*;q=", 0},         {"*/*;level=0", 1000}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_uint_eq(headers_of("Accept", cases[i].value).accepted[ACCEPT_ANY_TYPE].quality,
                          cases[i].thousandths);
}

TEST(events_go_only_to_a_client_that_names_them)
{
    ck_assert(headers_of("Accept", "text/event-stream").prefers_events);
    ck_assert(headers_of("Accept", "text/event-stream, */*").prefers_events);
    ck_assert(!headers_of("Accept", "text/*").prefers_events);
    ck_assert(!headers_of("Accept", "text/event-stream;q=0.5, */*").prefers_events);
    ck_assert(!headers_of("Accept", "application/x-ndjson, text/event-stream").prefers_events);
}

TEST(an_unknown_encoding_is_found_anywhere_in_the_list)
{
    ck_assert(text_equals(headers_of("Content-Encoding", "gzip, zstd").unknown_encoding, "zstd"));
    ck_assert_int_eq(headers_of("Content-Encoding", "identity, x-gzip,").unknown_encoding.length,
                     0);
    ck_assert(headers_of("Transfer-Encoding", "gzip, chunked").framing_is_unclear);
}

TEST(the_bearer_token_is_taken_whole)
{
    const char *right[] = {"Bearer abab", "bearer   abab "};
    const char *wrong[] = {
        "",           "Bearer", "Bearer ", "Bearer ab", "Bearer abababab", "Bearer abaB",
        "Basic abab", "abab"};
    for (size_t i = 0; i < COUNT_OF(right); i++) {
        Headers headers = headers_of("Authorization", right[i]);
        ck_assert_msg(text_equals(headers_bearer_token(&headers), "abab"), "%s", right[i]);
    }
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        Headers headers = headers_of("Authorization", wrong[i]);
        ck_assert_msg(!text_equals(headers_bearer_token(&headers), "abab"), "%s", wrong[i]);
    }
}
