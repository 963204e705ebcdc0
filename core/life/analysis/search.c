/*
 * The search goes in rounds. In each, one searcher for every thread at hand takes the next soup
 * until none is left, and then their findings are added to the sum. So threads join between
 * rounds, and what a searcher remembers cannot pile up.
 *
 * A round ends early when its threads are wanted elsewhere. The soups that were then under way
 * begin again on the job's own thread, which can wait for its turn without losing its place.
 */
#include "core/life/analysis/search.h"

#include "core/base/sort.h"
#include "core/base/subjob.h"
#include "core/life/analysis/searcher.h"

#include <stdatomic.h>

enum {
    SOUPS_FOR_EACH_THREAD = 4096, /* In a round. At its end, all wait for the last one's soup. */
    LOOK_INTERVAL = 32,           /* Soups, after which a lone searcher looks for idle threads. */
};

typedef struct {
    _Alignas(JOB_ALIGNMENT) Searcher searcher;
    uint64_t soup;
    bool is_under_way;
} Share;

typedef struct {
    SoupSetting setting;
    Findings *sum;
    uint64_t first, end;
    Job *job;

    Share *shares;
    size_t threads;
    uint64_t round_end;
    _Atomic uint64_t next;
    _Atomic int64_t least_lifespan; /* Some searcher has ten that lived this long. */
    uint64_t interrupted[SUBJOBS_MAX];
    size_t interrupted_count; /* If it is not 0, the round has one searcher. */
} Rounds;

static bool take_soup(Rounds *rounds, uint64_t *soup)
{
    if (rounds->interrupted_count > 0) {
        *soup = rounds->interrupted[--rounds->interrupted_count];
        return true;
    }
    *soup = rounds->next++;
    return *soup < rounds->round_end;
}

static void raise_least_lifespan(Rounds *rounds, int64_t lifespan)
{
    int64_t known = rounds->least_lifespan;
    while (known < lifespan &&
           !atomic_compare_exchange_weak(&rounds->least_lifespan, &known, lifespan))
        continue;
}

/* A lone searcher is on the job's own thread. It ends the round when there are others to be had. */
static void check_in(Rounds *rounds)
{
    if (++rounds->job->progress.done % LOOK_INTERVAL == 0 && subjobs_available(rounds->job) > 1)
        rounds->round_end = MIN(rounds->round_end, rounds->next);
}

static Status search_share(Job *job, void *argument, size_t index)
{
    Rounds *rounds = argument;
    Share *share = &rounds->shares[index];
    while ((share->is_under_way = take_soup(rounds, &share->soup))) {
        TRY(searcher_add_soup(job, &share->searcher, &rounds->setting, share->soup,
                              rounds->least_lifespan));
        raise_least_lifespan(rounds, findings_least_lifespan(&share->searcher.findings));
        if (rounds->threads == 1)
            check_in(rounds);
    }
    return STATUS_OK;
}

static void take_stock(Rounds *rounds)
{
    rounds->next = MIN(rounds->next, rounds->round_end);
    for (const Share *share = rounds->shares; share < rounds->shares + rounds->threads; share++)
        if (share->is_under_way)
            rounds->interrupted[rounds->interrupted_count++] = share->soup;
    rounds->job->progress.done = rounds->next - rounds->first - rounds->interrupted_count;
}

static Status search_and_add(Job *job, Rounds *rounds, Subjobs *subjobs)
{
    size_t threads = rounds->threads;
    /* Interrupted soups have a round to themselves, so that idle threads are not kept waiting. */
    rounds->round_end = rounds->next;
    if (rounds->interrupted_count == 0)
        rounds->round_end = MIN(rounds->round_end + threads * SOUPS_FOR_EACH_THREAD, rounds->end);
    Status status = subjobs_run(subjobs, search_share, rounds);
    take_stock(rounds);
    for (size_t i = 0; i < threads && status == STATUS_OK; i++)
        status = findings_add(job, rounds->sum, &rounds->shares[i].searcher.findings);
    raise_least_lifespan(rounds, findings_least_lifespan(rounds->sum));
    return status;
}

static Status run_round(Job *job, Rounds *rounds)
{
    rounds->threads = rounds->interrupted_count > 0 ? 1 : subjobs_available(job);
    Subjobs *subjobs = NULL;
    TRY(subjobs_create(job, rounds->threads, &subjobs));
    rounds->shares = job_alloc_zeroed(job, rounds->threads, sizeof *rounds->shares);
    Status status = rounds->shares ? search_and_add(job, rounds, subjobs) : STATUS_NO_MEMORY;
    for (size_t i = 0; rounds->shares && i < rounds->threads; i++)
        searcher_free(subjobs_get(subjobs, i), &rounds->shares[i].searcher);
    job_free(job, rounds->shares);
    subjobs_free(subjobs);
    return status;
}

static Status check_rule(Job *job, const Rule *rule)
{
    TRY(rule_require_life_like(job, rule, "A soup search"));
    if (rule_has_b0(rule))
        return job_fail(
            job, STATUS_UNSUPPORTED,
            "Soups lie on the infinite plane, which a rule with B0 would fill at once.");
    return STATUS_OK;
}

static Status run_rounds(Job *job, SoupSearch search, Findings *sum)
{
    TRY(check_rule(job, search.rule));
    Rounds rounds = {
        .setting = {.rule = *search.rule, .horizon = search.horizon},
        .sum = sum,
        .job = job,
        .first = search.first,
        .end = search.first + search.count,
        .next = search.first,
    };
    TRY(soup_seed_init(job, &rounds.setting.seed, search.seed));
    kernel_init(&rounds.setting.kernel, search.rule, job->simd);
    rounds.setting.symmetries = symmetries_of(search.rule);
    job->progress = (Progress){PROGRESS_SOUPS, 0, search.count};
    while (rounds.next < rounds.end || rounds.interrupted_count > 0)
        TRY(run_round(job, &rounds));
    return STATUS_OK;
}

static bool is_lower(const void *a, const void *b)
{
    return *(const uint64_t *)a < *(const uint64_t *)b;
}

/* As in one pattern's census, what has no apgcode comes last among its equals. */
static bool is_listed_before(const void *first, const void *second)
{
    const SoupObject *a = first, *b = second;
    if (a->count != b->count)
        return a->count > b->count;
    return a->apgcode && (!b->apgcode || strcmp(a->apgcode, b->apgcode) < 0);
}

static Status put_in_order(Job *job, SoupReport *report)
{
    Findings *findings = &report->findings;
    const KeyTable *objects = &findings->tallies;
    report->census = job_alloc(job, objects->count, sizeof *report->census);
    if (!report->census)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < objects->count; i++) {
        const Tally *tally = key_table_value(objects, i);
        report->census[report->census_count++] =
            (SoupObject){tally->apgcode[0] ? tally->apgcode : NULL, tally->count, tally->first};
    }
    TRY(sort(job, report->census, report->census_count, sizeof *report->census, is_listed_before));
    return sort(job, findings->unsettled, findings->unsettled_count, sizeof *findings->unsettled,
                is_lower);
}

Status soup_search_run(Job *job, SoupSearch search, SoupReport *report)
{
    *report = (SoupReport){0};
    Status status = run_rounds(job, search, &report->findings);
    if (status == STATUS_OK)
        status = put_in_order(job, report);
    if (status != STATUS_OK)
        soup_report_free(job, report);
    return status;
}

void soup_report_free(Job *job, SoupReport *report)
{
    findings_free(job, &report->findings);
    job_free(job, report->census);
    *report = (SoupReport){0};
}
