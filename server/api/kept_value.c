#include "server/api/kept_value.h"

enum { BYTES_A_POLL = 1 << 18 };

/* Finds the end of an array by its brackets alone, which works if it holds no string. */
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
    static const Value request = {0};
    Value value = kept->value;
    Scanner scanner = kept->scanner;
    value.parent = value.parent ? &request : NULL;
    value.scanner = &scanner;
    Status status = read(&value, target);
    return value.source == FROM_JSON ? scanner_put_syntax_first(&scanner, status) : status;
}
