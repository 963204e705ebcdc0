/* The X-Request-Id: the client's own if it is plain enough for a log and a header, else a new one.
 */
#pragma once

#include "core/base/text.h"

typedef struct {
    char string[129];
} RequestId;

void request_id_choose(RequestId *id, Text offered);
