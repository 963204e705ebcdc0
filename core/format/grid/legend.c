#include "core/format/grid/legend.h"

#include "core/base/cause.h"
#include "core/base/real.h"
#include "core/format/grid/grid_tokens.h"

#include <float.h>
#include <math.h>

enum { WORD_LENGTH_MAX = 64 };

Status legend_start(Job *job, Legend **legend)
{
    if (!*legend)
        *legend = job_alloc_zeroed(job, 1, sizeof **legend);
    return *legend ? STATUS_OK : STATUS_NO_MEMORY;
}

void legend_free(Job *job, Legend *legend)
{
    if (!legend)
        return;
    job_free(job, legend->numbers.keys);
    job_free(job, legend->ranges.keys);
    job_free(job, legend->characters.keys);
    key_table_free(job, &legend->words);
    job_free(job, legend);
}

/* The index of the first key that does not end below the number. */
static size_t search(const LegendKeys *list, double number)
{
    size_t low = 0, high = list->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (list->keys[middle].high < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const Meaning *find(const LegendKeys *list, double number)
{
    size_t at = search(list, number);
    return at < list->count && list->keys[at].low <= number ? &list->keys[at].meaning : NULL;
}

static bool is_character(Text word)
{
    return word.length && text_character_length(word) == word.length;
}

static double code_of(Text character)
{
    uint32_t code = 0;
    for (size_t i = 0; i < character.length; i++)
        code = code << 8 | (uint8_t)character.bytes[i];
    return code;
}

/* Such as `wall`, `deep water` or `tile_7`. It never opens as a number does. */
static bool is_word(Text text)
{
    if (text.length < 2 || text.length > WORD_LENGTH_MAX)
        return false;
    for (size_t i = 0; i < text.length; i++) {
        char c = text.bytes[i];
        if (!is_letter(c) && (uint8_t)c < 0x80 && !(i && (is_digit(c) || is_one_of(c, " _-/"))))
            return false;
    }
    /* A row of symbols such as box drawings is no word. They open with these bytes in UTF-8. */
    return !is_one_of(text.bytes[0], "\xE2\xEF\xF0");
}

static Text in_lower_case(Text word, char lower[WORD_LENGTH_MAX])
{
    for (size_t i = 0; i < word.length; i++)
        lower[i] = to_lower(word.bytes[i]);
    return (Text){lower, word.length};
}

static const Meaning *find_word(const Legend *legend, Text word)
{
    char lower[WORD_LENGTH_MAX];
    if (legend->words.count == 0 || word.length > WORD_LENGTH_MAX)
        return NULL;
    size_t entry = key_table_find(&legend->words, in_lower_case(word, lower));
    return entry == NO_ENTRY ? NULL : key_table_value(&legend->words, entry);
}

static bool is_cost(double number)
{
    return number >= 0 && number <= COST_MAX;
}

static Status read_meaning(Job *job, Text key, Text value, Meaning *meaning)
{
    static const struct {
        const char *name;
        CellKind kind;
    } kinds[] = {{"empty", CELL_EMPTY},
                 {"fresh", CELL_FRESH},
                 {"rotten", CELL_ROTTEN},
                 {"target", CELL_TARGET}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        *meaning = (Meaning){kinds[i].kind, 1};
        if (text_equals_any_case(value, kinds[i].name))
            return STATUS_OK;
    }
    meaning->kind = CELL_FRESH;
    if (real_read(value, &meaning->cost) && is_cost(meaning->cost))
        return STATUS_OK;
    return job_fail(
        job, STATUS_INVALID,
        "The legend gives %s the value %s, but a value is empty, fresh, rotten, target, "
        "or a cost from 0 to %g.",
        text_quote(key).string, text_quote(value).string, COST_MAX);
}

static bool read_range(Text key, LegendKey *range)
{
    const char *dots = memmem(key.bytes, key.length, "..", 2);
    return dots && !memmem(key.bytes, key.length, "...", 3) &&
           real_read(text_trim(text_between(key.bytes, dots)), &range->low) &&
           real_read(text_trim(text_between(dots + 2, text_end(key))), &range->high) &&
           range->low <= range->high;
}

static Status refuse_repeat(Job *job, Text key)
{
    return job_fail(job, STATUS_INVALID, "The legend has the key %s twice. Keep one.",
                    text_quote(key).string);
}

static Status check_room(Job *job, const Legend *legend)
{
    size_t count = legend->numbers.count + legend->ranges.count + legend->characters.count;
    if (count + legend->words.count < LEGEND_KEYS_MAX)
        return STATUS_OK;
    return job_fail(job, STATUS_INVALID, "A legend has at most %d keys. Use ranges.",
                    LEGEND_KEYS_MAX);
}

static Status insert_word(Job *job, Legend *legend, Text word, Meaning meaning)
{
    char lower[WORD_LENGTH_MAX];
    if (find_word(legend, word))
        return refuse_repeat(job, word);
    TRY(check_room(job, legend));
    TRY(key_table_add(job, &legend->words, in_lower_case(word, lower), sizeof meaning));
    *(Meaning *)key_table_value(&legend->words, legend->words.count - 1) = meaning;
    return STATUS_OK;
}

static Status insert(Job *job, const Legend *legend, LegendKeys *list, Text spelling, LegendKey key)
{
    size_t at = search(list, key.low);
    if (at < list->count && list->keys[at].low <= key.high)
        return list != &legend->ranges
                   ? refuse_repeat(job, spelling)
                   : job_fail(job, STATUS_INVALID,
                              "The legend's ranges '%.15g..%.15g' and %s overlap. A range holds "
                              "both of its ends.",
                              list->keys[at].low, list->keys[at].high, text_quote(spelling).string);
    TRY(check_room(job, legend));
    LegendKey *keys = job_grow(job, list->keys, &list->capacity, list->count + 1, sizeof *keys);
    if (!keys)
        return STATUS_NO_MEMORY;
    list->keys = keys;
    memmove(keys + at + 1, keys + at, (list->count++ - at) * sizeof *keys);
    keys[at] = key;
    return job_poll(job, 100 + 4 * list->count);
}

Status legend_add(Job *job, Legend *legend, Text key, Text value)
{
    LegendKey read = {0};
    TRY(read_meaning(job, key, text_trim(value), &read.meaning));
    legend->states_cost |= real_read(text_trim(value), &(double){0});
    legend->has_costs |= read.meaning.cost != 1;
    legend->has_targets |= read.meaning.kind == CELL_TARGET;
    bool is_other = text_equals_any_case(key, "other");
    if (is_other || text_equals_any_case(key, "blank")) {
        Meaning *meaning = is_other ? &legend->other : &legend->blank;
        if (meaning->kind)
            return refuse_repeat(job, key);
        *meaning = read.meaning;
        return STATUS_OK;
    }
    if (real_read(key, &read.low)) {
        read.high = read.low;
        return insert(job, legend, &legend->numbers, key, read);
    }
    if (is_character(key)) {
        read.low = read.high = code_of(key);
        return insert(job, legend, &legend->characters, key, read);
    }
    if (key.length && read_range(key, &read))
        return insert(job, legend, &legend->ranges, key, read);
    if (is_word(key))
        return insert_word(job, legend, key, read.meaning);
    return job_fail(job, STATUS_INVALID,
                    "The legend has the key %s, but a key is one character, a number, a rising "
                    "range such as 1..9, a word, blank or other.",
                    text_quote(key).string);
}

Status legend_add_list(Job *job, Legend *legend, Text list)
{
    while (list.length) {
        /* The key has at least one character, which may be a colon or a comma. */
        const char *colon = memchr(list.bytes + 1, ':', list.length - 1);
        if (!colon)
            return job_fail(job, STATUS_INVALID,
                            "The legend holds %s, but each item is a key, a colon and a value, as "
                            "in 0:rotten,other:fresh.",
                            text_quote(list).string);
        Text key = text_between(list.bytes, colon), value;
        list = text_between(colon + 1, text_end(list));
        text_take_field(&list, ',', &value);
        TRY(legend_add(job, legend, key.length == 1 ? key : text_trim(key), value));
    }
    return STATUS_OK;
}

Meaning legend_number(const Legend *legend, double number)
{
    const Meaning *named = find(&legend->numbers, number);
    named = named ? named : find(&legend->ranges, number);
    if (named)
        return *named;
    if (!legend->numbers_are_costs)
        return legend->other;
    return (Meaning){is_cost(number) ? CELL_FRESH : CELL_UNKNOWN, fabs(number)};
}

static bool has_key_above_digits(const LegendKeys *list, double number)
{
    size_t at = search(list, number);
    return at < list->count && list->keys[at].low <= number && list->keys[at].low > 9;
}

bool legend_names_several_digits(const Legend *legend, double number)
{
    return has_key_above_digits(&legend->numbers, number) ||
           has_key_above_digits(&legend->ranges, number);
}

static Meaning look_up_character(const Legend *legend, Text character)
{
    if (is_digit(character.bytes[0]))
        return legend_number(legend, character.bytes[0] - '0');
    const Meaning *named = find(&legend->characters, code_of(character));
    if (named)
        return *named;
    return (uint8_t)character.bytes[0] < ' ' ? (Meaning){0} : legend->other;
}

void legend_finish(Legend *legend)
{
    legend->has_costs |= legend->numbers_are_costs;
    legend->only_costs = legend->numbers_are_costs &&
                         search(&legend->numbers, DBL_TRUE_MIN) == legend->numbers.count &&
                         search(&legend->ranges, DBL_TRUE_MIN) == legend->ranges.count;
    for (int number = 0; number < LEGEND_TABLED; number++)
        legend->of_whole[number] = legend_number(legend, number);
    for (char byte[1] = {1}; byte[0] < 0x7F; byte[0]++)
        legend->of_byte[(uint8_t)byte[0]] = look_up_character(legend, (Text){byte, 1});
}

Status legend_build_in(Job *job, const BuiltInLegend *built_in, Legend **legend)
{
    *legend = NULL;
    TRY(legend_start(job, legend));
    TRY(legend_add_list(job, *legend, text_of(built_in->list)));
    (*legend)->built_in = built_in;
    legend_finish(*legend);
    return STATUS_OK;
}

bool legend_names(const Legend *legend, Text character)
{
    return find(&legend->characters, code_of(character)) != NULL;
}

bool legend_sees_separator(const Legend *legend, Text text, const char *separators)
{
    for (const char *c = separators; *c && text.length; c++)
        if (memchr(text.bytes, *c, text.length) && !legend_names(legend, (Text){c, 1}))
            return true;
    return false;
}

static Text without_sign(Text word)
{
    size_t sign = word.length && is_one_of(word.bytes[0], "+-");
    return (Text){word.bytes + sign, word.length - sign};
}

/* What numpy, pandas, R and JSON write where a table of costs has no way through. */
static bool is_gap_in_costs(Text word)
{
    static const char *const gaps[] = {"inf", "infinity", "nan", "na", "null", NULL};
    return word_is_among(without_sign(word), gaps);
}

static bool is_missing_value(Text word)
{
    static const char *const others[] = {"n/a", "none", NULL};
    return is_gap_in_costs(word) || word_is_among(word, others);
}

static Meaning look_up_word(const Legend *legend, Text word)
{
    bool is_gap = is_gap_in_costs(word), truth = false;
    const Meaning *named = find_word(legend, is_gap ? without_sign(word) : word);
    if (named)
        return *named;
    if (word_as_boolean(word, &truth))
        return legend_number(legend, truth);
    if (is_gap && legend->numbers_are_costs && !legend->other.kind)
        return (Meaning){CELL_EMPTY, 1};
    return is_gap || is_word(word) ? legend->other : (Meaning){0};
}

bool may_be_thousands(Text word)
{
    text_take_prefix(&word, "-");
    Text whole = text_take_digits(&word);
    return whole.length >= 1 && whole.length <= 3 && whole.bytes[0] != '0' &&
           text_take_prefix(&word, ",") && text_take_digits(&word).length == 3 && word.length == 0;
}

Meaning legend_word(const Legend *legend, Text word)
{
    if (word.length > 1)
        word = text_trim(word);
    if (word.length == 0)
        return legend->blank;
    if (word.length == 1)
        return legend->of_byte[(uint8_t)word.bytes[0]];
    double number = 0;
    if (word_as_real(word, &number))
        return may_be_thousands(word) ? (Meaning){0} : legend_number(legend, number);
    return is_character(word) ? look_up_character(legend, word) : look_up_word(legend, word);
}

bool legend_leaves_to_other(const Legend *legend, Text word)
{
    bool truth = false;
    if (!legend->other.kind)
        return false;
    if (word.length == 1)
        return is_letter(word.bytes[0]) && !legend_names(legend, word);
    return is_word(word) && !is_character(word) && !find_word(legend, word) &&
           !is_missing_value(word) && !word_as_boolean(word, &truth);
}

Status legend_refuse(Job *job, const Legend *legend, Text word, Position at)
{
    Quoted quoted = text_quote(word);
    double number = 0;
    bool is_number = word_as_real(word, &number);
    if (may_be_thousands(word))
        return job_fail_at(job, STATUS_AMBIGUOUS, at,
                           "the comma in %s may mark thousands or decimals. Write numbers with a "
                           "point, and without grouping.",
                           quoted.string);
    if (legend->numbers_are_costs && (is_number || is_missing_value(word))) {
        job_fail_at(job, STATUS_INVALID, at, "%s is no cost, which is a number from 0 to %g.",
                    quoted.string, COST_MAX);
        return job_because(job, CAUSE_NO_COST);
    }
    if (legend->built_in) {
        job_fail_at(job, is_number ? STATUS_INVALID : STATUS_MALFORMED, at, "%s is not a cell. %s",
                    quoted.string, legend->built_in->sentence);
        return job_because(job, legend->built_in->cause);
    }
    if (!is_number && !is_character(word) && !is_word(word) && !is_missing_value(word))
        return job_fail_at(job, STATUS_MALFORMED, at,
                           "%s is not a cell, which is a number, one character or a word.%s",
                           quoted.string,
                           legend->characters.count
                               ? " If each character is a cell, give any , ; | bracket or quote "
                                 "among them a key."
                               : "");
    job_fail_at(job, STATUS_INVALID, at, "%s is %s in the legend.", quoted.string,
                legend->numbers_are_costs ? "no cost, and is not" : "not");
    return job_because(job, CAUSE_NOT_IN_LEGEND);
}

static bool meanings_equal(Meaning a, Meaning b)
{
    return a.kind == b.kind && a.cost == b.cost;
}

static bool keys_equal(const LegendKeys *a, const LegendKeys *b)
{
    for (size_t i = 0; i < MIN(a->count, b->count); i++)
        if (a->keys[i].low != b->keys[i].low || a->keys[i].high != b->keys[i].high ||
            !meanings_equal(a->keys[i].meaning, b->keys[i].meaning))
            return false;
    return a->count == b->count;
}

static bool words_equal(const Legend *a, const Legend *b)
{
    for (size_t i = 0; i < a->words.count; i++) {
        const Meaning *in_b = find_word(b, key_table_key(&a->words, i));
        if (!in_b || !meanings_equal(*in_b, *(const Meaning *)key_table_value(&a->words, i)))
            return false;
    }
    return a->words.count == b->words.count;
}

bool legend_has_same_keys(const Legend *a, const Legend *b)
{
    return keys_equal(&a->numbers, &b->numbers) && keys_equal(&a->ranges, &b->ranges) &&
           keys_equal(&a->characters, &b->characters) && words_equal(a, b) &&
           meanings_equal(a->other, b->other) && meanings_equal(a->blank, b->blank);
}
