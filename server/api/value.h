/*
 * One value of a request, read the same way whether it came as JSON or as a query parameter.
 *
 * Reading a value consumes it. A wrong one is STATUS_INVALID, and the error names it and holds its
 * JSON Pointer.
 */
#pragma once

#include "server/base/json_scanner.h"

typedef enum { FROM_JSON, FROM_QUERY, FROM_BODY } ValueSource;

typedef struct Value Value;
struct Value {
    Job *job;
    ValueSource source;
    Scanner *scanner;  /* FROM_JSON: it stands just before the value. */
    Text text;         /* Otherwise: the parameter's value, or the whole body. */
    bool sent_as_form; /* FROM_BODY: as in Request. */
    /* Its place: the body has no parent, a member has a name, and an item has an index. */
    const Value *parent;
    const char *name;
    size_t index;
};

typedef Status ValueReader(Value *value, void *target);

Value value_member(const Value *parent, const char *name);
Value value_item(const Value *parent, size_t index);

/* Refusing */

/* The message starts with the value's name, and the format goes on from there: "must be even." */
PRINTF_LIKE(2) Status value_fail(const Value *value, const char *format, ...);
/* Consumes the value, and says: "`name` must be <expected>, not <the value>." */
Status value_fail_expecting(Value *value, const char *expected);
/* Points the job's latest failure at the value, and returns its status. */
Status value_blame(const Value *value);

/* Passes a status on. If it is the input's fault, it first points the failure at the value. */
static inline Status value_blame_if_refused(const Value *value, Status status)
{
    return status_blames_input(status) ? value_blame(value) : status;
}

/* Single values */

/* The value as it was written. A JSON string keeps its quotes. */
MUST_CHECK Status value_token(Value *value, Text *token);

/* Reads a JSON token such as 2, 2.0, 2e0 or "2" exactly. */
bool token_is_whole(Text token, Wide *whole);
/* Each reads the value's token as a number: exactly, or as the nearest double. */
bool value_is_whole(const Value *value, Text token, Wide *whole);
bool value_is_real(const Value *value, Text token, double *real);

MUST_CHECK Status value_integer(Value *value, int64_t least, int64_t most, int64_t *integer);
MUST_CHECK Status value_real(Value *value, double least, double most, double *real);

/* A short string. */
typedef struct {
    char bytes[256];
    size_t length;
} Word;

static inline Text word_text(const Word *word)
{
    return (Text){word->bytes, word->length};
}

/* Returns false if the token is not a JSON string, or is too long. */
bool word_from_token(Text token, Word *word);
MUST_CHECK Status value_word(Value *value, Word *word);

/*
 * Finds the index of one of `names`, which ends in NULL, in any letter case. A space stands for a
 * plus sign, since that is what a query makes of one.
 */
bool choice_find(Text given, const char *const names[], unsigned *choice);
/* Reads such a name. A problem lists the names, except those whose bits are set in `unlisted`. */
MUST_CHECK Status value_choice(Value *value, const char *const names[], unsigned unlisted,
                               unsigned *choice);

bool text_is_boolean(Text text, bool *truth);
/* A parameter without a value is true. */
MUST_CHECK Status value_boolean(Value *value, bool *truth);
/* `names` starts with "true" and "false", which may be spelt in any way that a boolean may. */
MUST_CHECK Status value_boolean_or_choice(Value *value, const char *const names[],
                                          unsigned *choice);

/* A string of any length. *text lies in the request or in `storage`, which the caller frees. */
MUST_CHECK Status value_text(Value *value, Buffer *storage, Text *text);

/* Lists and JSON */

/* Whether it came as JSON, or is a parameter that opens with a bracket or a brace. */
bool value_is_json(const Value *value);
/* Calls `read` with such a value as one that is FROM_JSON. */
MUST_CHECK Status value_as_json(Value *value, ValueReader *read, void *target);

/* Calls `read` for each item of a JSON array, or of a parameter that is a comma-separated list. */
MUST_CHECK Status value_each_item(Value *value, ValueReader *read, void *target);

/* Reading later */

/* A member of the request, put aside until the options that bear on it are known. */
typedef struct {
    Value value;
    Scanner scanner;
} KeptValue;

/* Notes where the value is, without consuming it. */
static inline KeptValue value_keep(const Value *value)
{
    return (KeptValue){*value, value->source == FROM_JSON ? *value->scanner : (Scanner){0}};
}

/* Moves past the value, from anywhere inside it. Its syntax may go unchecked until it is read. */
MUST_CHECK Status kept_value_skip(const KeptValue *kept, Value *value);
/* As elsewhere in a request, a syntax error is reported before a wrong value. */
MUST_CHECK Status kept_value_read(KeptValue *kept, ValueReader *read, void *target);
