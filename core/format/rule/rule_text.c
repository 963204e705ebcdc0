#include "core/format/rule/rule_text.h"

#include "core/format/rule/rule_notation.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    SPELLING_MAX = 200,
    GRID_SIDE_MAX = 2000000000, /* Golly's */
};

/* Names are matched without case, spaces, hyphens or apostrophes. */
static const struct {
    const char *name, *counts;
} common_names[] = {
    {"life", "b3/s23"},
    {"conway", "b3/s23"},
    {"conwaylife", "b3/s23"},
    {"conwayslife", "b3/s23"},
    {"gameoflife", "b3/s23"},
    {"conwaysgameoflife", "b3/s23"},
    {"lifehistory", "b3/s23"},
    {"2x2", "b36/s125"},
    {"34life", "b34/s34"},
    {"amoeba", "b357/s1358"},
    {"anneal", "b4678/s35678"},
    {"antilife", "b0123478/s01234678"},
    {"assimilation", "b345/s4567"},
    {"coagulations", "b378/s235678"},
    {"coral", "b3/s45678"},
    {"day&night", "b3678/s34678"},
    {"dayandnight", "b3678/s34678"},
    {"daynight", "b3678/s34678"},
    {"diamoeba", "b35678/s5678"},
    {"dotlife", "b3/s023"},
    {"drylife", "b37/s23"},
    {"eightlife", "b3/s238"},
    {"flock", "b3/s12"},
    {"fredkin", "b1357/s02468"},
    {"gnarl", "b1/s1"},
    {"highlife", "b36/s23"},
    {"honeylife", "b38/s238"},
    {"justfriends", "b2-a/s12"},
    {"lifewithoutdeath", "b3/s012345678"},
    {"livefreeordie", "b2/s0"},
    {"longlife", "b345/s5"},
    {"maze", "b3/s12345"},
    {"mazectric", "b3/s1234"},
    {"morley", "b368/s245"},
    {"move", "b368/s245"},
    {"pedestrianlife", "b38/s23"},
    {"persianrug", "b234/s"},
    {"pseudolife", "b357/s238"},
    {"replicator", "b1357/s1357"},
    {"seeds", "b2/s"},
    {"serviettes", "b234/s"},
    {"stains", "b3678/s235678"},
    {"tlife", "b3/s2-i34q"},
    {"walledcities", "b45678/s2345"},
};

/* In a shape, # stands for a digit and * for any text. The first that fits names the family. */
static const struct {
    const char *shape, *family;
} lacking_families[] = {
    {"r#*,*", "a Larger than Life rule"},
    {"r#*b#*", "a Larger than Life rule"},
    {"#*,*,*,*,*#", "a Larger than Life rule"},
    {"w#*", "a one-dimensional Wolfram rule"},
    {"m#*,*", "a Margolus rule"},
    {"ms,d*", "a Margolus rule"},
    {"3d*", "a three-dimensional rule"},
    {"*|*", "an alternating rule"},
    {"*history", "a History rule other than LifeHistory"},
    {"*super", "a multi-state Super rule"},
    {"*investigator", "a multi-state Investigator rule"},
    {"*/*/*", "a Generations rule"},
    {"g#*", "a Generations rule"},
    {"b#*g#*", "a Generations rule"},
    {"b#*s*l", "a triangular rule"},
    {"b#*s*le", "a triangular rule"},
    {"b#*s*lv", "a triangular rule"},
};

/* Anything else is a name. */
static const char *const count_shapes[] = {"*/*", "b#*",  "s#*",  "b", "s",
                                           "bs",  "bs#*", "b_s*", "#*"};

static const struct {
    char letter;
    const char *name;
} lacking_grids[] = {{'k', "a Klein bottle"}, {'c', "a cross-surface"}, {'s', "a sphere"}};

static bool has_shape(Text text, const char *shape)
{
    const char *after_star = NULL;
    size_t at = 0, star_end = 0;
    while (at < text.length) {
        if (*shape == '*') {
            after_star = ++shape;
            star_end = at;
        } else if (*shape &&
                   (*shape == '#' ? is_digit(text.bytes[at]) : *shape == text.bytes[at])) {
            shape++;
            at++;
        } else if (after_star) {
            shape = after_star;
            at = ++star_end;
        } else {
            return false;
        }
    }
    return shape[strspn(shape, "*")] == '\0';
}

/* Copies a text in lower case, without the bytes listed. Spaces between two digits stay. */
static Text fold(Text text, const char *dropped, char room[SPELLING_MAX])
{
    size_t length = 0;
    for (size_t i = 0; i < text.length && length < SPELLING_MAX; i++) {
        char c = text.bytes[i];
        bool splits_digits = is_space(c) && length && is_digit(room[length - 1]) &&
                             i + 1 < text.length && is_digit(text.bytes[i + 1]);
        if (splits_digits || c == '\0' || !strchr(dropped, c))
            room[length++] = to_lower(c);
    }
    return (Text){room, length};
}

/* A Generations rule of two states, such as 23/3/2, is an ordinary rule. */
static Text without_two_states(Text spelling)
{
    if (has_shape(spelling, "*/*/2"))
        spelling.length -= strlen("/2");
    else if (has_shape(spelling, "*/*/c2") || has_shape(spelling, "*/*/g2"))
        spelling.length -= strlen("/c2");
    return spelling;
}

#define SPACES " \t\xC2\xA0"
#define NAME_PUNCTUATION SPACES "-_'\xE2\x80\x99"

static Status read_table(Job *job, Text typed, Rule *rule)
{
    char room[SPELLING_MAX];
    Text name = fold(typed, NAME_PUNCTUATION, room);
    for (size_t i = 0; i < COUNT_OF(common_names); i++)
        if (text_equals(name, common_names[i].name))
            return rule_counts_read(job, text_of(common_names[i].counts), typed, rule);

    Text spelling = without_two_states(fold(typed, SPACES, room));
    if (text_equals_any_case((Text){typed.bytes, MIN(typed.length, 3)}, "map"))
        return rule_map_read(job, text_between(typed.bytes + 3, text_end(typed)), typed, rule);
    for (size_t i = 0; i < COUNT_OF(lacking_families); i++)
        if (has_shape(spelling, lacking_families[i].shape))
            return job_fail(job, STATUS_UNSUPPORTED,
                            "%s is %s. Grove runs only two-state rules of range 1 on the square "
                            "grid, such as B3/S23.",
                            text_quote(typed).string, lacking_families[i].family);
    for (size_t i = 0; i < COUNT_OF(count_shapes); i++)
        if (has_shape(spelling, count_shapes[i]))
            return rule_counts_read(job, spelling, typed, rule);
    if (spelling.length == 0 || !is_letter(spelling.bytes[0]))
        return job_fail(job, STATUS_INVALID, "%s is not a rule. Write one like B3/S23.",
                        text_quote(typed).string);
    return job_fail(job, STATUS_UNSUPPORTED,
                    "%s is not a name that Grove knows, and it does not run rule tables. If the "
                    "rule has two states, spell it like B3/S23.",
                    text_quote(typed).string);
}

static bool read_side(Text text, int64_t *side)
{
    Wide value = 0;
    if (number_read(text, &value) != NUMBER_WHOLE || value < 0 || value > GRID_SIDE_MAX)
        return false;
    *side = (int64_t)value;
    return true;
}

static Status lacking_grid(Job *job, Text typed, const char *name)
{
    return job_fail(job, STATUS_UNSUPPORTED,
                    "The grid %s is %s. Grove runs only the bounded plane (:P30,20), the torus "
                    "(:T30,20) and the infinite plane.",
                    text_quote(typed).string, name);
}

/* `typed` is empty, or begins with the colon. */
static Status read_grid(Job *job, Text typed, RuleSpec *spec)
{
    char room[SPELLING_MAX];
    Text rest = fold(typed, SPACES, room);
    if (!text_take_prefix(&rest, ":") || rest.length == 0)
        return STATUS_OK;
    for (size_t i = 0; i < COUNT_OF(lacking_grids); i++)
        if (rest.bytes[0] == lacking_grids[i].letter)
            return lacking_grid(job, typed, lacking_grids[i].name);
    if (has_shape(rest, "t*#+#*") || has_shape(rest, "t*#-#*"))
        return lacking_grid(job, typed, "a shifted torus");

    bool torus = text_take_prefix(&rest, "t");
    Text first = {0};
    int64_t width = 0, height = 0;
    if (!(torus || text_take_prefix(&rest, "p")) || !text_take_field(&rest, ',', &first) ||
        !read_side(first, &width) || !read_side(rest.length ? rest : first, &height))
        return job_fail(job, STATUS_INVALID,
                        "%s is not a grid. Write :P30,20 for a bounded plane or :T30,20 for a "
                        "torus, with sides of at most %d.",
                        text_quote(typed).string, GRID_SIDE_MAX);
    if ((width == 0) != (height == 0))
        return lacking_grid(job, typed, "half-infinite");
    if (width > 0) {
        spec->topology = torus ? TOPOLOGY_TORUS : TOPOLOGY_BOUNDED;
        spec->grid = rule_text_grid(width, height);
    }
    return STATUS_OK;
}

/* Splits the text at its colon, and starts the spec as Life on the infinite plane. */
static Status begin(Job *job, Text text, Text *table, Text *grid, RuleSpec *spec)
{
    *spec = (RuleSpec){.rule = *rule_conway(), .topology = TOPOLOGY_INFINITE};
    if (text.length > SPELLING_MAX)
        return job_fail(job, STATUS_INVALID, "%s is too long to be a rule.",
                        text_quote(text).string);
    const char *colon = text.length ? memchr(text.bytes, ':', text.length) : NULL;
    *table = text_trim(colon ? text_between(text.bytes, colon) : text);
    *grid = colon ? text_trim(text_between(colon, text_end(text))) : text_of("");
    char room[SPELLING_MAX];
    spec->history = text_equals(fold(*table, NAME_PUNCTUATION, room), "lifehistory");
    return STATUS_OK;
}

Status rule_text_read(Job *job, Text text, RuleSpec *spec)
{
    Text table = {0}, grid = {0};
    TRY(begin(job, text, &table, &grid, spec));
    if (!text_equals(table, rule_conway()->name))
        TRY(read_table(job, table, &spec->rule));
    return read_grid(job, grid, spec);
}

Status rule_text_read_replaced(Job *job, Text text, bool keep_grid, RuleSpec *spec)
{
    Text table = {0}, grid = {0};
    TRY(begin(job, text, &table, &grid, spec));
    return keep_grid ? read_grid(job, grid, spec) : STATUS_OK;
}

RuleText rule_text_write(const RuleSpec *spec)
{
    RuleText text;
    if (spec->topology == TOPOLOGY_INFINITE || rect_is_empty(spec->grid))
        memcpy(text.string, spec->rule.name, sizeof spec->rule.name);
    else
        snprintf(text.string, sizeof text.string, "%s:%c%" PRId64 ",%" PRId64, spec->rule.name,
                 spec->topology == TOPOLOGY_TORUS ? 'T' : 'P', spec->grid.width, spec->grid.height);
    return text;
}
