/* GET /life/patterns */
#include "core/life/analysis/catalog.h"
#include "server/api/endpoint.h"
#include "server/base/json_writer.h"

#include <pthread.h>
#include <string.h>

enum { ENTRY_LENGTH_MAX = 128 };

static const char *const kind_names[] = {
    [CATALOG_STILL_LIFE] = "still-life", [CATALOG_OSCILLATOR] = "oscillator",
    [CATALOG_SPACESHIP] = "spaceship",   [CATALOG_GUN] = "gun",
    [CATALOG_PUFFER] = "puffer",         [CATALOG_RAKE] = "rake",
    [CATALOG_METHUSELAH] = "methuselah",
};

/* Writes nothing for a pattern that has none. */
static Status write_aliases(Writer *writer, const char *name)
{
    size_t count = 0;
    for (const CatalogAlias *row = catalog_aliases; row->alias; row++) {
        if (strcmp(row->name, name) != 0)
            continue;
        if (count++ == 0)
            TRY(writer_open_array(writer, "aliases"));
        TRY(writer_string(writer, NULL, row->alias));
    }
    return count ? writer_close_array(writer) : STATUS_OK;
}

static Status write_list(Writer *writer)
{
    TRY(writer_open_object(writer, NULL));
    TRY(writer_open_array(writer, "patterns"));
    for (const CatalogEntry *entry = catalog; entry->name; entry++) {
        TRY(writer_open_object(writer, NULL));
        TRY(writer_string(writer, "name", entry->name));
        TRY(write_aliases(writer, entry->name));
        TRY(writer_string(writer, "kind", kind_names[entry->kind]));
        TRY(entry->period ? writer_whole(writer, "period", entry->period)
                          : writer_null(writer, "period"));
        TRY(writer_whole(writer, "population", entry->population));
        TRY(writer_close_object(writer));
    }
    TRY(writer_close_array(writer));
    return writer_finish(writer);
}

static Text list;

static void make_list(void)
{
    static char bytes[CATALOG_NAMES_MAX * ENTRY_LENGTH_MAX];
    FixedOutput output;
    Writer writer = writer_start_fixed(&output, bytes, sizeof bytes);
    list = write_list(&writer) == STATUS_OK ? buffer_text(&output.buffer) : text_of("");
}

Text pattern_list(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_list);
    return list;
}
