/*
 * A rule file is a list of sections, each opened by a line such as @TABLE. This file reads the
 * words of a section, then a table, then a tree, and last the file as a whole with its colours.
 * Both a table and a tree are compiled to a RuleTree.
 */
#include "core/format/rule/rule_file.h"

#include "core/base/key_table.h"
#include "core/life/rule/rule_tree.h"
#include "core/life/rule/transitions.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    Text whole;  /* A failure's line is counted from the start of this. */
    Text header; /* The line that opens the section. */
    Text rest;   /* The lines that are still to be read. */
} Section;

static Position section_position(const Section *section, Text part)
{
    return text_position(section->whole, part.bytes);
}

/* Takes the next line that is not blank once its comment is cut off. At the end it is empty. */
static Status section_take_line(Job *job, Section *section, Text *line)
{
    while (text_take_line(&section->rest, line)) {
        TRY(job_poll(job, 10 + line->length));
        const char *comment = memchr(line->bytes, '#', line->length);
        *line = text_trim(comment ? text_between(line->bytes, comment) : *line);
        if (line->length)
            return STATUS_OK;
    }
    *line = section->rest;
    return STATUS_OK;
}

static bool ends_word(char c, const char *separators)
{
    return is_space(c) || (!is_digit(c) && c && strchr(separators, c));
}

/* Takes the next word. Spaces and any of the separators end it. */
static bool section_take_word(Text *line, const char *separators, Text *word)
{
    const char *start = line->bytes, *limit = text_end(*line);
    while (start < limit && ends_word(*start, separators))
        start++;
    const char *end = start;
    while (end < limit && !ends_word(*end, separators))
        end++;
    *word = text_between(start, end);
    *line = text_between(end, limit);
    return word->length > 0;
}

/* Takes "name: value" or "name = value", in any letter case, if the line is that. */
static bool section_take_setting(Text line, const char *name, Text *value)
{
    size_t length = strlen(name);
    if (line.length <= length || !text_equals_any_case((Text){line.bytes, length}, name))
        return false;
    *value = text_trim(text_between(line.bytes + length, text_end(line)));
    if (!text_take_prefix(value, ":") && !text_take_prefix(value, "="))
        return false;
    *value = text_trim(*value);
    return true;
}

/* `what` names the number in a failure, as in "a state". */
static Status section_read_number(Job *job, const Section *section, Text word, const char *what,
                                  uint32_t least, uint32_t most, uint32_t *number)
{
    uint64_t value = 0;
    size_t read = 0;
    for (; read < word.length && is_digit(word.bytes[read]) && value <= most; read++)
        value = 10 * value + (uint64_t)(word.bytes[read] - '0');
    if (!read || read < word.length || value < least || value > most)
        return job_fail_at(job, STATUS_MALFORMED, section_position(section, word),
                           "the rule file needs %s from %" PRIu32 " to %" PRIu32 ", but has %s.",
                           what, least, most, word.length ? text_quote(word).string : "nothing");
    *number = (uint32_t)value;
    return STATUS_OK;
}

/* @TABLE: three settings, and then variables and transitions, a line each. */

enum { SYMMETRIES_MAX = 7, TERMS_MAX = INPUTS + 1, DIGIT_STATES_MAX = 10 };

typedef struct {
    const char *name;
    RingSymmetry symmetry;
} NamedSymmetry;

typedef struct {
    const char *name;
    NeighbourRing ring;
    NamedSymmetry symmetries[SYMMETRIES_MAX]; /* Every neighbourhood also has "permute". */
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
    uint8_t states[STATES_MAX]; /* In the file's order, in which their transitions are tried. */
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

/* Leaves in *line the first line that is not a setting. */
static Status read_table_settings(Job *job, TableReader *reader, Text *line)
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

/* Bindings are sorted by name, because Golly steps through the first name's states innermost. */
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

/* The state that a term now stands for. An unbound variable gives its first state. */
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

static Status read_table_line(Job *job, TableReader *reader, Text line)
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
    TRY(read_table_settings(job, reader, &line));
    while (line.length) {
        TRY(read_table_line(job, reader, line));
        TRY(section_take_line(job, &reader->section, &line));
    }
    TRY(rule_tree_create(job, reader->states, tree));
    return transitions_finish(job, &reader->transitions, *tree);
}

static Status table_section_read(Job *job, Section section, RuleTree **tree)
{
    TableReader reader = {.section = section};
    Status status = read_table(job, &reader, tree);
    key_table_free(job, &reader.variables);
    decisions_free(job, &reader.transitions.decisions);
    return status;
}

/*
 * @TREE: three settings, and then a line for each node, which gives its depth and an entry for each
 * state. The file's tree tests the cell itself last and a RuleTree tests it first, so the nodes are
 * copied once for each state of the cell.
 */

typedef struct {
    Section section;
    uint32_t states, neighbours, nodes; /* As the settings state them. */
    uint32_t *rows;                     /* For each node so far: its depth, and then its entries. */
    size_t count, capacity;
    Decision *copies; /* Each node's copy, for the state of the cell that is being done. */
    Decisions decisions;
} TreeReader;

static uint32_t *row_of(const TreeReader *reader, size_t node)
{
    return reader->rows + node * (reader->states + 1);
}

static Status read_tree_setting(Job *job, TreeReader *reader, Text line)
{
    const Section *section = &reader->section;
    Text value;
    if (section_take_setting(line, "num_states", &value))
        return section_read_number(job, section, value, "a number of states", 2, STATES_MAX,
                                   &reader->states);
    if (section_take_setting(line, "num_nodes", &value))
        return section_read_number(job, section, value, "a number of nodes", 1, INT32_MAX,
                                   &reader->nodes);
    if (!section_take_setting(line, "num_neighbors", &value))
        return job_fail_at(job, STATUS_MALFORMED, section_position(section, line),
                           "a @TREE must start with num_states, num_neighbors and num_nodes.");
    reader->neighbours = text_equals(value, "4") ? 4 : text_equals(value, "8") ? 8 : 0;
    if (!reader->neighbours)
        return job_fail_at(job, STATUS_MALFORMED, section_position(section, value),
                           "num_neighbors is 4 or 8, not %s.", text_quote(value).string);
    return STATUS_OK;
}

static Status read_entry(Job *job, const TreeReader *reader, Text word, uint32_t depth,
                         uint32_t *entry)
{
    const Section *section = &reader->section;
    if (depth == 1)
        return section_read_number(job, section, word, "a state", 0, reader->states - 1, entry);
    TRY(section_read_number(job, section, word, "a node", 0, reader->nodes - 1, entry));
    if (*entry >= reader->count || row_of(reader, *entry)[0] != depth - 1)
        return job_fail_at(job, STATUS_MALFORMED, section_position(section, word),
                           "node %" PRIu32 " is not an earlier node of depth %" PRIu32 ".", *entry,
                           depth - 1);
    return STATUS_OK;
}

static Status read_node(Job *job, TreeReader *reader, Text line)
{
    const Section *section = &reader->section;
    uint32_t *rows = job_grow(job, reader->rows, &reader->capacity, reader->count + 1,
                              (reader->states + 1) * sizeof *rows);
    if (!rows)
        return STATUS_NO_MEMORY;
    reader->rows = rows;
    uint32_t *row = row_of(reader, reader->count);
    Text word;
    section_take_word(&line, "", &word);
    TRY(section_read_number(job, section, word, "a depth", 1, reader->neighbours + 1, &row[0]));
    for (size_t i = 1; i <= reader->states; i++) {
        section_take_word(&line, "", &word);
        TRY(read_entry(job, reader, word, row[0], &row[i]));
    }
    if (section_take_word(&line, "", &word))
        return job_fail_at(job, STATUS_MALFORMED, section_position(section, word),
                           "a node has a depth and %" PRIu32 " entries, but this one goes on.",
                           reader->states);
    reader->count++;
    return STATUS_OK;
}

static Status read_tree_lines(Job *job, TreeReader *reader)
{
    Text line, last = reader->section.header;
    TRY(section_take_line(job, &reader->section, &line));
    while (line.length) {
        bool has_settings = reader->states && reader->neighbours && reader->nodes;
        TRY((has_settings ? read_node : read_tree_setting)(job, reader, line));
        last = line;
        TRY(section_take_line(job, &reader->section, &line));
    }
    Position end = section_position(&reader->section, last);
    if (!reader->count)
        return job_fail_at(job, STATUS_MALFORMED, end, "the @TREE ends without a node.");
    if (reader->count != reader->nodes)
        return job_fail_at(job, STATUS_MALFORMED, end,
                           "the @TREE ends after %zu nodes, but num_nodes is %" PRIu32 ".",
                           reader->count, reader->nodes);
    if (row_of(reader, reader->count - 1)[0] != reader->neighbours + 1)
        return job_fail_at(job, STATUS_MALFORMED, end,
                           "the last node is the root, and needs a depth of %" PRIu32 ".",
                           reader->neighbours + 1);
    return STATUS_OK;
}

static Status copy_nodes(Job *job, TreeReader *reader, unsigned own_state)
{
    for (size_t node = 0; node < reader->count; node++) {
        const uint32_t *row = row_of(reader, node), *entries = row + 1;
        if (row[0] == 1) {
            reader->copies[node] = decision_of_state(entries[own_state]);
            TRY(job_poll(job, 10));
            continue;
        }
        Decision outcomes[STATES_MAX];
        for (size_t state = 0; state < reader->states; state++)
            outcomes[state] = reader->copies[entries[state]];
        TRY(decide_by_state(job, &reader->decisions, outcomes, &reader->copies[node]));
    }
    return STATUS_OK;
}

static Status read_tree(Job *job, TreeReader *reader, RuleTree **tree)
{
    TRY(read_tree_lines(job, reader));
    reader->decisions.states = reader->states;
    reader->copies = job_alloc(job, reader->count, sizeof *reader->copies);
    if (!reader->copies)
        return STATUS_NO_MEMORY;
    Decision roots[STATES_MAX], root = UNDECIDED;
    for (unsigned state = 0; state < reader->states; state++) {
        TRY(copy_nodes(job, reader, state));
        roots[state] = reader->copies[reader->count - 1];
    }
    TRY(decide_by_state(job, &reader->decisions, roots, &root));
    TRY(rule_tree_create(job, reader->states, tree));
    (*tree)->has_corners = reader->neighbours == 8;
    return decisions_finish(job, &reader->decisions, root, *tree);
}

static Status tree_section_read(Job *job, Section section, RuleTree **tree)
{
    TreeReader reader = {.section = section};
    Status status = read_tree(job, &reader, tree);
    job_free(job, reader.rows);
    job_free(job, reader.copies);
    decisions_free(job, &reader.decisions);
    return status;
}

/* The file as a whole */

typedef struct {
    Text name;
    Section rule, colours; /* A section that is missing has no header. */
    bool rule_is_tree;
} FileOutline;

static Status read_name(Job *job, const Section *file, Text line, Text *name)
{
    Text keyword;
    section_take_word(&line, "", &keyword);
    *name = text_trim(line);
    if (!text_equals(keyword, "@RULE") || !name->length)
        return job_fail_at(job, STATUS_MALFORMED, section_position(file, keyword),
                           "a rule file must start with @RULE and the rule's name.");
    /* The name is written into pattern files, where a space, a colon or a comma would end it. */
    bool fits = name->length <= RULE_NAME_MAX;
    for (size_t i = 0; fits && i < name->length; i++)
        fits = name->bytes[i] > ' ' && name->bytes[i] <= '~' && !strchr(":,", name->bytes[i]);
    if (!fits)
        return job_fail_at(job, STATUS_MALFORMED, section_position(file, *name),
                           "a rule's name is up to %d ASCII characters, without a space, a colon "
                           "or a comma, but this one is %s.",
                           RULE_NAME_MAX, text_quote(*name).string);
    return STATUS_OK;
}

/* As in Golly, the first table or tree counts, and sections for other programs are passed over. */
static Section *section_named(FileOutline *outline, Text keyword)
{
    if (text_equals(keyword, "@COLORS"))
        return outline->colours.header.bytes ? NULL : &outline->colours;
    if (outline->rule.header.bytes)
        return NULL;
    outline->rule_is_tree = text_equals(keyword, "@TREE");
    return outline->rule_is_tree || text_equals(keyword, "@TABLE") ? &outline->rule : NULL;
}

static Status find_sections(Job *job, Section file, FileOutline *outline)
{
    Section *open = NULL;
    Text line;
    while (text_take_line(&file.rest, &line)) {
        TRY(job_poll(job, 10 + line.length));
        Text header = text_trim(line), after = header, keyword;
        if (!text_starts_with(header, "@"))
            continue;
        section_take_word(&after, "#", &keyword);
        if (text_equals(keyword, "@RULE"))
            return job_fail_at(job, STATUS_MALFORMED, section_position(&file, header),
                               "a second @RULE starts here, but a rule file holds one rule.");
        if (open)
            open->rest = text_between(open->rest.bytes, line.bytes);
        open = section_named(outline, keyword);
        if (open)
            *open = (Section){file.whole, header, file.rest};
    }
    return STATUS_OK;
}

/* A line is a state and its colour, or the two ends of a gradient. Words may follow. */
static Status read_colour_line(Job *job, const Section *section, Text line, RuleTree *tree)
{
    enum { ONE_STATE = 4, GRADIENT = 6 };
    Text words[GRADIENT], rest = line;
    size_t count = 0;
    while (count < GRADIENT && section_take_word(&rest, ",", &words[count]) &&
           is_digit(words[count].bytes[0]))
        count++;
    if (!count)
        return STATUS_OK;
    if (count < ONE_STATE)
        return job_fail_at(job, STATUS_MALFORMED, section_position(section, line),
                           "a line of @COLORS is a state with its red, green and blue, or two such "
                           "colours without a state.");
    bool is_gradient = count == GRADIENT;
    uint32_t state = 0;
    uint64_t channels = 0;
    if (!is_gradient)
        TRY(section_read_number(job, section, words[0], "a state", 0, UINT32_MAX, &state));
    for (size_t i = !is_gradient; i < (is_gradient ? GRADIENT : ONE_STATE); i++) {
        uint32_t channel = 0;
        Text digits = text_take_digits(&words[i]);
        TRY(section_read_number(job, section, digits, "a part of a colour", 0, 255, &channel));
        channels = channels << 8 | channel;
    }
    if (is_gradient)
        colours_grade(tree->colours, tree->states, (uint32_t)(channels >> 24), channels & 0xFFFFFF);
    else if (state < tree->states) /* A list that related rules share may have more states. */
        tree->colours[state] = (uint32_t)channels;
    return STATUS_OK;
}

static Status read_colours(Job *job, Section section, RuleTree *tree)
{
    for (;;) {
        Text line;
        TRY(section_take_line(job, &section, &line));
        if (!line.length)
            return STATUS_OK;
        TRY(read_colour_line(job, &section, line, tree));
    }
}

static Status read_file(Job *job, Section file, RuleTree **tree)
{
    if (file.rest.length > RULE_FILE_BYTES_MAX)
        return job_fail(job, STATUS_INVALID, "A rule file may have %d bytes, and this one has %zu.",
                        RULE_FILE_BYTES_MAX, file.rest.length);
    FileOutline outline = {0};
    TRY(section_take_line(job, &file, &file.header));
    TRY(read_name(job, &file, file.header, &outline.name));
    TRY(find_sections(job, file, &outline));
    if (!outline.rule.header.bytes)
        return job_fail_at(job, STATUS_MALFORMED, section_position(&file, file.header),
                           "the rule %s has neither a @TABLE nor a @TREE.",
                           text_quote(outline.name).string);
    TRY((outline.rule_is_tree ? tree_section_read : table_section_read)(job, outline.rule, tree));
    memcpy((*tree)->name, outline.name.bytes, outline.name.length);
    return read_colours(job, outline.colours, *tree);
}

Status rule_file_read(Job *job, Text whole, Text file, RuleTree **tree)
{
    *tree = NULL;
    Status status = read_file(job, (Section){.whole = whole, .rest = text_without_bom(file)}, tree);
    if (status != STATUS_OK) {
        rule_tree_free(job, *tree);
        *tree = NULL;
    }
    return status;
}
