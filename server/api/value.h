/*
 * One value of a request, read the same way whether it came as JSON or as a query parameter.
 * Each reader takes the value once. A wrong one is STATUS_INVALID, with its name and its pointer.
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
    bool sent_as_form; /* FROM_BODY */
    /* Its place: the body has no parent, a member has a name, and an item an index. */
    const Value *parent;
    const char *name;
    size_t index;
};

Value value_member(const Value *parent, const char *name);
Value value_item(const Value *parent, size_t index);

/* Refuses the value. The format follows its name: "must be even." */
PRINTF_LIKE(2) Status value_fail(const Value *value, const char *format, ...);
/* Takes the value and refuses it: "`name` must be <expected>, not <the value>." */
Status value_fail_expecting(Value *value, const char *expected);
/* Points the job's latest failure at the value, and returns its status. */
Status value_blame(const Value *value);

/* The value as written; of a JSON string, with its quotes. */
MUST_CHECK Status value_token(Value *value, Text *token);

/* Reads a JSON token such as 2, 2.0, 2e0 or "2" exactly. */
bool token_is_whole(Text token, Wide *whole);

/* Reads what value_token() gave, as JSON or as a query spells numbers. */
bool value_is_whole(const Value *value, Text token, Wide *whole);

MUST_CHECK Status value_integer(Value *value, int64_t least, int64_t most, int64_t *integer);

/* Reads what value_token() gave as the nearest double. */
bool value_is_real(const Value *value, Text token, double *real);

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

/* Fails if the token is no JSON string, or too long a one. */
bool word_from_token(Text token, Word *word);
MUST_CHECK Status value_word(Value *value, Word *word);

/* One of `names`, which ends in NULL, in any letter case. Gives its index. */
MUST_CHECK Status value_choice(Value *value, const char *const names[], int *choice);
/* The same, but a problem lists only the names whose bits are set in `offered`. */
MUST_CHECK Status value_choice_offering(Value *value, const char *const names[], unsigned offered,
                                        int *choice);

bool text_is_boolean(Text text, bool *truth);
/* A parameter without a value is true. */
MUST_CHECK Status value_boolean(Value *value, bool *truth);

/* A string of any length. *text lies in the request or in `storage`, which the caller frees. */
MUST_CHECK Status value_text(Value *value, Buffer *storage, Text *text);

typedef Status ValueReader(Value *value, void *target);

/* Whether it is JSON, as a parameter that opens with a bracket or a brace is too. */
bool value_is_json(const Value *value);
/* Hands such a value to a reader of JSON. */
MUST_CHECK Status value_as_json(Value *value, ValueReader *read, void *target);

/* A JSON array, or a parameter's comma-separated items. */
MUST_CHECK Status value_each_item(Value *value, ValueReader *read, void *target);
