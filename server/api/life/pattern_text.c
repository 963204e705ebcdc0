#include "server/api/life/pattern_text.h"

#include "core/format/pattern/pattern_comments.h"
#include "core/life/analysis/catalog.h"
#include "core/life/analysis/soup.h"
#include "server/api/life/pattern_name.h"

#include <inttypes.h>

/* What follows `soup:`, if the text is one line that opens so. */
static bool find_soup_id(Text text, Text *id)
{
    const size_t prefix = sizeof "soup:" - 1;
    text = text_trim(text_without_bom(text));
    if (text.length < prefix || !text_equals_any_case((Text){text.bytes, prefix}, "soup:"))
        return false;
    *id = text_between(text.bytes + prefix, text_end(text));
    return !memchr(id->bytes, '\n', id->length) && !memchr(id->bytes, '\r', id->length);
}

bool pattern_text_detect(Text text)
{
    Text id;
    return find_soup_id(text, &id) || pattern_file_detect(text) || catalog_find(text);
}

/* With a header, which centres it on a finite grid. */
static Status read_entry(Job *job, RuleBook *book, const CatalogEntry *entry, const RuleSpec *rule,
                         Pattern *pattern, PatternFormat *format)
{
    TRY(pattern_file_read(job, text_of(entry->rle), NULL, pattern, format));
    Rect bounds;
    Status status = cells_bounds(job, &pattern->cells, &bounds);
    pattern_free(job, pattern);
    TRY(status);

    Buffer file = {0};
    status = buffer_printf(job, &file, "x = %" PRId64 ", y = %" PRId64 "\n%s\n", bounds.width,
                           bounds.height, entry->rle);
    if (status == STATUS_OK)
        status = pattern_file_read_in(job, book, buffer_text(&file), rule, pattern, format);
    buffer_free(job, &file);
    return status;
}

Status pattern_text_read(Job *job, RuleBook *book, Text text, const RuleSpec *rule,
                         Pattern *pattern, PatternFormat *format, Buffer *comments)
{
    Text id;
    if (find_soup_id(text, &id)) {
        Soup soup;
        TRY(soup_of_id(job, id, &soup));
        SoupRle rle = soup_to_rle(&soup);
        return pattern_file_read_in(job, book, text_of(rle.string), rule, pattern, format);
    }
    Status status = pattern_file_read_in(job, book, text, rule, pattern, format);
    if (status == STATUS_OK && comments)
        return pattern_comments_read(job, text, *format, comments);
    if (status == STATUS_OK || status == STATUS_NO_MEMORY || status == STATUS_STOPPED)
        return status;
    const CatalogEntry *entry = catalog_find(text);
    if (entry && comments)
        TRY(pattern_comments_add_name(job, text_of(entry->name), comments));
    if (entry)
        return read_entry(job, book, entry, rule, pattern, format);
    return status == STATUS_MALFORMED ? pattern_name_refuse(job, text) : status;
}
