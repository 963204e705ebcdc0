#include "core/base/text.h"
#include "tests/support/test.h"

#include <string.h>

TEST(lines_end_in_any_of_three_ways)
{
    Text rest = text_of("a\r\nb\r\rc\n\nd"), line;
    const char *expected[] = {"a", "b", "", "c", "", "d"};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        ck_assert(text_take_line(&rest, &line) && text_equals(line, expected[i]));
    ck_assert(!text_take_line(&rest, &line));
}

TEST(a_trailing_separator_leaves_an_empty_field)
{
    Text rest = text_of("a,"), field;
    ck_assert(text_take_field(&rest, ',', &field) && text_equals(field, "a"));
    ck_assert(text_take_field(&rest, ',', &field) && text_equals(field, ""));
    ck_assert(!text_take_field(&rest, ',', &field));
}

TEST(columns_count_characters_and_crlf_is_one_line_end)
{
    Text text = text_of("a\r\nb\r\xC3\xA9!");
    Position position = text_position(text, strchr(text.bytes, '!'));
    ck_assert_uint_eq(position.line, 3);
    ck_assert_uint_eq(position.column, 2);
}

static const struct {
    const char *text, *quoted;
} quotes[] = {
    {"", "''"},
    {"caf\xC3\xA9", "'caf\xC3\xA9'"},
    {"a\r\n\x1B[0m", "'a\\x0D\\x0A\\x1B[0m'"},
    {"\xE9\xC0\x80\xED\xA0\x80", "'\\xE9\\xC0\\x80\\xED\\xA0\\x80'"},
    {"\xC2\x9B", "'\\xC2\\x9B'"},
};

TEST_EACH(quoted_text_is_plain_utf8, COUNT_OF(quotes))
{
    Quoted quoted = text_quote(text_of(quotes[_i].text));
    ck_assert_str_eq(quoted.string, quotes[_i].quoted);
}

TEST_EACH(long_text_is_cut_between_characters, 4)
{
    char text[200];
    memset(text, 'a', sizeof text);
    for (size_t i = (size_t)_i; i + 4 <= sizeof text; i += 4)
        memcpy(text + i, (char[]){'\xF0', '\x9F', '\x8D', '\x8A'}, 4);
    Quoted quoted = text_quote((Text){text, sizeof text});
    ck_assert_str_eq(quoted.string + strlen(quoted.string) - 5, "\x8A...'");
}

TEST(positions_hold_across_long_texts)
{
    static char bytes[3000];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (char)(i < 2100 ? "\r\r\n"[i % 3] : 'a');
    Text text = {bytes, sizeof bytes};
    Position last = text_position(text, text_end(text));
    ck_assert_uint_eq(last.line, 1401);
    ck_assert_uint_eq(last.column, 901);
    ck_assert_uint_eq(text_position(text, bytes + 2).line, 2);
}
