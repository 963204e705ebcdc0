#include "core/life/analysis/findings.h"

void findings_free(Job *job, Findings *findings)
{
    key_table_free(job, &findings->tallies);
    job_free(job, findings->unsettled);
    *findings = (Findings){0};
}

Status findings_add_tally(Job *job, Findings *findings, Text key, const char *apgcode)
{
    size_t size = strlen(apgcode) + 1;
    TRY(key_table_add(job, &findings->tallies, key, sizeof(Tally) + size));
    Tally *tally = key_table_value(&findings->tallies, findings->tallies.count - 1);
    memcpy(tally->apgcode, apgcode, size);
    return STATUS_OK;
}

static bool outranks(LongLived a, LongLived b)
{
    return a.lifespan != b.lifespan ? a.lifespan > b.lifespan : a.soup < b.soup;
}

void findings_rank(Findings *findings, LongLived soup)
{
    size_t rank = findings->longest_count;
    for (; rank > 0 && outranks(soup, findings->longest[rank - 1]); rank--)
        if (rank < LONGEST_SOUPS)
            findings->longest[rank] = findings->longest[rank - 1];
    if (rank < LONGEST_SOUPS)
        findings->longest[rank] = soup;
    findings->longest_count += findings->longest_count < LONGEST_SOUPS;
}

int64_t findings_least_lifespan(const Findings *findings)
{
    bool is_full = findings->longest_count == LONGEST_SOUPS;
    return is_full ? findings->longest[LONGEST_SOUPS - 1].lifespan : 0;
}

Status findings_add_unsettled(Job *job, Findings *findings, uint64_t soup)
{
    uint64_t *soups = job_grow(job, findings->unsettled, &findings->unsettled_capacity,
                               findings->unsettled_count + 1, sizeof *soups);
    if (!soups)
        return STATUS_NO_MEMORY;
    findings->unsettled = soups;
    soups[findings->unsettled_count++] = soup;
    return STATUS_OK;
}

static Status add_up(Job *job, Findings *sum, const Tally *tally)
{
    Text key = text_of(tally->apgcode);
    size_t entry = key_table_find(&sum->tallies, key);
    if (entry == NO_ENTRY) {
        entry = sum->tallies.count;
        TRY(findings_add_tally(job, sum, key, tally->apgcode));
    }
    tally_count(key_table_value(&sum->tallies, entry), tally->count, tally->first);
    return job_poll(job, 100);
}

Status findings_add(Job *job, Findings *sum, const Findings *part)
{
    for (size_t i = 0; i < part->tallies.count; i++) {
        const Tally *tally = key_table_value(&part->tallies, i);
        if (tally->count > 0)
            TRY(add_up(job, sum, tally));
    }
    for (size_t i = 0; i < part->longest_count; i++)
        findings_rank(sum, part->longest[i]);
    for (size_t i = 0; i < part->unsettled_count; i++)
        TRY(findings_add_unsettled(job, sum, part->unsettled[i]));
    return job_poll(job, part->unsettled_count);
}
