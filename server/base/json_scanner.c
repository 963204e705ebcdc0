#include "server/base/json_scanner.h"

#include "core/format/utf16.h"

#include <string.h>

enum {
    DEPTH_MAX = 2048, /* As in jansson. */
    BYTES_A_POLL = 1 << 16,
    SPACE_BLOCK = 128,
};

Scanner scanner_open(Job *job, Text document)
{
    return (Scanner){job, document, document.bytes};
}

static Status fail(const Scanner *scanner, const char *complaint)
{
    return job_fail_at(scanner->job, STATUS_MALFORMED,
                       text_position(scanner->document, scanner->cursor), "%s", complaint);
}

static Status fail_expecting(const Scanner *scanner, const char *expected)
{
    Position at = text_position(scanner->document, scanner->cursor);
    Text found = scanner_rest(scanner);
    if (found.length == 0)
        return job_fail_at(scanner->job, STATUS_MALFORMED, at,
                           "the JSON ends where it needs %s. Was it cut short?", expected);
    found.length = MIN(found.length, 16U);
    return job_fail_at(scanner->job, STATUS_MALFORMED, at, "the JSON needs %s here, not %s.",
                       expected, text_quote(found).string);
}

/* It adds the comparisons, because gcc does not vectorise them when they are joined by `||`. */
static uint8_t is_json_space(char c)
{
    return (uint8_t)((c == ' ') + (c == '\n') + (c == '\r') + (c == '\t'));
}

/* Peeking cannot poll, so long white space must be quick: these blocks compile to vector code. */
__attribute__((noinline)) static const char *skip_space_blocks(const char *p, const char *end)
{
    for (; end - p >= SPACE_BLOCK; p += SPACE_BLOCK) {
        uint8_t spaces = 0;
        for (size_t i = 0; i < SPACE_BLOCK; i++)
            spaces += is_json_space(p[i]);
        if (spaces < SPACE_BLOCK)
            break;
    }
    return p;
}

char scanner_peek(Scanner *scanner)
{
    const char *p = scanner->cursor, *end = text_end(scanner->document);
    while (p < end && is_json_space(*p))
        if (++p - scanner->cursor == SPACE_BLOCK)
            p = skip_space_blocks(p, end);
    scanner->job->work_since_poll += (uint64_t)(p - scanner->cursor);
    scanner->cursor = p;
    return (char)(p < end ? *p : '\0');
}

static bool take(Scanner *scanner, char byte)
{
    bool found = scanner_peek(scanner) == byte;
    scanner->cursor += found;
    return found;
}

Container scanner_enter(Scanner *scanner)
{
    char opener = scanner_peek(scanner);
    scanner->cursor++;
    return (Container){.closer = opener == '[' ? ']' : '}'};
}

Status scanner_next(Scanner *scanner, Container *container, bool *more)
{
    *more = !take(scanner, container->closer);
    if (!*more)
        return STATUS_OK;
    if (container->count++ > 0) {
        if (!take(scanner, ','))
            return fail_expecting(scanner, container->closer == ']' ? "',' or ']'" : "',' or '}'");
        if (scanner_peek(scanner) == container->closer)
            return fail(scanner,
                        "JSON allows no trailing comma. Remove the one before this bracket.");
    }
    return job_poll(scanner->job, 20);
}

/* Takes \uXXXX. Returns 0, which no string may hold, for anything else. */
static uint32_t take_code_unit(Text *text)
{
    if (!text_take_prefix(text, "\\u") || text->length < 4)
        return 0;
    uint32_t unit = 0;
    for (size_t i = 0; i < 4; i++) {
        int digit = hex_digit_value(text->bytes[i]);
        if (digit < 0)
            return 0;
        unit = unit * 16 + (uint32_t)digit;
    }
    *text = text_between(text->bytes + 4, text_end(*text));
    return unit;
}

/* Returns the character that the escape at the cursor stands for, or 0 if it is broken. */
static uint32_t take_escape(Scanner *scanner)
{
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    Text text = scanner_rest(scanner);
    const char *letter =
        text.length > 1 ? memchr(letters, text.bytes[1], sizeof letters - 1) : NULL;
    if (letter) {
        scanner->cursor += 2;
        return (uint32_t)meanings[letter - letters];
    }
    uint32_t code = take_code_unit(&text);
    if (utf16_is_high_surrogate(code)) {
        uint32_t low = take_code_unit(&text);
        code = utf16_is_low_surrogate(low) ? utf16_join(code, low) : 0;
    } else if (utf16_is_low_surrogate(code)) {
        code = 0;
    }
    if (code)
        scanner->cursor = text.bytes;
    return code;
}

/* Takes characters that stand for themselves. */
static Text take_plain(Scanner *scanner)
{
    const char *start = scanner->cursor, *end = text_end(scanner->document), *p = start;
    while (p < end && p - start < BYTES_A_POLL && (uint8_t)*p >= ' ' && *p != '"' && *p != '\\') {
        size_t length = (uint8_t)*p < 0x80 ? 1 : text_character_length(text_between(p, end));
        if (length == 0)
            break;
        p += length;
    }
    scanner->cursor = p;
    return text_between(start, p);
}

static Status take_string_piece(Scanner *scanner, Buffer *out)
{
    Job *job = scanner->job;
    Text plain = take_plain(scanner);
    TRY(job_poll(job, 20 + plain.length));
    if (plain.length)
        return out ? buffer_append(job, out, plain.bytes, plain.length) : STATUS_OK;
    if (scanner_rest(scanner).length == 0)
        return fail_expecting(scanner, "a closing quote");
    if ((uint8_t)*scanner->cursor < ' ')
        return fail(scanner, "a JSON string cannot hold a line end or another control character "
                             "as it is. Write it as an escape, such as \\n.");
    if (*scanner->cursor != '\\')
        return fail(scanner, "this byte is not valid UTF-8.");
    uint32_t code = take_escape(scanner);
    if (!code)
        return fail(scanner, "this escape is unknown, half of a surrogate pair, or NUL.");
    return out ? utf8_append(job, out, code) : STATUS_OK;
}

Status scanner_string(Scanner *scanner, Buffer *out)
{
    if (!take(scanner, '"'))
        return fail_expecting(scanner, "a string in double quotes");
    while (scanner_rest(scanner).length == 0 || *scanner->cursor != '"')
        TRY(take_string_piece(scanner, out));
    scanner->cursor++;
    return STATUS_OK;
}

Status scanner_name(Scanner *scanner, Text *token)
{
    if (scanner_peek(scanner) != '"')
        return fail_expecting(scanner, "a member's name in double quotes");
    const char *start = scanner->cursor;
    TRY(scanner_string(scanner, NULL));
    *token = text_between(start, scanner->cursor);
    return take(scanner, ':') ? STATUS_OK : fail_expecting(scanner, "':'");
}

static bool take_one_of(Text *text, char first, char second)
{
    bool found = text->length && (text->bytes[0] == first || text->bytes[0] == second);
    *text = (Text){text->bytes + found, text->length - found};
    return found;
}

static bool take_number(Text *text)
{
    take_one_of(text, '-', '-');
    Text integer = text_take_digits(text);
    if (integer.length == 0 || (integer.length > 1 && integer.bytes[0] == '0'))
        return false;
    if (take_one_of(text, '.', '.') && text_take_digits(text).length == 0)
        return false;
    if (!take_one_of(text, 'e', 'E'))
        return true;
    take_one_of(text, '+', '-');
    return text_take_digits(text).length > 0;
}

bool scanner_is_number(Text text)
{
    return take_number(&text) && text.length == 0;
}

static Status take_scalar(Scanner *scanner)
{
    char first = scanner_peek(scanner);
    if (first == '"')
        return scanner_string(scanner, NULL);
    Text text = scanner_rest(scanner);
    bool numeric = first == '-' || is_digit(first);
    bool found = numeric ? take_number(&text)
                         : text_take_prefix(&text, "true") || text_take_prefix(&text, "false") ||
                               text_take_prefix(&text, "null");
    if (!found)
        return fail_expecting(scanner, numeric ? "a well-formed number" : "a value");
    uint64_t length = (uint64_t)(text.bytes - scanner->cursor);
    scanner->cursor = text.bytes;
    return job_poll(scanner->job, length);
}

static bool at_container(Scanner *scanner)
{
    char next = scanner_peek(scanner);
    return next == '[' || next == '{';
}

/* Takes the container at the cursor. A stack of closing brackets stands in for recursion. */
static Status take_nested(Scanner *scanner)
{
    char closers[DEPTH_MAX];
    size_t depth = 0;
    Container inner = scanner_enter(scanner);
    for (;;) {
        bool more = false;
        Text name;
        TRY(scanner_next(scanner, &inner, &more));
        if (!more && depth == 0)
            return STATUS_OK;
        if (!more) {
            inner = (Container){closers[--depth], 1};
            continue;
        }
        if (inner.closer == '}')
            TRY(scanner_name(scanner, &name));
        if (depth + 1 == DEPTH_MAX)
            return fail(scanner, "the JSON is nested too deeply.");
        if (at_container(scanner)) {
            closers[depth++] = inner.closer;
            inner = scanner_enter(scanner);
        } else {
            TRY(take_scalar(scanner));
        }
    }
}

Status scanner_value(Scanner *scanner, Text *token)
{
    bool nested = at_container(scanner);
    const char *start = scanner->cursor;
    TRY(nested ? take_nested(scanner) : take_scalar(scanner));
    *token = text_between(start, scanner->cursor);
    return STATUS_OK;
}

bool scanner_at_end(Scanner *scanner)
{
    scanner_peek(scanner);
    return scanner_rest(scanner).length == 0;
}

Status scanner_finish(Scanner *scanner)
{
    return scanner_at_end(scanner) ? STATUS_OK : fail_expecting(scanner, "to end");
}

Status scanner_check(Job *job, Text document)
{
    Scanner scanner = scanner_open(job, document);
    Text token;
    TRY(scanner_value(&scanner, &token));
    return scanner_finish(&scanner);
}

Status scanner_put_syntax_first(const Scanner *scanner, Status status)
{
    if (status == STATUS_INVALID || status == STATUS_AMBIGUOUS || status == STATUS_UNSUPPORTED)
        TRY(scanner_check(scanner->job, scanner->document));
    return status;
}
