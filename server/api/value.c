#include "server/api/value.h"

#include "core/base/real.h"
#include "server/api/hint.h"

#include <inttypes.h>
#include <jansson.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    NUMBER_LENGTH_MAX = 1 << 16, /* A number is read without a poll, so it must be short. */
    BYTES_A_POLL = 1 << 18,
};

Value value_member(const Value *parent, const char *name)
{
    Value member = *parent;
    member.parent = parent;
    member.name = name;
    return member;
}

Value value_item(const Value *parent, size_t index)
{
    Value item = value_member(parent, NULL);
    item.index = index;
    return item;
}

/* Refusing */

/* A value's place as a message and as a JSON Pointer spell it: sources[2].row and /sources/2/row.
 */
typedef struct {
    char label[96], pointer[96];
} Path;

static Path path_of(const Value *value)
{
    if (!value->parent)
        return (Path){0};
    Path path = path_of(value->parent);
    size_t label = strlen(path.label), pointer = strlen(path.pointer);
    if (value->name) {
        snprintf(path.label + label, sizeof path.label - label, label ? ".%s" : "%s", value->name);
        snprintf(path.pointer + pointer, sizeof path.pointer - pointer, "/%s", value->name);
    } else {
        snprintf(path.label + label, sizeof path.label - label, "[%zu]", value->index);
        snprintf(path.pointer + pointer, sizeof path.pointer - pointer, "/%zu", value->index);
    }
    return path;
}

Status value_blame(const Value *value)
{
    return job_point_at(value->job, "%s", path_of(value).pointer);
}

Status value_fail(const Value *value, const char *format, ...)
{
    char complaint[sizeof value->job->error.detail];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(complaint, sizeof complaint, format, arguments);
    va_end(arguments);
    if (value->parent)
        job_fail(value->job, STATUS_INVALID, "`%s` %s", path_of(value).label, complaint);
    else
        job_fail(value->job, STATUS_INVALID, "The request %s", complaint);
    value_blame(value);
    return STATUS_INVALID;
}

Status value_token(Value *value, Text *token)
{
    if (value->source == FROM_JSON)
        return scanner_value(value->scanner, token);
    *token = value->text;
    return STATUS_OK;
}

Status value_fail_expecting(Value *value, const char *expected)
{
    Text token;
    TRY(value_token(value, &token));
    return value_fail(value, "must be %s, not %s.", expected, text_quote(token).string);
}

/* Single values */

static bool is_plain_ascii(Text text)
{
    for (size_t i = 0; i < text.length; i++)
        if (text.bytes[i] < ' ' || text.bytes[i] > '~' || text.bytes[i] == '\\' ||
            text.bytes[i] == '"')
            return false;
    return true;
}

static bool word_from_text(Text text, Word *word)
{
    if (text.length > sizeof word->bytes)
        return false;
    word->length = text.length;
    if (text.length)
        memcpy(word->bytes, text.bytes, text.length);
    return true;
}

bool word_from_token(Text token, Word *word)
{
    enum { ESCAPE_LENGTH = sizeof "\\u0000" - 1 };
    if (!text_starts_with(token, "\"") || token.length > ESCAPE_LENGTH * sizeof word->bytes)
        return false;
    /* Most strings are members' names without escapes, and those need no call to jansson. */
    Text inside = {token.bytes + 1, token.length - MIN(token.length, (size_t)2)};
    if (inside.length && text_end(token)[-1] == '"' && is_plain_ascii(inside))
        return word_from_text(inside, word);
    json_t *string = json_loadb(token.bytes, token.length, JSON_DECODE_ANY, NULL);
    word->length = json_string_length(string);
    bool fits = string && word->length <= sizeof word->bytes;
    if (fits)
        memcpy(word->bytes, json_string_value(string), word->length);
    json_decref(string);
    return fits;
}

bool token_is_whole(Text token, Wide *whole)
{
    Word word;
    if (token.length > NUMBER_LENGTH_MAX)
        return false;
    if (text_starts_with(token, "\"")) {
        token = text_between(token.bytes + 1, text_end(token) - 1);
        bool escaped = memchr(token.bytes, '\\', token.length);
        if (escaped && word_from_token((Text){token.bytes - 1, token.length + 2}, &word))
            token = word_text(&word);
    }
    /* Only JSON's syntax is taken, so that a row of digits such as "01" is not read as one cell. */
    return scanner_is_number(token) && number_read(token, whole) == NUMBER_WHOLE;
}

static bool word_from_numeric_parameter(Text text, Word *word)
{
    if (!word_from_text(text_trim(text), word))
        return false;
    /* In a query, the plus of 1e+9 arrives as a space. */
    char *space = memchr(word->bytes, ' ', word->length);
    if (space)
        *space = '+';
    return true;
}

static bool parameter_is_whole(Text text, Wide *whole)
{
    Word word;
    return word_from_numeric_parameter(text, &word) &&
           number_read(word_text(&word), whole) == NUMBER_WHOLE;
}

bool value_is_whole(const Value *value, Text token, Wide *whole)
{
    return value->source == FROM_JSON ? token_is_whole(token, whole)
                                      : parameter_is_whole(token, whole);
}

Status value_integer(Value *value, int64_t least, int64_t most, int64_t *integer)
{
    Text token;
    Wide whole = 0;
    TRY(value_token(value, &token));
    if (!value_is_whole(value, token, &whole) || whole < least || whole > most)
        return value_fail(value, "must be a whole number from %" PRId64 " to %" PRId64 ", not %s.",
                          least, most, text_quote(token).string);
    *integer = (int64_t)whole;
    return STATUS_OK;
}

bool value_is_real(const Value *value, Text token, double *real)
{
    Word word;
    bool is_word = value->source == FROM_JSON ? word_from_token(token, &word)
                                              : word_from_numeric_parameter(token, &word);
    return real_read(is_word ? word_text(&word) : token, real);
}

Status value_real(Value *value, double least, double most, double *real)
{
    Text token;
    TRY(value_token(value, &token));
    if (!value_is_real(value, token, real) || *real < least || *real > most)
        return value_fail(value, "must be a number from %g to %g, not %s.", least, most,
                          text_quote(token).string);
    return STATUS_OK;
}

Status value_word(Value *value, Word *word)
{
    Text token;
    TRY(value_token(value, &token));
    if (value->source == FROM_JSON ? word_from_token(token, word) : word_from_text(token, word))
        return STATUS_OK;
    return value_fail(value, "must be a string of at most %zu bytes, not %s.", sizeof word->bytes,
                      text_quote(token).string);
}

bool choice_find(Text given, const char *const names[], unsigned *choice)
{
    for (*choice = 0; names[*choice]; ++*choice) {
        Text name = text_of(names[*choice]);
        bool is_same = name.length == given.length;
        for (size_t i = 0; i < name.length && is_same; i++)
            is_same =
                to_lower(name.bytes[i]) == (given.bytes[i] == ' ' ? '+' : to_lower(given.bytes[i]));
        if (is_same)
            return true;
    }
    return false;
}

Status value_choice(Value *value, const char *const names[], unsigned unlisted, unsigned *choice)
{
    const char *listed[CHAR_BIT * sizeof unlisted + 1] = {0};
    for (size_t i = 0, count = 0; names[i] && i + 1 < COUNT_OF(listed); i++)
        if (!(unlisted >> i & 1))
            listed[count++] = names[i];
    if (value->source == FROM_JSON && scanner_peek(value->scanner) != '"')
        return value_fail_expecting(value, hint_list(listed).string);
    Word word = {0};
    TRY(value_word(value, &word));
    if (choice_find(word_text(&word), names, choice))
        return STATUS_OK;
    return value_fail(value, "must be %s, not %s.%s", hint_list(listed).string,
                      text_quote(word_text(&word)).string,
                      hint_suggest(hint_nearest(word_text(&word), listed)).string);
}

bool text_is_boolean(Text text, bool *truth)
{
    /* False and true alternate. A ticked checkbox sends "on". */
    static const char *const spellings[] = {"false", "true", "0", "1", "off", "on", "no", "yes"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        *truth = i % 2;
        if (text_equals_any_case(text, spellings[i]))
            return true;
    }
    return false;
}

/* The text of a JSON string, or else the token itself. */
static Text unquoted(const Value *value, Text token, Word *word)
{
    return value->source == FROM_JSON && word_from_token(token, word) ? word_text(word) : token;
}

Status value_boolean(Value *value, bool *truth)
{
    Text token;
    Word word;
    TRY(value_token(value, &token));
    *truth = true;
    if (token.length == 0 || text_is_boolean(unquoted(value, token, &word), truth))
        return STATUS_OK;
    return value_fail(value, "must be true or false, not %s.", text_quote(token).string);
}

Status value_boolean_or_choice(Value *value, const char *const names[], unsigned *choice)
{
    Text token;
    Word word;
    TRY(value_token(value, &token));
    Text text = unquoted(value, token, &word);
    bool truth = true;
    if (token.length == 0 || text_is_boolean(text, &truth)) {
        *choice = !truth;
        return STATUS_OK;
    }
    for (*choice = 0; names[*choice]; ++*choice)
        if (text_equals_any_case(text, names[*choice]))
            return STATUS_OK;
    return value_fail(value, "must be %s, not %s.", hint_list(names).string,
                      text_quote(token).string);
}

Status value_text(Value *value, Buffer *storage, Text *text)
{
    *text = value->text;
    if (value->source != FROM_JSON)
        return STATUS_OK;
    if (scanner_peek(value->scanner) != '"')
        return value_fail_expecting(value, "a string");
    TRY(scanner_string(value->scanner, storage));
    *text = buffer_text(storage);
    return STATUS_OK;
}

/* Lists and JSON */

static Status each_parameter_item(Value *value, ValueReader *read, void *target)
{
    Text rest = value->text, field;
    for (size_t i = 0; value->text.length && text_take_field(&rest, ',', &field); i++) {
        Value item = value_item(value, i);
        item.text = text_trim(field);
        TRY(read(&item, target));
    }
    return STATUS_OK;
}

bool value_is_json(const Value *value)
{
    if (value->source == FROM_JSON)
        return true;
    Text text = text_trim(value->text);
    return text_starts_with(text, "[") || text_starts_with(text, "{");
}

Status value_as_json(Value *value, ValueReader *read, void *target)
{
    if (value->source == FROM_JSON)
        return read(value, target);
    Scanner scanner = scanner_open(value->job, value->text);
    Value json = *value;
    json.source = FROM_JSON;
    json.scanner = &scanner;
    Status status = read(&json, target);
    if (status == STATUS_OK)
        status = scanner_finish(&scanner);
    status = scanner_put_syntax_first(&scanner, status);
    return status == STATUS_MALFORMED && !value->job->error.pointer[0] ? value_blame(value)
                                                                       : status;
}

typedef struct {
    ValueReader *read;
    void *target;
} ItemReader;

static Status each_array_item(Value *value, void *context)
{
    const ItemReader *reader = context;
    if (scanner_peek(value->scanner) != '[')
        return value_fail_expecting(value, "an array");
    Container array = scanner_enter(value->scanner);
    for (;;) {
        bool more = false;
        TRY(scanner_next(value->scanner, &array, &more));
        if (!more)
            return STATUS_OK;
        Value item = value_item(value, array.count - 1);
        TRY(reader->read(&item, reader->target));
        TRY(job_poll(value->job, 100));
    }
}

Status value_each_item(Value *value, ValueReader *read, void *target)
{
    return value_is_json(value) ? value_as_json(value, each_array_item, &(ItemReader){read, target})
                                : each_parameter_item(value, read, target);
}

/* Reading later */

/* Finds the end of an array by its brackets alone, and gives up if it holds a string. */
static Status skip_numbers(Scanner *scanner, bool *is_skipped)
{
    size_t depth = 0;
    for (Text rest = scanner_rest(scanner); rest.length && !*is_skipped;) {
        Text piece = {rest.bytes, MIN(rest.length, (size_t)BYTES_A_POLL)};
        const char *closer = memchr(piece.bytes, ']', piece.length);
        piece = closer ? text_between(piece.bytes, closer + 1) : piece;
        if (memchr(piece.bytes, '"', piece.length))
            break;
        for (const char *p = piece.bytes; (p = memchr(p, '[', (size_t)(text_end(piece) - p))); p++)
            depth++;
        rest = text_between(text_end(piece), text_end(rest));
        *is_skipped = closer && --depth == 0;
        if (*is_skipped)
            scanner->cursor = rest.bytes;
        TRY(job_poll(scanner->job, 30 + piece.length));
    }
    return STATUS_OK;
}

Status kept_value_skip(const KeptValue *kept, Value *value)
{
    if (value->source != FROM_JSON)
        return STATUS_OK;
    Text token;
    bool is_skipped = false;
    *value->scanner = kept->scanner;
    if (scanner_peek(value->scanner) == '[')
        TRY(skip_numbers(value->scanner, &is_skipped));
    return is_skipped ? STATUS_OK : scanner_value(value->scanner, &token);
}

Status kept_value_read(KeptValue *kept, ValueReader *read, void *target)
{
    /* The parent that the value was kept with is gone. It was the request, which has no name. */
    static const Value request = {0};
    Value value = kept->value;
    Scanner scanner = kept->scanner;
    value.parent = value.parent ? &request : NULL;
    value.scanner = &scanner;
    Status status = read(&value, target);
    return value.source == FROM_JSON ? scanner_put_syntax_first(&scanner, status) : status;
}
