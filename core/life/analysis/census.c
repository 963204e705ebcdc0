/* The census: counts objects by their apgcodes. */
#include "core/base/sort.h"
#include "core/life/analysis/analysis.h"

#include <string.h>

/* Makes an entry for each object. */
static Status list_objects(Job *job, const ObjectSet *objects, int64_t generation, const Rule *rule,
                           Census *census)
{
    if (objects->count == 0)
        return STATUS_OK;
    Symmetries symmetries = symmetries_of(rule);
    for (size_t i = 0; i < objects->count; i++) {
        Apgcode code;
        TRY(apgcode_write(job, objects, &objects->objects[i], symmetries, &code));
        TRY(buffer_append(job, &census->codes, code.string, strlen(code.string) + 1));
    }
    const char *code = census->codes.bytes;
    for (size_t i = 0; i < objects->count; i++, code += strlen(code) + 1) {
        CellSpan phase = object_set_phase(objects, &objects->objects[i], generation);
        census->entries[census->count++] =
            (CensusEntry){.apgcode = *code ? code : NULL, .count = 1, .cells = phase.count};
        TRY(job_poll(job, 50));
    }
    return STATUS_OK;
}

static bool has_earlier_code(const void *first, const void *second)
{
    const CensusEntry *a = first, *b = second;
    if (a->apgcode && b->apgcode)
        return strcmp(a->apgcode, b->apgcode) < 0;
    return a->apgcode || (!b->apgcode && a->cells > b->cells);
}

static bool is_commoner(const void *a, const void *b)
{
    return ((const CensusEntry *)a)->count > ((const CensusEntry *)b)->count;
}

/* Merges neighbouring entries that have the same code. */
static Status merge_entries(Job *job, Census *census)
{
    size_t kept = 0;
    for (size_t i = 0; i < census->count; i++) {
        CensusEntry entry = census->entries[i];
        CensusEntry *last = kept ? &census->entries[kept - 1] : NULL;
        if (last && entry.apgcode && !has_earlier_code(last, &entry)) {
            last->count++;
            last->cells += entry.cells;
        } else {
            census->entries[kept++] = entry;
        }
        TRY(job_poll(job, 50));
    }
    census->count = kept;
    return STATUS_OK;
}

static Status fill(Job *job, const ObjectSet *objects, int64_t generation, const Rule *rule,
                   Census *census)
{
    census->entries = job_alloc(job, MAX(objects->count, 1), sizeof *census->entries);
    if (!census->entries)
        return STATUS_NO_MEMORY;
    TRY(list_objects(job, objects, generation, rule, census));
    TRY(sort(job, census->entries, census->count, sizeof *census->entries, has_earlier_code));
    TRY(merge_entries(job, census));
    return sort(job, census->entries, census->count, sizeof *census->entries, is_commoner);
}

Status census_of_objects(Job *job, const ObjectSet *objects, int64_t generation, const Rule *rule,
                         Census *census)
{
    *census = (Census){0};
    Status status = fill(job, objects, generation, rule, census);
    if (status != STATUS_OK)
        census_free(job, census);
    return status;
}

Status census_take(Job *job, const Analysis *analysis, const Rule *rule, Census *census)
{
    TRY(census_of_objects(job, &analysis->objects, analysis->lifespan, rule, census));
    bool was_too_large_to_take_apart = census->count == 0 && analysis->period > 0;
    if (was_too_large_to_take_apart)
        census->entries[census->count++] = (CensusEntry){.count = 1, .cells = analysis->population};
    return STATUS_OK;
}

void census_free(Job *job, Census *census)
{
    job_free(job, census->entries);
    buffer_free(job, &census->codes);
    *census = (Census){0};
}
