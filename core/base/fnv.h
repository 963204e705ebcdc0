/* The FNV-1a hash. It is for short texts, where an attacker gains nothing by a collision. */
#pragma once

#include "core/base/text.h"

#define FNV_START UINT64_C(0xCBF29CE484222325)

static inline uint64_t fnv_add(uint64_t hash, Text text)
{
    for (size_t i = 0; i < text.length; i++)
        hash = (hash ^ (uint8_t)text.bytes[i]) * 0x100000001B3;
    return hash;
}
