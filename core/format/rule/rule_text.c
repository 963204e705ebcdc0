/*
 * Decides what a rule's text means: a table in the rule book, a nickname, or a spelling of one of
 * the `families`. To add a family, write its parser and give it a row there. Any Life-like
 * rule may be followed by the name of one of the `markings`.
 */
#include "core/format/rule/rule_text.h"

#include "core/base/cause.h"
#include "core/format/rule/rule_notation.h"

#include <string.h>

/* Nicknames are matched without case, spaces, hyphens or apostrophes. */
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

static Status read_wireworld(Job *job, Text spelling, Text typed, Rule *rule)
{
    (void)job, (void)spelling, (void)typed;
    *rule = (Rule){.family = RULE_WIREWORLD, .name = "WireWorld"};
    return STATUS_OK;
}

enum { SHAPES_MAX = 9 };

/* A family is known by its name, or by the shape of its spellings. */
typedef struct {
    const char *name;               /* Matched as a nickname is. */
    const char *shapes[SHAPES_MAX]; /* In a shape, # stands for a digit and * for any text. */
    RuleParser *read;
    const char *refused_as; /* Without a parser: what the refusal calls such a rule. */
} FamilyNotation;

/* The first row that fits decides. */
static const FamilyNotation families[] = {
    {.name = "wireworld", .read = read_wireworld},
    {.shapes = {"map*"}, .read = rule_map_read},
    {.shapes = {"r#*,*", "r#*b#*", "#*,*,*,*,*#"}, .read = rule_larger_read},
    {.shapes = {"w#*"}, .read = rule_wolfram_read},
    {.shapes = {"m#*,*", "ms,d*"}, .refused_as = "a Margolus rule"},
    {.shapes = {"3d*"}, .refused_as = "a three-dimensional rule"},
    {.shapes = {"*|*"}, .refused_as = "an alternating rule"},
    {.shapes = {"*investigator"}, .refused_as = "a multi-state Investigator rule"},
    {.shapes = {"jvn29", "nobili32", "hutton32"}, .refused_as = "a rule of the von Neumann family"},
    {.shapes = {"b#*s*l", "b#*s*le", "b#*s*lv"}, .refused_as = "a triangular rule"},
    {.shapes = {"*/*/*", "#*_*_#*", "_*_#*", "g#*", "b#*g#*"}, .read = rule_generations_read},
    {.shapes = {"*/*", "b#*", "s#*", "b", "s", "bs", "bs#*", "b_s*", "#*"},
     .read = rule_counts_read},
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

/*
 * Copies a text in lower case, without the bytes listed. A space between two digits stays, because
 * it may be the plus of a grid's shift that went through a URL.
 */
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

static const FamilyNotation *find_family(Text name, Text spelling)
{
    for (const FamilyNotation *family = families; family < families + COUNT_OF(families);
         family++) {
        if (family->name && text_equals(name, family->name))
            return family;
        for (size_t i = 0; i < SHAPES_MAX && family->shapes[i]; i++)
            if (has_shape(spelling, family->shapes[i]))
                return family;
    }
    return NULL;
}

static Status refuse_name(Job *job, Text typed)
{
    job_fail(job, STATUS_UNSUPPORTED,
             "%s is not a name that Grove knows. Spell the rule out, like B3/S23 or 345/2/4.",
             text_quote(typed).string);
    return job_because(job, CAUSE_UNKNOWN_RULE);
}

static Status read_spelling(Job *job, Text typed, bool has_marks, Rule *rule)
{
    /* Most files have this rule, and should not pay for building its table. */
    if (text_equals(typed, rule_conway()->name)) {
        *rule = *rule_conway();
        return STATUS_OK;
    }
    char name_room[SPELLING_MAX], room[SPELLING_MAX];
    Text spelling = fold(typed, SPACES, room);
    const FamilyNotation *family = find_family(fold(typed, NAME_PUNCTUATION, name_room), spelling);
    if (family && family->read == rule_map_read && has_marks)
        return rule_marked_map_read(job, spelling, typed, rule);
    if (family && family->read)
        return family->read(job, spelling, typed, rule);
    if (family)
        return job_fail(job, STATUS_UNSUPPORTED, "%s is %s, which Grove does not run.",
                        text_quote(typed).string, family->refused_as);
    if (spelling.length == 0 || !is_letter(spelling.bytes[0]))
        return job_fail(job, STATUS_INVALID, "%s is not a rule. Write one like B3/S23.",
                        text_quote(typed).string);
    return refuse_name(job, typed);
}

static Text spelling_of_nickname(Text typed)
{
    char room[SPELLING_MAX];
    Text name = fold(typed, NAME_PUNCTUATION, room);
    for (size_t i = 0; i < COUNT_OF(nicknames); i++)
        if (text_equals(name, nicknames[i].name))
            return text_of(nicknames[i].spelling);
    return (Text){0};
}

/* History and Super */

typedef struct {
    const char *name;
    RuleFamily family;
} Marking;

static const Marking markings[] = {{"History", RULE_HISTORY}, {"Super", RULE_SUPER}};

/* The marking whose name ends the text, which then loses that name. Or NULL. */
static const Marking *take_marking(Text *text)
{
    for (const Marking *marking = markings; marking < markings + COUNT_OF(markings); marking++) {
        size_t length = strlen(marking->name);
        if (text->length > length &&
            text_equals_any_case((Text){text_end(*text) - length, length}, marking->name)) {
            *text = text_trim((Text){text->bytes, text->length - length});
            return marking;
        }
    }
    return NULL;
}

static Status add_marks(Job *job, const Marking *marking, Rule *rule)
{
    if (!rule_is_life_like(rule))
        return job_fail(job, STATUS_UNSUPPORTED,
                        "%s goes with a two-state rule of range 1, and %s is not one.",
                        marking->name, rule->name);
    rule->family = marking->family;
    if (strcmp(rule->name, rule_conway()->name) == 0)
        memcpy(rule->name, "Life", sizeof "Life");
    memcpy(rule->name + strlen(rule->name), marking->name, strlen(marking->name) + 1);
    return STATUS_OK;
}

Rule rule_without_marks(const Rule *rule)
{
    Rule plain = *rule;
    Text name = text_of(plain.name);
    if (!rule_has_marks(rule) || !take_marking(&name))
        return plain;
    plain.family = RULE_LIFE_LIKE;
    plain.name[name.length] = '\0';
    if (text_starts_with(name, "MAP"))
        rule_map_respell(&plain);
    return text_equals(name, "Life") ? *rule_conway() : plain;
}

/* A whole rule */

/* Reads a rule's text, less the name of any marking. */
static Status read_base(Job *job, Text base, bool knows_nicknames, bool has_marks, Rule *rule)
{
    /* LifeHistory and LifeSuper are canonical, so they count as spellings. */
    bool is_life = has_marks && text_equals_any_case(base, "life");
    Text spelling = knows_nicknames || is_life ? spelling_of_nickname(base) : (Text){0};
    return read_spelling(job, spelling.length ? spelling : base, has_marks, rule);
}

static Status read_built_in(Job *job, Text typed, bool knows_nicknames, Rule *rule)
{
    Text base = typed;
    const Marking *marking = take_marking(&base);
    /* The digits of a MAP rule may happen to end so. */
    if (marking && text_equals_any_case((Text){typed.bytes, strlen("map")}, "map") &&
        read_spelling(job, typed, false, rule) == STATUS_OK)
        return STATUS_OK;
    Status status = read_base(job, base, knows_nicknames, marking, rule);
    if (!marking)
        return status;
    /* A last slash may be the rule's own, as in 23/History. Else it only sets off the marking. */
    if (status != STATUS_OK && base.length > 1 && text_end(base)[-1] == '/')
        status = read_base(job, (Text){base.bytes, base.length - 1}, knows_nicknames, true, rule);
    if (status == STATUS_OK)
        return add_marks(job, marking, rule);
    return job->error.cause == CAUSE_UNKNOWN_RULE ? refuse_name(job, typed) : status;
}

/*
 * A table that was sent wins over everything, and a loaded one over a nickname. A loaded one must
 * not win over a spelling, as a file that Grove wrote would then change its meaning. Tables
 * have names such as B36S23History, so with marks only the canonical spelling counts as one.
 */
static Status read_rule(Job *job, const RuleBook *book, Text typed, Rule *rule)
{
    if (book && rule_book_find_sent(book, typed, rule))
        return STATUS_OK;
    bool is_spelling = read_built_in(job, typed, false, rule) == STATUS_OK &&
                       (!rule_has_marks(rule) || text_equals_any_case(typed, rule->name));
    if (is_spelling || (book && rule_book_find_loaded(book, typed, rule)))
        return STATUS_OK;
    return read_built_in(job, typed, true, rule);
}

/* Reads the suffix of a rule's text, if it has one. */
static Status read_grid(Job *job, Text text, RuleSpec *spec)
{
    const char *colon = text.length ? memchr(text.bytes, ':', text.length) : NULL;
    if (!colon)
        return STATUS_OK;
    char room[SPELLING_MAX];
    Text typed = text_trim(text_between(colon, text_end(text)));
    Text rest = fold(text_between(colon + 1, text_end(typed)), SPACES, room);
    if (rest.length == 0)
        return STATUS_OK;
    return rule_grid_read(job, rest, typed, &spec->surface);
}

Text rule_text_without_grid(Text text)
{
    const char *colon = text.length ? memchr(text.bytes, ':', text.length) : NULL;
    return text_trim(colon ? text_between(text.bytes, colon) : text);
}

/* Starts the spec as Life on the infinite plane. */
static Status start_spec(Job *job, Text text, RuleSpec *spec)
{
    *spec = rule_spec_on_plane(rule_conway());
    if (text.length > SPELLING_MAX)
        return job_fail(job, STATUS_INVALID, "%s is too long to be a rule.",
                        text_quote(text).string);
    return STATUS_OK;
}

Status rule_text_read(Job *job, Text text, RuleSpec *spec)
{
    return rule_text_read_in(job, NULL, text, spec);
}

Status rule_text_read_in(Job *job, const RuleBook *book, Text text, RuleSpec *spec)
{
    TRY(start_spec(job, text, spec));
    TRY(read_rule(job, book, rule_text_without_grid(text), &spec->rule));
    return read_grid(job, text, spec);
}

Status rule_text_read_replaced(Job *job, Text text, bool keep_grid, RuleSpec *spec)
{
    TRY(start_spec(job, text, spec));
    Text name = rule_text_without_grid(text), base = name;
    Rule marked = {0};
    if (take_marking(&base) && read_built_in(job, name, true, &marked) == STATUS_OK &&
        rule_has_marks(&marked))
        spec->rule = marked;
    return keep_grid ? read_grid(job, text, spec) : STATUS_OK;
}

RuleText rule_text_write(const RuleSpec *spec)
{
    RuleText text;
    size_t length = strlen(spec->rule.name);
    memcpy(text.string, spec->rule.name, length + 1);
    if (spec->surface.topology != TOPOLOGY_INFINITE && !rect_is_empty(spec->surface.grid))
        rule_grid_write(&spec->surface, text.string + length, sizeof text.string - length);
    return text;
}
