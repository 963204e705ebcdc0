/* A total that threads share, and that never passes a limit. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

/* Returns false, and adds nothing, if the sum would pass the limit. */
static inline bool add_within(atomic_size_t *total, size_t more, size_t limit)
{
    size_t now = *total;
    while (more <= limit && now <= limit - more)
        if (atomic_compare_exchange_weak(total, &now, now + more))
            return true;
    return false;
}
