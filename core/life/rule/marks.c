#include "core/life/rule/marks.h"

/*
 *   0       never alive            7, 8      a second mark, alive and dead
 *   1, 2    alive, and its trail   9 to 12   two more kinds of live cell, each with its trail
 *   3, 4    marked, alive and dead 13 to 25  if odd, kinds of live cell that leave no trail
 *   5       alive since the start  14 to 24  if even, labels that pass a signal along
 *   6       boundary
 */
enum {
    ALIVE = 1,
    MARKED = 3,
    MARKED_DEAD,
    START,
    SECOND_MARKED = 7,
    SECOND_MARKED_DEAD,
    FIRST_KIND,
    FIRST_WITHOUT_TRAIL = 13,
    FIRST_LABEL,
};

/* A set of states, a bit each. */
typedef uint32_t States;
#define STATE(state) (UINT32_C(1) << (state))
#define LIVE_STATES UINT32_C(0xAAAAAAAA)

const uint8_t marks_usual_next[2 * MARKS_LIVES] = {0, 2, 2, 4, 4, 4, [MARKS_LIVES] = 1,
                                                   1, 1, 3, 3, 5};

const uint32_t history_colours[HISTORY_STATES] = {0x303030, 0x00FF00, 0x000080, 0xD8FFD8,
                                                  0xFF0000, 0xFFFF00, 0x606060};

const uint32_t super_colours[SUPER_STATES] = {
    0x303030, 0x00FF00, 0x0000A0, 0xFFD8FF, 0xFF0000, 0xFFFF00, 0x606060, 0xFF69B4, 0x800080,
    0x00BFFF, 0x004080, 0x40E0D0, 0x008040, 0xFFFFFF, 0xFF6347, 0xFA8072, 0xDB7093, 0xFFA500,
    0xF5DEB3, 0x00FFFF, 0xC0C0C0, 0xC0FF80, 0xFFB6C1, 0x00FF7F, 0x010101, 0xFF007F,
};

/* A cell is born as the one kind of its parents. One mark among them may be passed over. */
static unsigned inherit(States parents)
{
    if (!parents)
        return ALIVE;
    unsigned highest = 31 - (unsigned)__builtin_clz(parents);
    States passed_over = STATE(highest < FIRST_WITHOUT_TRAIL ? SECOND_MARKED : MARKED);
    if (highest >= FIRST_KIND && (parents & ~passed_over) == STATE(highest))
        return highest;
    States with_trail = (STATE(FIRST_WITHOUT_TRAIL) - 1) & ~STATE(SECOND_MARKED);
    return parents & with_trail ? ALIVE : FIRST_WITHOUT_TRAIL;
}

static unsigned after_birth(unsigned state, States neighbours)
{
    bool keeps_mark = state == MARKED_DEAD || state == SECOND_MARKED_DEAD;
    return keeps_mark ? state - 1 : inherit(neighbours & LIVE_STATES);
}

static unsigned after_death(unsigned state)
{
    if (state >= FIRST_WITHOUT_TRAIL)
        return 0;
    return state == START ? MARKED_DEAD : state + 1;
}

/* Labels 16 and 24 are fuses, which a live cell lights. 18, 20 and 22 chase one another. */
static unsigned after_staying_dead(unsigned state, States neighbours)
{
    static const struct {
        States trigger;
        uint8_t next;
    } labels[SUPER_STATES] = {
        [16] = {LIVE_STATES | STATE(14), 14},
        [18] = {STATE(22), 22},
        [20] = {STATE(18), 18},
        [22] = {STATE(20), 20},
        [24] = {LIVE_STATES | STATE(14) | STATE(18), 18},
    };
    if (state == FIRST_LABEL)
        return 0;
    return neighbours & labels[state].trigger ? labels[state].next : state;
}

static unsigned next_of(unsigned state, bool lives, States neighbours)
{
    bool is_alive = state % 2;
    if (state == BOUNDARY_STATE)
        return state;
    if (neighbours & STATE(BOUNDARY_STATE)) {
        if (state == SECOND_MARKED || state == SECOND_MARKED_DEAD || state >= FIRST_WITHOUT_TRAIL)
            return 0;
        if (is_alive)
            return after_death(state);
    }
    if (is_alive)
        return lives ? state : after_death(state);
    return lives ? after_birth(state, neighbours) : after_staying_dead(state, neighbours);
}

uint8_t marks_next(const Rule *rule, const uint8_t *cell, ptrdiff_t stride)
{
    unsigned live = 0, seen = ~(rule->unseen | NEIGHBOR_SELF), place = NEIGHBOR_NW;
    States neighbours = 0;
    for (ptrdiff_t dy = -1; dy <= 1; dy++)
        for (ptrdiff_t dx = -1; dx <= 1; dx++, place >>= 1) {
            unsigned state = cell[dy * stride + dx];
            live = 2 * live + state % 2;
            neighbours |= seen & place ? STATE(state) : 0;
        }
    return (uint8_t)next_of(*cell, rule_next(rule, live), neighbours);
}
