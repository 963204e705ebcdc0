#include "core/format/rule/rule_text.h"

#include "core/base/cause.h"
#include "core/format/rule/rule_notation.h"
#include "core/format/states/rule_families.h"

#include <string.h>

/* They are matched without case, spaces, hyphens or apostrophes. */
static const struct {
    const char *name, *spelling;
} nicknames[] = {
    {"life", "b3/s23"},
    {"conway", "b3/s23"},
    {"conwaylife", "b3/s23"},
    {"conwayslife", "b3/s23"},
    {"gameoflife", "b3/s23"},
    {"conwaysgameoflife", "b3/s23"},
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
    {"briansbrain", "/2/3"},
    {"starwars", "345/2/4"},
    {"bosco", "r5,c0,m1,s34..58,b34..45,nm"},
    {"boscosrule", "r5,c0,m1,s34..58,b34..45,nm"},
    {"bugs", "r5,c0,m1,s34..58,b34..45,nm"},
};

/*
 * In a shape, # stands for a digit and * for any text. The first that fits gives the family's
 * reader, or says what Grove lacks. Any other text is a name.
 */
static const struct {
    const char *shape;
    Status (*read)(Job *job, Text spelling, Text typed, Rule *rule);
    const char *lacking;
} families[] = {
    {"r#*,*", .read = rule_larger_read},
    {"r#*b#*", .read = rule_larger_read},
    {"#*,*,*,*,*#", .read = rule_larger_read},
    {"w#*", .read = rule_wolfram_read},
    {"m#*,*", .lacking = "a Margolus rule"},
    {"ms,d*", .lacking = "a Margolus rule"},
    {"3d*", .lacking = "a three-dimensional rule"},
    {"*|*", .lacking = "an alternating rule"},
    {"*history", .lacking = "a History rule other than LifeHistory"},
    {"*super", .lacking = "a multi-state Super rule"},
    {"*investigator", .lacking = "a multi-state Investigator rule"},
    {"jvn29", .lacking = "a rule of the von Neumann family"},
    {"nobili32", .lacking = "a rule of the von Neumann family"},
    {"hutton32", .lacking = "a rule of the von Neumann family"},
    {"b#*s*l", .lacking = "a triangular rule"},
    {"b#*s*le", .lacking = "a triangular rule"},
    {"b#*s*lv", .lacking = "a triangular rule"},
    {"*/*/*", .read = rule_generations_read},
    {"#*_*_#*", .read = rule_generations_read},
    {"_*_#*", .read = rule_generations_read},
    {"g#*", .read = rule_generations_read},
    {"b#*g#*", .read = rule_generations_read},
    {"*/*", .read = rule_counts_read},
    {"b#*", .read = rule_counts_read},
    {"s#*", .read = rule_counts_read},
    {"b", .read = rule_counts_read},
    {"s", .read = rule_counts_read},
    {"bs", .read = rule_counts_read},
    {"bs#*", .read = rule_counts_read},
    {"b_s*", .read = rule_counts_read},
    {"#*", .read = rule_counts_read},
};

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

#define SPACES " \t\xC2\xA0"
#define NAME_PUNCTUATION SPACES "-_'\xE2\x80\x99"

static Status read_map(Job *job, Text typed, Rule *rule)
{
    Text digits = text_between(typed.bytes + strlen("MAP"), text_end(typed));
    const char *mark = rule_map_states_mark(digits);
    if (!mark)
        return rule_map_read(job, digits, MAP_OF_LIFE, typed, rule);
    TRY(rule_map_read(job, text_between(digits.bytes, mark), MAP_OF_GENERATIONS, typed, rule));
    return rule_generations_of_map(job, text_between(mark + 1, text_end(typed)), typed, rule);
}

static Status read_spelling(Job *job, Text typed, Rule *rule)
{
    char room[SPELLING_MAX];
    Text name = fold(typed, NAME_PUNCTUATION, room);
    if (text_equals(typed, rule_conway()->name) || text_equals(name, "lifehistory")) {
        *rule = *rule_conway();
        return STATUS_OK;
    }
    if (text_equals(name, "wireworld")) {
        *rule = rule_wireworld();
        return STATUS_OK;
    }
    if (text_equals_any_case((Text){typed.bytes, MIN(typed.length, 3)}, "map"))
        return read_map(job, typed, rule);

    Text spelling = fold(typed, SPACES, room);
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (has_shape(spelling, families[i].shape))
            return families[i].read
                       ? families[i].read(job, spelling, typed, rule)
                       : job_fail(job, STATUS_UNSUPPORTED, "%s is %s, which Grove does not run.",
                                  text_quote(typed).string, families[i].lacking);
    if (spelling.length == 0 || !is_letter(spelling.bytes[0]))
        return job_fail(job, STATUS_INVALID, "%s is not a rule. Write one like B3/S23.",
                        text_quote(typed).string);
    job_fail(job, STATUS_UNSUPPORTED,
             "%s is not a name that Grove knows. Spell the rule out, like B3/S23 or 345/2/4, or "
             "give its rule table.",
             text_quote(typed).string);
    return job_because(job, CAUSE_UNKNOWN_RULE);
}

/*
 * A table that was sent wins over everything, and a loaded one over a nickname. A loaded one must
 * not win over a spelling, as a file that Grove wrote would then change its meaning.
 */
static Status read_rule(Job *job, RuleBook *book, Text typed, Rule *rule)
{
    bool was_sent = false;
    if (book)
        TRY(rule_book_find_sent(job, book, typed, rule, &was_sent));
    Status status = was_sent ? STATUS_OK : read_spelling(job, typed, rule);
    if (status == STATUS_OK || (book && rule_book_find_loaded(book, typed, rule)))
        return STATUS_OK;
    char room[SPELLING_MAX];
    Text name = fold(typed, NAME_PUNCTUATION, room);
    for (size_t i = 0; i < COUNT_OF(nicknames); i++)
        if (text_equals(name, nicknames[i].name))
            return read_spelling(job, text_of(nicknames[i].spelling), rule);
    return status;
}

/* `typed` is empty, or begins with the colon. */
static Status read_grid(Job *job, Text typed, RuleSpec *spec)
{
    char room[SPELLING_MAX];
    Text rest = fold(typed, SPACES, room);
    if (!text_take_prefix(&rest, ":") || rest.length == 0)
        return STATUS_OK;
    Surface surface = {.topology = TOPOLOGY_INFINITE};
    TRY(rule_grid_read(job, rest, typed, &surface));
    spec->topology = surface.topology;
    spec->grid = surface.grid;
    spec->joins = surface.joins;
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
    return rule_text_read_in(job, NULL, text, spec);
}

Status rule_text_read_in(Job *job, RuleBook *book, Text text, RuleSpec *spec)
{
    Text table = {0}, grid = {0};
    TRY(begin(job, text, &table, &grid, spec));
    TRY(read_rule(job, book, table, &spec->rule));
    spec->history &= rule_is_life_like(&spec->rule);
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
    size_t length = strlen(spec->rule.name);
    memcpy(text.string, spec->rule.name, length + 1);
    if (spec->topology != TOPOLOGY_INFINITE && !rect_is_empty(spec->grid))
        rule_grid_write(&(Surface){spec->topology, spec->grid, spec->joins}, text.string + length,
                        sizeof text.string - length);
    return text;
}
