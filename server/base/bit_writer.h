/* Writes bits in deflate's order: each byte fills from its lowest bit. */
#pragma once

#include <endian.h>
#include <stdint.h>
#include <string.h>

/* A code word with its extra bits. The lowest bit goes first. */
typedef struct {
    uint32_t value, count;
} Bits;

typedef struct {
    char *out;
    uint64_t pending;
    uint32_t count; /* Below 8 after a flush. */
} BitWriter;

static inline Bits bits_join(Bits first, Bits second)
{
    return (Bits){first.value | second.value << first.count, first.count + second.count};
}

/* At most 56 bits may be added between two flushes. */
static inline void bit_writer_add(BitWriter *writer, Bits bits)
{
    writer->pending |= (uint64_t)bits.value << writer->count;
    writer->count += bits.count;
}

/* Moves past the whole bytes. It always stores eight, the last partial one among them. */
static inline void bit_writer_flush(BitWriter *writer)
{
    uint64_t word = htole64(writer->pending);
    memcpy(writer->out, &word, sizeof word);
    writer->out += writer->count / 8;
    writer->pending >>= writer->count & ~7U;
    writer->count %= 8;
}

static inline void bit_writer_put(BitWriter *writer, Bits bits)
{
    bit_writer_add(writer, bits);
    bit_writer_flush(writer);
}
