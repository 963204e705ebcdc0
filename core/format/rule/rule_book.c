#include "core/format/rule/rule_book.h"

#include "core/format/rule/rule_file.h"
#include "core/format/utf16.h"

static const RuleTree *library_find(const RuleLibrary *library, Text name,
                                    bool (*matches)(Text, const char *))
{
    for (size_t i = 0; library && i < library->count; i++)
        if (matches(name, library->tables[i]->name))
            return library->tables[i];
    return NULL;
}

Status rule_library_add(Job *job, RuleLibrary *library, Text file)
{
    RuleTree **tables =
        job_grow(job, library->tables, &library->capacity, library->count + 1, sizeof(RuleTree *));
    if (!tables)
        return STATUS_NO_MEMORY;
    library->tables = tables;
    RuleTree *table = NULL;
    file = text_without_bom(file);
    TRY(rule_file_read(job, file, file, &table));
    if (library_find(library, text_of(table->name), text_equals)) {
        job_fail(job, STATUS_AMBIGUOUS, "Another file has a rule named %s.", table->name);
        rule_tree_free(job, table);
        return STATUS_AMBIGUOUS;
    }
    tables[library->count++] = table;
    return STATUS_OK;
}

void rule_library_free(Job *job, RuleLibrary *library)
{
    for (size_t i = 0; i < library->count; i++)
        rule_tree_free(job, library->tables[i]);
    job_free(job, library->tables);
    *library = (RuleLibrary){0};
}

/* Copies a rule file from its @RULE line on, in a form that a pattern file can hold. */
static Status copy_rule_file(Job *job, Text file, Buffer *out)
{
    bool has_begun = false;
    for (Text line; text_take_line(&file, &line);) {
        TRY(job_poll(job, 20 + line.length));
        line = text_trim(line);
        has_begun |= text_starts_with(line, "@RULE");
        if (has_begun)
            TRY(utf8_append_line(job, out, line));
    }
    return STATUS_OK;
}

/* Several parts of one request may each bring the table. */
static Status check_same_table(Job *job, const RuleBook *book, Text file)
{
    Buffer copy = {0};
    Status status = copy_rule_file(job, file, &copy);
    Text first = text_trim(buffer_text(&book->sent_text)), second = text_trim(buffer_text(&copy));
    bool same =
        first.length == second.length && memcmp(first.bytes, second.bytes, first.length) == 0;
    buffer_free(job, &copy);
    if (status != STATUS_OK || same)
        return status;
    return job_fail(job, STATUS_AMBIGUOUS,
                    "The pattern holds a rule file, and a different one for %s was given too. Keep "
                    "one.",
                    book->sent->name);
}

Status rule_book_take_part(Job *job, RuleBook *book, Text whole, Text file)
{
    if (book->sent)
        return check_same_table(job, book, file);
    TRY(rule_file_read(job, whole, file, &book->sent));
    return copy_rule_file(job, file, &book->sent_text);
}

Status rule_book_take(Job *job, RuleBook *book, Text file)
{
    file = text_without_bom(file);
    return rule_book_take_part(job, book, file, text_trim(file));
}

const char *rule_book_sent_name(const RuleBook *book)
{
    return book->sent ? book->sent->name : NULL;
}

bool rule_book_find_sent(const RuleBook *book, Text name, Rule *rule)
{
    bool found = book->sent && text_equals_any_case(name, book->sent->name);
    if (found) {
        *rule = rule_of_tree(book->sent);
        rule->file = buffer_text(&book->sent_text);
    }
    return found;
}

bool rule_book_find_loaded(const RuleBook *book, Text name, Rule *rule)
{
    const RuleTree *table = library_find(book->library, name, text_equals);
    table = table ? table : library_find(book->library, name, text_equals_any_case);
    if (table)
        *rule = rule_of_tree(table);
    return table != NULL;
}

void rule_book_free(Job *job, RuleBook *book)
{
    rule_tree_free(job, book->sent);
    buffer_free(job, &book->sent_text);
    *book = (RuleBook){0};
}
