#include "core/format/rule_file/rule_file.h"

#include "core/format/rule_file/section.h"

#include <string.h>

typedef struct {
    Text name;
    Section rule, colours; /* A header without bytes marks one that is missing. */
    bool rule_is_tree;
} Outline;

static Status read_name(Job *job, const Section *file, Text line, Text *name)
{
    Text keyword;
    section_take_word(&line, "", &keyword);
    *name = text_trim(line);
    if (!text_equals(keyword, "@RULE") || !name->length)
        return job_fail_at(job, STATUS_MALFORMED, section_position(file, keyword),
                           "a rule file must start with @RULE and the rule's name.");
    /* The name is written into pattern files, where each of these would end it. */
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
static Section *section_named(Outline *outline, Text keyword)
{
    if (text_equals(keyword, "@COLORS"))
        return outline->colours.header.bytes ? NULL : &outline->colours;
    if (outline->rule.header.bytes)
        return NULL;
    outline->rule_is_tree = text_equals(keyword, "@TREE");
    return outline->rule_is_tree || text_equals(keyword, "@TABLE") ? &outline->rule : NULL;
}

static Status find_sections(Job *job, Section file, Outline *outline)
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
    else if (state < tree->states) /* Related rules share lists that have more. */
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
    Outline outline = {0};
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
