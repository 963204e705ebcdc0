/* @TABLE: three settings, and then variables and transitions, a line each. */
#include "core/base/key_table.h"
#include "core/format/rule_file/section.h"
#include "core/life/rule/transitions.h"

#include <stdio.h>

enum { SYMMETRIES_MAX = 7, TERMS_MAX = INPUTS + 1, DIGIT_STATES_MAX = 10 };

typedef struct {
    const char *name;
    RingSymmetry symmetry;
} NamedSymmetry;

typedef struct {
    const char *name;
    NeighbourRing ring;
    NamedSymmetry symmetries[SYMMETRIES_MAX]; /* Beside "permute". */
} Neighbourhood;

static const Neighbourhood neighbourhoods[] = {
    {"vonNeumann",
     {4, {INPUT_N, INPUT_E, INPUT_S, INPUT_W}, false},
     {{"none", {1, false}},
      {"rotate4", {4, false}},
      {"rotate4reflect", {4, true}},
      {"reflect_horizontal", {1, true}}}},
    {"Moore",
     {8, {INPUT_N, INPUT_NE, INPUT_E, INPUT_SE, INPUT_S, INPUT_SW, INPUT_W, INPUT_NW}, true},
     {{"none", {1, false}},
      {"rotate4", {4, false}},
      {"rotate8", {8, false}},
      {"rotate4reflect", {4, true}},
      {"rotate8reflect", {8, true}},
      {"reflect_horizontal", {1, true}}}},
    {"hexagonal",
     {6, {INPUT_N, INPUT_E, INPUT_SE, INPUT_S, INPUT_W, INPUT_NW}, true},
     {{"none", {1, false}},
      {"rotate2", {2, false}},
      {"rotate3", {3, false}},
      {"rotate6", {6, false}},
      {"rotate6reflect", {6, true}}}},
    {"oneDimensional",
     {2, {INPUT_W, INPUT_E}, false},
     {{"none", {1, false}}, {"reflect", {2, false}}}},
};

typedef struct {
    Text name;
    StateSet set;
    unsigned count;
    uint8_t states[STATES_MAX]; /* In the file's order, which decides between rival transitions. */
} Variable;

typedef struct {
    Section section;
    uint32_t states;
    const Neighbourhood *neighbourhood;
    Text symmetry;
    KeyTable variables;
    Transitions transitions;
} TableReader;

static Position position_of(const TableReader *reader, Text part)
{
    return section_position(&reader->section, part);
}

static Status read_neighbourhood(Job *job, TableReader *reader, Text name)
{
    for (size_t i = 0; i < COUNT_OF(neighbourhoods); i++)
        if (text_equals_any_case(name, neighbourhoods[i].name)) {
            reader->neighbourhood = &neighbourhoods[i];
            return STATUS_OK;
        }
    return job_fail_at(job, STATUS_UNSUPPORTED, position_of(reader, name),
                       "a table's neighborhood is vonNeumann, Moore, hexagonal or oneDimensional, "
                       "not %s.",
                       text_quote(name).string);
}

static Status read_symmetry(Job *job, const TableReader *reader, RingSymmetry *symmetry)
{
    *symmetry = (RingSymmetry){.rotations = 0};
    if (text_equals_any_case(reader->symmetry, "permute"))
        return STATUS_OK;
    char names[128] = "";
    for (const NamedSymmetry *known = reader->neighbourhood->symmetries; known->name; known++) {
        *symmetry = known->symmetry;
        if (text_equals_any_case(reader->symmetry, known->name))
            return STATUS_OK;
        size_t used = strlen(names);
        (void)snprintf(names + used, sizeof names - used, "%s%s", used ? ", " : "", known->name);
    }
    return job_fail_at(job, STATUS_UNSUPPORTED, position_of(reader, reader->symmetry),
                       "the symmetries of the %s neighborhood are %s and permute, not %s.",
                       reader->neighbourhood->name, names, text_quote(reader->symmetry).string);
}

/* Leaves in *line the first that is not a setting. */
static Status read_settings(Job *job, TableReader *reader, Text *line)
{
    for (;;) {
        Text value;
        TRY(section_take_line(job, &reader->section, line));
        if (section_take_setting(*line, "n_states", &value))
            TRY(section_read_number(job, &reader->section, value, "a number of states", 2,
                                    STATES_MAX, &reader->states));
        else if (section_take_setting(*line, "neighborhood", &value))
            TRY(read_neighbourhood(job, reader, value));
        else if (section_take_setting(*line, "symmetries", &value))
            reader->symmetry = value;
        else
            break;
    }
    if (!reader->states || !reader->neighbourhood || !reader->symmetry.bytes)
        return job_fail_at(job, STATUS_MALFORMED,
                           position_of(reader, line->length ? *line : reader->section.header),
                           "a @TABLE must start with n_states, neighborhood and symmetries, and "
                           "this one lacks %s.",
                           !reader->states          ? "n_states"
                           : !reader->neighbourhood ? "neighborhood"
                                                    : "symmetries");
    reader->transitions.decisions.states = reader->states;
    reader->transitions.ring = reader->neighbourhood->ring;
    return read_symmetry(job, reader, &reader->transitions.symmetry);
}

/* A state or a variable. */
typedef struct {
    Text word;
    const Variable *variable;
    uint32_t state;
} Term;

static Status read_term(Job *job, const TableReader *reader, Text word, Term *term)
{
    size_t entry = key_table_find(&reader->variables, word);
    *term = (Term){.word = word};
    if (entry != NO_ENTRY) {
        term->variable = key_table_value(&reader->variables, entry);
        return STATUS_OK;
    }
    if (!is_digit(word.bytes[0]))
        return job_fail_at(job, STATUS_MALFORMED, position_of(reader, word),
                           "%s is neither a state nor a variable that an earlier line defines.",
                           text_quote(word).string);
    return section_read_number(job, &reader->section, word, "a state", 0, reader->states - 1,
                               &term->state);
}

static void variable_add_state(Variable *variable, unsigned state)
{
    if (!memchr(variable->states, (int)state, variable->count))
        variable->states[variable->count++] = (uint8_t)state;
    state_set_add(&variable->set, state);
}

/* `rest` follows the word "var". A variable may be defined anew. */
static Status read_variable(Job *job, TableReader *reader, Text rest)
{
    static const char separators[] = "={,}";
    Variable variable = {0};
    section_take_word(&rest, separators, &variable.name);
    for (Text word; section_take_word(&rest, separators, &word);) {
        Term term;
        TRY(read_term(job, reader, word, &term));
        unsigned count = term.variable ? term.variable->count : 1;
        for (unsigned i = 0; i < count; i++)
            variable_add_state(&variable, term.variable ? term.variable->states[i] : term.state);
        TRY(job_poll(job, 10 * (uint64_t)count));
    }
    if (!variable.count)
        return job_fail_at(job, STATUS_MALFORMED, position_of(reader, variable.name),
                           "a variable needs a name and states, as in var a={0,1}.");
    KeyTable *variables = &reader->variables;
    if (key_table_find(variables, variable.name) == NO_ENTRY)
        TRY(key_table_add(job, variables, variable.name, sizeof variable));
    memcpy(key_table_value(variables, key_table_find(variables, variable.name)), &variable,
           sizeof variable);
    return STATUS_OK;
}

/* With few states, each may be one digit, and no comma is needed. */
static Status read_terms(Job *job, const TableReader *reader, Text line, size_t count, Term *terms)
{
    Text rest = line, word;
    bool packed =
        reader->states <= DIGIT_STATES_MAX && text_take_digits(&rest).length == line.length;
    size_t found = 0;
    for (rest = line; packed ? found < line.length : section_take_word(&rest, ",", &word); found++)
        if (found < count)
            TRY(read_term(job, reader, packed ? (Text){line.bytes + found, 1} : word,
                          &terms[found]));
    if (found != count)
        return job_fail_at(job, STATUS_MALFORMED, position_of(reader, line),
                           "a transition of the %s neighborhood has %zu entries (the cell, its "
                           "neighbours and its next state), but this one has %zu.",
                           reader->neighbourhood->name, count, found);
    return STATUS_OK;
}

/* A variable that occurs twice in a transition stands for one of its states at a time. */
typedef struct {
    const Variable *variable;
    unsigned place;
} Binding;

typedef struct {
    Binding items[TERMS_MAX / 2];
    size_t count;
} Bindings;

static const Binding *binding_of(const Bindings *bindings, const Variable *variable)
{
    for (size_t i = 0; i < bindings->count; i++)
        if (bindings->items[i].variable == variable)
            return &bindings->items[i];
    return NULL;
}

static bool sorts_before(Text a, Text b)
{
    int order = memcmp(a.bytes, b.bytes, MIN(a.length, b.length));
    return order ? order < 0 : a.length < b.length;
}

/* They are sorted by name, as Golly tries the states of the first name fastest. */
static Bindings bind(const Term *terms, size_t count)
{
    Bindings bindings = {0};
    for (size_t i = 0; i < count; i++) {
        const Variable *variable = terms[i].variable;
        bool repeats = false;
        for (size_t j = 0; j < i; j++)
            repeats |= variable && terms[j].variable == variable;
        if (!repeats || binding_of(&bindings, variable))
            continue;
        size_t at = bindings.count++;
        for (; at && sorts_before(variable->name, bindings.items[at - 1].variable->name); at--)
            bindings.items[at] = bindings.items[at - 1];
        bindings.items[at] = (Binding){variable, 0};
    }
    return bindings;
}

static bool bind_next(Bindings *bindings)
{
    for (Binding *binding = bindings->items; binding < bindings->items + bindings->count;
         binding++) {
        if (++binding->place < binding->variable->count)
            return true;
        binding->place = 0;
    }
    return false;
}

/* The one state of a term, or the first of a variable that is not bound. */
static unsigned state_of(const Term *term, const Bindings *bindings)
{
    if (!term->variable)
        return term->state;
    const Binding *binding = binding_of(bindings, term->variable);
    return term->variable->states[binding ? binding->place : 0];
}

static StateSet states_of(const Term *term, const Bindings *bindings)
{
    if (term->variable && !binding_of(bindings, term->variable))
        return term->variable->set;
    StateSet set = {{0}};
    state_set_add(&set, state_of(term, bindings));
    return set;
}

static Status read_transition(Job *job, TableReader *reader, Text line)
{
    size_t neighbours = reader->transitions.ring.count, count = neighbours + 2;
    Term terms[TERMS_MAX] = {0};
    TRY(read_terms(job, reader, line, count, terms));
    Bindings bindings = bind(terms, count);
    const Term *last = &terms[count - 1];
    if (last->variable && last->variable->count > 1 && !binding_of(&bindings, last->variable))
        return job_fail_at(job, STATUS_MALFORMED, position_of(reader, last->word),
                           "the next state is the variable %s, which stands for no input of this "
                           "transition.",
                           text_quote(last->word).string);
    do {
        Transition transition = {.self = states_of(&terms[0], &bindings),
                                 .outcome = state_of(last, &bindings)};
        for (size_t i = 0; i < neighbours; i++)
            transition.neighbours[i] = states_of(&terms[i + 1], &bindings);
        TRY(transitions_add(job, &reader->transitions, &transition));
    } while (bind_next(&bindings));
    return STATUS_OK;
}

static Status read_line(Job *job, TableReader *reader, Text line)
{
    Text rest = line, word;
    section_take_word(&rest, "", &word);
    if (text_equals_any_case(word, "var"))
        return read_variable(job, reader, rest);
    if (section_take_setting(line, "n_states", &rest) ||
        section_take_setting(line, "neighborhood", &rest) ||
        section_take_setting(line, "symmetries", &rest))
        return job_fail_at(job, STATUS_MALFORMED, position_of(reader, line),
                           "a table's settings hold for all of it, and must come before its "
                           "variables and transitions.");
    return read_transition(job, reader, line);
}

static Status read_table(Job *job, TableReader *reader, RuleTree **tree)
{
    Text line;
    TRY(read_settings(job, reader, &line));
    while (line.length) {
        TRY(read_line(job, reader, line));
        TRY(section_take_line(job, &reader->section, &line));
    }
    TRY(rule_tree_create(job, reader->states, tree));
    return transitions_finish(job, &reader->transitions, *tree);
}

Status table_section_read(Job *job, Section section, RuleTree **tree)
{
    TableReader reader = {.section = section};
    Status status = read_table(job, &reader, tree);
    key_table_free(job, &reader.variables);
    decisions_free(job, &reader.transitions.decisions);
    return status;
}
