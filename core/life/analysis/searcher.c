#include "core/life/analysis/searcher.h"

void searcher_free(Job *job, Searcher *searcher)
{
    findings_free(job, &searcher->findings);
    known_clusters_free(job, &searcher->known);
    buffer_free(job, &searcher->shape);
    buffer_free(job, &searcher->found);
}

/* Notes the entry for the key. A new one gets the object's apgcode, or none without an object. */
static Status note_entry(Job *job, Searcher *searcher, const SoupSetting *setting, Text key,
                         const ObjectSet *set, const Object *object)
{
    size_t index = key_table_find(&searcher->findings.tallies, key);
    if (index == NO_ENTRY) {
        Apgcode code = {""};
        if (object)
            TRY(apgcode_write(job, set, object, setting->symmetries, &code));
        index = searcher->findings.tallies.count;
        TRY(findings_add_tally(job, &searcher->findings, key, code.string));
    }
    return buffer_append(job, &searcher->found, &index, sizeof index);
}

static Status note_entries(Job *job, Searcher *searcher, const SoupSetting *setting,
                           const Analysis *analysis)
{
    const ObjectSet *set = &analysis->objects;
    searcher->found.length = 0;
    /* It was too large to take apart. A shape's key has an even length, so this is no shape's. */
    if (set->count == 0 && analysis->period > 0)
        return note_entry(job, searcher, setting, text_of("?"), NULL, NULL);
    for (size_t i = 0; i < set->count; i++) {
        const Object *object = &set->objects[i];
        TRY(cell_span_write_shape(job, object_set_phase(set, object, set->epoch),
                                  &searcher->shape));
        TRY(note_entry(job, searcher, setting, buffer_text(&searcher->shape), set, object));
    }
    return STATUS_OK;
}

static Status record(Job *job, Searcher *searcher, const SoupSetting *setting, uint64_t soup,
                     const Analysis *analysis)
{
    Findings *findings = &searcher->findings;
    if (analysis->kind == KIND_UNSETTLED)
        return findings_add_unsettled(job, findings, soup);
    /* All that can fail comes before the first count. */
    TRY(note_entries(job, searcher, setting, analysis));
    const size_t *indices = (const size_t *)searcher->found.bytes;
    for (size_t i = 0; i < searcher->found.length / sizeof *indices; i++)
        tally_count(key_table_value(&findings->tallies, indices[i]), 1, soup);
    return STATUS_OK;
}

Status searcher_add_soup(Job *job, Searcher *searcher, const SoupSetting *setting, uint64_t soup,
                         int64_t least_lifespan)
{
    Pattern pattern = {.rule = setting->rule, .surface.topology = TOPOLOGY_INFINITE};
    Soup cells = soup_of_seed(&setting->seed, soup);
    TRY(soup_to_cells(job, &cells, &pattern.cells));
    Survey survey = {&setting->kernel, &searcher->known, setting->horizon, least_lifespan};
    Analysis analysis;
    Status status = analysis_survey(job, &pattern, &survey, &analysis);
    if (status == STATUS_OK)
        status = record(job, searcher, setting, soup, &analysis);
    if (status == STATUS_OK && analysis.kind != KIND_UNSETTLED &&
        analysis.lifespan >= least_lifespan)
        findings_rank(&searcher->findings,
                      (LongLived){soup, analysis.lifespan, analysis.population});
    analysis_free(job, &analysis);
    pattern_free(job, &pattern);
    return status;
}
