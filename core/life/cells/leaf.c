#include "core/life/cells/leaf.h"

#include <inttypes.h>

/* In either format a row is one word, with its leftmost cell in the lowest bits. */
static unsigned bits_per_cell(LeafFormat format)
{
    return format == LEAF_BITS ? 1 : 8;
}

static uint32_t get_row(LeafFormat format, const Leaf *leaf, unsigned y)
{
    if (format == LEAF_BITS)
        return leaf->rows[y];
    uint32_t row = 0;
    memcpy(&row, leaf->states[y], sizeof row);
    return row;
}

static void set_row(LeafFormat format, Leaf *leaf, unsigned y, uint32_t row)
{
    if (format == LEAF_BITS)
        leaf->rows[y] = (uint16_t)row;
    else
        memcpy(leaf->states[y], &row, sizeof row);
}

Status leaf_refuse_two_states(Job *job, Point cell, uint8_t state, uint8_t other)
{
    return job_fail(job, STATUS_INVALID,
                    "The cell at (%" PRId64 ", %" PRId64 ") is given two states, %d and %d.",
                    cell.x, cell.y, MIN(state, other), MAX(state, other));
}

static Status check_states_agree(Job *job, const Leaf *leaf, Point corner, const Leaf *other)
{
    for (unsigned y = 0; y < BYTE_LEAF_SIDE; y++)
        for (unsigned x = 0; x < BYTE_LEAF_SIDE; x++) {
            uint8_t held = leaf->states[y][x], added = other->states[y][x];
            if (held && added && held != added)
                return leaf_refuse_two_states(job, (Point){corner.x + x, corner.y + y}, held,
                                              added);
        }
    return STATUS_OK;
}

Status leaf_merge(Job *job, LeafFormat format, Leaf *leaf, Point corner, const Leaf *other)
{
    if (format == LEAF_BYTES && !leaf_is_empty(leaf))
        TRY(check_states_agree(job, leaf, corner, other));
    Leaf both = *other;
    for (unsigned y = 0; y < BIT_LEAF_SIDE; y++)
        both.rows[y] |= leaf->rows[y];
    *leaf = both;
    return STATUS_OK;
}

unsigned leaf_population(LeafFormat format, const Leaf *leaf)
{
    if (format == LEAF_BITS) {
        uint64_t words[4];
        memcpy(words, leaf, sizeof words);
        return (unsigned)(count_bits(words[0]) + count_bits(words[1]) + count_bits(words[2]) +
                          count_bits(words[3]));
    }
    uint8_t states[sizeof leaf->states], count = 0;
    memcpy(states, leaf->states, sizeof states);
    for (size_t i = 0; i < sizeof states; i++)
        count += states[i] != 0;
    return count;
}

unsigned leaf_live_columns(LeafFormat format, const Leaf *leaf)
{
    unsigned columns = 0;
    for (unsigned y = 0; y < leaf_side(format); y++)
        columns |= leaf_live_row(format, leaf, y);
    return columns;
}

unsigned leaf_live_rows(LeafFormat format, const Leaf *leaf)
{
    unsigned rows = 0;
    for (unsigned y = 0; y < leaf_side(format); y++)
        rows |= (unsigned)(get_row(format, leaf, y) != 0) << y;
    return rows;
}

unsigned leaf_count_runs(LeafFormat format, const Leaf *leaf, unsigned *at_left_edge)
{
    unsigned runs = 0;
    *at_left_edge = 0;
    for (unsigned y = 0; y < leaf_side(format); y++) {
        unsigned live = leaf_live_row(format, leaf, y), continued = live << 1;
        for (unsigned x = 1; format == LEAF_BYTES && x < BYTE_LEAF_SIDE; x++)
            if (leaf->states[y][x] != leaf->states[y][x - 1])
                continued &= ~(1U << x);
        runs += (unsigned)__builtin_popcount(live & ~continued);
        *at_left_edge += live & 1;
    }
    return runs;
}

Leaf leaf_cropped(LeafFormat format, const Leaf *leaf, Rect part)
{
    unsigned bits = bits_per_cell(format);
    uint32_t mask = (uint32_t)(((UINT64_C(1) << part.width * bits) - 1) << part.x * bits);
    Leaf cropped = {{0}};
    for (unsigned y = (unsigned)part.y; y < part.y + part.height; y++)
        set_row(format, &cropped, y, get_row(format, leaf, y) & mask);
    return cropped;
}

Leaf leaf_turned(LeafFormat format, const Leaf *leaf, Orientation orientation)
{
    if (orientation.xx == 1 && orientation.yy == 1)
        return *leaf;
    unsigned side = leaf_side(format);
    Leaf turned = {{0}};
    for (unsigned y = 0; y < side; y++)
        for (unsigned live = leaf_live_row(format, leaf, y); live; live &= live - 1) {
            unsigned x = (unsigned)__builtin_ctz(live);
            Point to = orient_in_square(orientation, side - 1, (Point){x, y});
            leaf_set(format, &turned, (unsigned)to.x, (unsigned)to.y,
                     leaf_state(format, leaf, x, y));
        }
    return turned;
}

Leaf leaf_across(LeafFormat format, const Leaf four[QUADRANTS], unsigned x, unsigned y)
{
    unsigned side = leaf_side(format), bits = bits_per_cell(format);
    Leaf leaf = {{0}};
    for (unsigned row = y; row < y + side; row++) {
        const Leaf *pair = &four[row < side ? NW : SW];
        uint64_t west = get_row(format, &pair[0], row % side);
        uint64_t east = get_row(format, &pair[1], row % side);
        set_row(format, &leaf, row - y, (uint32_t)((west | east << side * bits) >> x * bits));
    }
    return leaf;
}

/* The usual case, which is a copy of four words. */
static bool is_whole_leaf_of_bytes(LeafFormat format, Rect part)
{
    return format == LEAF_BYTES && part.width == BYTE_LEAF_SIDE && part.height == BYTE_LEAF_SIDE;
}

Leaf leaf_from_bytes(LeafFormat format, Rect part, const uint8_t *bytes, size_t stride)
{
    Leaf leaf = {{0}};
    if (is_whole_leaf_of_bytes(format, part)) {
        for (unsigned y = 0; y < BYTE_LEAF_SIDE; y++)
            memcpy(leaf.states[y], bytes + y * stride, BYTE_LEAF_SIDE);
        return leaf;
    }
    for (unsigned y = 0; y < part.height; y++)
        for (unsigned x = 0; x < part.width; x++)
            leaf_set(format, &leaf, (unsigned)part.x + x, (unsigned)part.y + y,
                     bytes[y * stride + x]);
    return leaf;
}

void leaf_to_bytes(LeafFormat format, const Leaf *leaf, Rect part, uint8_t *bytes, size_t stride)
{
    if (is_whole_leaf_of_bytes(format, part)) {
        for (unsigned y = 0; y < BYTE_LEAF_SIDE; y++)
            memcpy(bytes + y * stride, leaf->states[y], BYTE_LEAF_SIDE);
        return;
    }
    for (unsigned y = 0; y < part.height; y++)
        for (unsigned x = 0; x < part.width; x++)
            bytes[y * stride + x] =
                leaf_state(format, leaf, (unsigned)part.x + x, (unsigned)part.y + y);
}
