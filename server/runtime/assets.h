/* The files built into the binary. server/embed.sh writes the table. */
#pragma once

#include "core/base/text.h"

typedef struct {
    const char *name; /* Without its folder. NULL ends the table. */
    const char *content_type;
    Text content, gzipped;
} Asset;

extern const Asset assets[];
