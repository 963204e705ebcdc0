#include "core/format/states/rule_book.h"

#include "core/format/rule_file/rule_file.h"
#include "core/format/states/embedded_rule.h"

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

/* Several patterns of one run may each bring the table. */
static Status check_same_table(Job *job, const RuleBook *book, Text file)
{
    Buffer copy = {0};
    Status status = embedded_rule_copy(job, file, &copy);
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

static Status take(Job *job, RuleBook *book, Text whole, Text file)
{
    if (book->sent)
        return check_same_table(job, book, file);
    TRY(rule_file_read(job, whole, file, &book->sent));
    return embedded_rule_copy(job, file, &book->sent_text);
}

Status rule_book_take(Job *job, RuleBook *book, Text file)
{
    file = text_without_bom(file);
    return take(job, book, file, text_trim(file));
}

const char *rule_book_sent_name(const RuleBook *book)
{
    return book->sent ? book->sent->name : NULL;
}

static Status take_embedded(Job *job, RuleBook *book, Text pattern, Text name)
{
    Text file = {0};
    TRY(embedded_rule_find(job, pattern, name, &file));
    return file.bytes ? take(job, book, pattern, file) : STATUS_OK;
}

static Status take_from_pattern(Job *job, RuleBook *book, Text name)
{
    if (!book->pattern.length || !memchr(book->pattern.bytes, '@', book->pattern.length))
        return STATUS_OK;
    TRY(take_embedded(job, book, book->pattern, name));
    Buffer tagged = {0};
    Status status = embedded_rule_untag(job, book->pattern, &tagged);
    if (status == STATUS_OK)
        status = take_embedded(job, book, buffer_text(&tagged), name);
    buffer_free(job, &tagged);
    return status;
}

static Rule rule_of(const RuleTree *table, Text file)
{
    Rule rule = {.family = RULE_FROM_FILE, .tree = table, .file = file};
    memcpy(rule.name, table->name, sizeof table->name);
    return rule;
}

Status rule_book_find_sent(Job *job, RuleBook *book, Text name, Rule *rule, bool *found)
{
    TRY(take_from_pattern(job, book, name));
    *found = book->sent && text_equals_any_case(name, book->sent->name);
    if (*found)
        *rule = rule_of(book->sent, buffer_text(&book->sent_text));
    return STATUS_OK;
}

bool rule_book_find_loaded(const RuleBook *book, Text name, Rule *rule)
{
    const RuleTree *table = library_find(book->library, name, text_equals);
    table = table ? table : library_find(book->library, name, text_equals_any_case);
    if (table)
        *rule = rule_of(table, (Text){0});
    return table != NULL;
}

void rule_book_free(Job *job, RuleBook *book)
{
    rule_tree_free(job, book->sent);
    buffer_free(job, &book->sent_text);
    *book = (RuleBook){0};
}
