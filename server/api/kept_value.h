/* A member of the request, put aside until the later ones that bear on it are known. */
#pragma once

#include "server/api/value.h"

typedef struct {
    Value value;
    Scanner scanner;
} KeptValue;

/* Notes where the value is, and stays before it. */
static inline KeptValue value_keep(const Value *value)
{
    return (KeptValue){*value, value->source == FROM_JSON ? *value->scanner : (Scanner){0}};
}

/* Moves past the value, from anywhere inside it. Its syntax may go unchecked until it is read. */
MUST_CHECK Status kept_value_skip(const KeptValue *kept, Value *value);

/* Reads it at last. As elsewhere in a request, a syntax error wins over a wrong value. */
MUST_CHECK Status kept_value_read(KeptValue *kept, ValueReader *read, void *target);
