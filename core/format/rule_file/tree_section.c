/*
 * @TREE: three settings, and then a line for each node, which gives its depth and an entry for each
 * state. The file's tree asks for the cell itself last, so it is copied once for each of its
 * states.
 */
#include "core/format/rule_file/section.h"
#include "core/life/rule/rule_tree.h"

#include <inttypes.h>

typedef struct {
    Section section;
    uint32_t states, neighbours, nodes; /* As the settings state them. */
    uint32_t *rows;                     /* Of the nodes so far, as their lines have them. */
    size_t count, capacity;
    Decision *copies; /* Of each node, for one state of the cell. */
    Decisions decisions;
} TreeReader;

static uint32_t *row_of(const TreeReader *reader, size_t node)
{
    return reader->rows + node * (reader->states + 1);
}

static Status read_setting(Job *job, TreeReader *reader, Text line)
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

static Status read_lines(Job *job, TreeReader *reader)
{
    Text line, last = reader->section.header;
    TRY(section_take_line(job, &reader->section, &line));
    while (line.length) {
        bool has_settings = reader->states && reader->neighbours && reader->nodes;
        TRY((has_settings ? read_node : read_setting)(job, reader, line));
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
    TRY(read_lines(job, reader));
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

Status tree_section_read(Job *job, Section section, RuleTree **tree)
{
    TreeReader reader = {.section = section};
    Status status = read_tree(job, &reader, tree);
    job_free(job, reader.rows);
    job_free(job, reader.copies);
    decisions_free(job, &reader.decisions);
    return status;
}
