/*
 * Hensel's notation splits each count of neighbours into shapes: the arrangements that differ by
 * more than a turn or a mirror. A letter names each. So a rule is two sets of shapes, one for birth
 * and one for survival, and an outer-totalistic rule is one that takes every count whole.
 */
#include "core/format/rule/rule_notation.h"

#include <stdio.h>
#include <string.h>

/* The neighbours as a ring, clockwise, so that a quarter turn is a rotation by two bits. */
enum { N = 1, NE = 2, E = 4, SE = 8, S = 16, SW = 32, W = 64, NW = 128, RING = 8, SHAPES_MAX = 13 };

static const unsigned ring_to_table[RING] = {NEIGHBOR_N, NEIGHBOR_NE, NEIGHBOR_E, NEIGHBOR_SE,
                                             NEIGHBOR_S, NEIGHBOR_SW, NEIGHBOR_W, NEIGHBOR_NW};

/* One arrangement for each letter. Those of 5 to 8 neighbours are the complements of 3 to 0. */
static const struct {
    const char *letters;
    uint8_t rings[SHAPES_MAX];
} shapes[] = {
    {"", {0}},
    {"ce", {NE, N}},
    {"aceikn", {N | NE, NW | NE, N | E, N | S, N | SE, NW | SE}},
    {"aceijknqry",
     {N | NE | E, NW | NE | SE, W | N | E, NW | N | NE, W | N | NE, N | E | SW, N | NE | SE,
      N | NE | SW, N | NE | S, NW | NE | S}},
    {"aceijknqrtwyz",
     {N | NE | E | SE, NW | NE | SE | SW, N | E | S | W, W | NW | NE | E, W | N | NE | S,
      W | N | NE | SE, NW | N | NE | SE, N | NE | E | SW, N | NE | E | S, NW | N | NE | S,
      NW | W | S | SE, N | NE | SE | SW, NW | N | S | SE}},
};

enum {
    NEIGHBORS_VON_NEUMANN = NEIGHBOR_N | NEIGHBOR_E | NEIGHBOR_S | NEIGHBOR_W,
    NEIGHBORS_HEXAGONAL = NEIGHBORS_VON_NEUMANN | NEIGHBOR_NW | NEIGHBOR_SE,
    NEIGHBORS_MOORE = NEIGHBORS_HEXAGONAL | NEIGHBOR_NE | NEIGHBOR_SW,
};

typedef struct {
    const char *suffix, *name;
    unsigned neighbors, size;
} Neighborhood;

static const Neighborhood moore = {"", "Moore", NEIGHBORS_MOORE, 8};
static const Neighborhood hexagonal = {"H", "hexagonal", NEIGHBORS_HEXAGONAL, 6};
static const Neighborhood von_neumann = {"V", "von Neumann", NEIGHBORS_VON_NEUMANN, 4};

/* For each count of neighbours, bit i is set if the shape of its letter i is in the set. */
typedef struct {
    unsigned of_count[RING + 1];
} ShapeSet;

typedef struct {
    Job *job;
    Text typed;
    const Neighborhood *neighborhood;
    ShapeSet birth, survival;
} Counts;

static const char *letters_of(unsigned count)
{
    return shapes[MIN(count, RING - count)].letters;
}

static unsigned all_shapes(unsigned count)
{
    return ((1U << strlen(letters_of(count))) - 1) | 1;
}

static unsigned ring_of(unsigned count, int letter)
{
    unsigned ring = shapes[MIN(count, RING - count)].rings[letter];
    return count > RING / 2 ? ~ring : ring;
}

static Status misspelt(const Counts *counts, const char *cause, Text part)
{
    return job_fail(counts->job, STATUS_INVALID,
                    "The rule %s %s %s. Write it like B3/S23 or B2-a/S12.",
                    text_quote(counts->typed).string, cause, text_quote(part).string);
}

/* Reads what follows a count's digit: nothing, letters, or a minus and the letters left out. */
static Status read_shapes(const Counts *counts, Text term, unsigned *chosen)
{
    unsigned count = (unsigned)(term.bytes[0] - '0');
    if (count > counts->neighborhood->size)
        return misspelt(counts, "counts more neighbours than a cell has in", term);
    Text letters = text_between(term.bytes + 1, text_end(term));
    if (letters.length && counts->neighborhood != &moore)
        return job_fail(counts->job, STATUS_UNSUPPORTED,
                        "%s is an isotropic %s rule, which Grove does not run. Spell it as a MAP "
                        "rule.",
                        text_quote(counts->typed).string, counts->neighborhood->name);
    bool left_out = text_take_prefix(&letters, "-") || letters.length == 0;
    unsigned named = 0;
    for (size_t i = 0; i < letters.length; i++) {
        const char *letter = memchr(letters_of(count), letters.bytes[i], strlen(letters_of(count)));
        if (!letter)
            return misspelt(counts, "has a letter or sign that its count does not take in", term);
        named |= 1U << (letter - letters_of(count));
    }
    *chosen = left_out ? all_shapes(count) & ~named : named;
    return STATUS_OK;
}

static Status read_half(const Counts *counts, Text half, ShapeSet *set)
{
    if (half.length && !is_digit(half.bytes[0]))
        return misspelt(counts, "needs a count of neighbours before", half);
    for (const char *p = half.bytes; p < text_end(half);) {
        const char *start = p++;
        while (p < text_end(half) && !is_digit(*p))
            p++;
        unsigned chosen = 0;
        TRY(read_shapes(counts, text_between(start, p), &chosen));
        unsigned *so_far = &set->of_count[*start - '0'];
        /* Programs disagree on 2-a2-c: some join the two sets and some intersect them. */
        if (*so_far && *so_far != chosen)
            return misspelt(counts, "gives one count in two ways, the second time as",
                            text_between(start, p));
        *so_far = chosen;
    }
    return STATUS_OK;
}

static char take_label(Text *half)
{
    return text_take_prefix(half, "b") ? 'b' : text_take_prefix(half, "s") ? 's' : '\0';
}

/* Either half may lack its label, or be missing. Without any label, survival comes first. */
static Status read_halves(Counts *counts, Text spelling)
{
    char first_label = take_label(&spelling);
    const char *split = spelling.bytes;
    while (split < text_end(spelling) && !(*split && strchr("/_bs", *split)))
        split++;
    Text first = text_between(spelling.bytes, split);
    Text second = text_between(split, text_end(spelling));
    if (!first_label && second.length == 0)
        return misspelt(counts, "needs a B, an S or a slash with", first);
    if (!text_take_prefix(&second, "/"))
        text_take_prefix(&second, "_");
    char second_label = take_label(&second);
    if (first_label && first_label == second_label)
        return misspelt(counts, "repeats", text_of(first_label == 'b' ? "B" : "S"));
    bool birth_first = first_label == 'b' || (!first_label && second_label == 's');
    TRY(read_half(counts, birth_first ? first : second, &counts->birth));
    return read_half(counts, birth_first ? second : first, &counts->survival);
}

static void add_every_orientation(Rule *rule, unsigned ring, unsigned self)
{
    for (unsigned turn = 0; turn < RING; turn += 2) {
        unsigned turned = self, mirrored = self;
        for (unsigned i = 0; i < RING; i++) {
            if (ring >> i & 1) {
                turned |= ring_to_table[(turn + i) % RING];
                mirrored |= ring_to_table[(turn + RING - i) % RING];
            }
        }
        rule_add(rule, turned);
        rule_add(rule, mirrored);
    }
}

static void add_set(Rule *rule, const ShapeSet *set, unsigned neighbors, unsigned self)
{
    unsigned whole_counts = 0;
    for (unsigned count = 0; count <= RING; count++) {
        if (set->of_count[count] == all_shapes(count)) {
            whole_counts |= 1U << count;
            continue;
        }
        for (unsigned rest = set->of_count[count]; rest; rest &= rest - 1)
            add_every_orientation(rule, ring_of(count, __builtin_ctz(rest)), self);
    }
    for (unsigned entry = 0; entry < NEIGHBORHOODS; entry++)
        if ((entry & NEIGHBOR_SELF) == self &&
            whole_counts >> __builtin_popcount(entry & neighbors) & 1)
            rule_add(rule, entry);
}

typedef struct {
    char string[48];
} SetText;

/* Spells a set as Golly does, with letters in order and a minus only where that is shorter. */
static SetText spell_set(const ShapeSet *set)
{
    SetText text = {""};
    char *out = text.string;
    for (unsigned count = 0; count <= RING; count++) {
        unsigned listed = set->of_count[count], others = all_shapes(count) & ~listed;
        if (!listed)
            continue;
        *out++ = (char)('0' + count);
        if (!others)
            continue;
        if (__builtin_popcount(others) + 1 < __builtin_popcount(listed)) {
            *out++ = '-';
            listed = others;
        }
        for (; listed; listed &= listed - 1)
            *out++ = letters_of(count)[__builtin_ctz(listed)];
    }
    return text;
}

Status rule_counts_read(Job *job, Text spelling, Text typed, Rule *rule)
{
    Counts counts = {.job = job, .typed = typed, .neighborhood = &moore};
    char last = spelling.length ? text_end(spelling)[-1] : '\0';
    if (last == 'h' || last == 'v') {
        counts.neighborhood = last == 'h' ? &hexagonal : &von_neumann;
        spelling.length--;
    }
    TRY(read_halves(&counts, spelling));

    *rule = (Rule){.unseen = NEIGHBORS_MOORE & ~counts.neighborhood->neighbors};
    add_set(rule, &counts.birth, counts.neighborhood->neighbors, 0);
    add_set(rule, &counts.survival, counts.neighborhood->neighbors, NEIGHBOR_SELF);
    snprintf(rule->name, sizeof rule->name, "B%s/S%s%s", spell_set(&counts.birth).string,
             spell_set(&counts.survival).string, counts.neighborhood->suffix);
    return STATUS_OK;
}

static SetText spell_half(const Rule *rule, unsigned self)
{
    ShapeSet set = {0};
    for (unsigned count = 0; count <= RING; count++) {
        for (int letter = 0; all_shapes(count) >> letter; letter++) {
            unsigned neighborhood = self;
            for (unsigned i = 0; i < RING; i++)
                neighborhood |= ring_of(count, letter) >> i & 1 ? ring_to_table[i] : 0;
            set.of_count[count] |= (unsigned)rule_next(rule, neighborhood) << letter;
        }
    }
    return spell_set(&set);
}

RuleText rule_text_of_table(const Rule *rule)
{
    RuleText text;
    snprintf(text.string, sizeof text.string, "B%s/S%s", spell_half(rule, 0).string,
             spell_half(rule, NEIGHBOR_SELF).string);
    return text;
}
