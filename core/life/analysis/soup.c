/*
 * The search goes in rounds. In each, one searcher for every thread at hand takes the next soup
 * until none is left, and then their findings are added to the sum. So threads can join between
 * rounds, and what a searcher remembers cannot pile up.
 *
 * A round ends early when its threads are wanted elsewhere. The soups that were then under way
 * begin again on the job's own thread, which can wait for its turn without losing its place.
 */
#include "core/life/analysis/soup.h"

#include "core/base/sort.h"
#include "core/base/subjob.h"
#include "core/life/analysis/analysis.h"

#include <stdatomic.h>

/* Making a soup */

enum { BYTES_PER_POLL = 1 << 16 };

Status soup_seed_init(Job *job, SoupSeed *seed, Text text)
{
    sha256_init(&seed->hash);
    for (size_t done = 0; done < text.length; done += BYTES_PER_POLL) {
        size_t count = MIN(text.length - done, (size_t)BYTES_PER_POLL);
        sha256_update(&seed->hash, count, (const uint8_t *)text.bytes + done);
        TRY(job_poll(job, 2 * count));
    }
    return STATUS_OK;
}

static Soup soup_of_hash(struct sha256_ctx *hash)
{
    Soup soup;
    sha256_digest(hash, sizeof soup.bits, soup.bits);
    return soup;
}

Soup soup_of_seed(const SoupSeed *seed, uint64_t number)
{
    struct sha256_ctx hash = seed->hash;
    char digits[DIGITS_MAX];
    sha256_update(&hash, (size_t)(digits_write(digits, number) - digits), (const uint8_t *)digits);
    return soup_of_hash(&hash);
}

Status soup_of_id(Job *job, Text id, Soup *soup)
{
    if (id.length == 0 || !is_digit(id.bytes[id.length - 1]))
        return job_fail(job, STATUS_INVALID,
                        "The soup %s has no number. A soup is a seed and then a number, as in "
                        "soup:grove7.",
                        text_quote(id).string);
    SoupSeed whole;
    TRY(soup_seed_init(job, &whole, id));
    *soup = soup_of_hash(&whole.hash);
    return STATUS_OK;
}

/*
 * An image of the soup's square is a sum of these. Which triangle is taken comes first, and it is
 * completed by its own transpose. The mirrors come last.
 */
enum { SAME = 0, MIRROR_X = 1, MIRROR_Y = 2, HALF_TURN = 3, TRANSPOSED = 4, UPPER = 8, LOWER = 16 };

enum { SOUP_BITS = 8 * SHA256_DIGEST_SIZE };

typedef struct {
    unsigned count;
    uint8_t images[4];
} SoupImages;

static const SoupImages c1 = {1, {SAME}};
static const SoupImages c2 = {2, {SAME, HALF_TURN}};
static const SoupImages c4 = {4, {SAME, HALF_TURN, TRANSPOSED | MIRROR_X, TRANSPOSED | MIRROR_Y}};
static const SoupImages d2_plus = {2, {SAME, MIRROR_Y}};
static const SoupImages d2_x = {1, {UPPER}};
static const SoupImages d4_plus = {4, {SAME, MIRROR_X, MIRROR_Y, HALF_TURN}};
static const SoupImages d4_x = {4, {UPPER, UPPER | HALF_TURN, LOWER | MIRROR_X, LOWER | MIRROR_Y}};
static const SoupImages d8 = {4, {UPPER, UPPER | MIRROR_X, UPPER | MIRROR_Y, UPPER | HALF_TURN}};

/* clang-format off */
const char *const soup_symmetry_names[] = {
    "C1",
    "C2_1", "C2_2", "C2_4",
    "C4_1", "C4_4",
    "D2_+1", "D2_+2", "D2_x",
    "D4_+1", "D4_+2", "D4_+4",
    "D4_x1", "D4_x4",
    "D8_1", "D8_4",
    "8x32", "4x64", "2x128", "1x256",
    NULL,
};

/* In the order of the names. */
static const struct SoupLayout {
    const SoupImages *images;
    unsigned width; /* Of the rows that the bits fill. */
    Point gap;      /* A mirror takes x to -x - gap.x, or y to -y - gap.y. */
} layouts[] = {
    {&c1, 16, {0, 0}},
    {&c2, 16, {0, 0}}, {&c2, 16, {1, 0}}, {&c2, 16, {1, 1}},
    {&c4, 16, {0, 0}}, {&c4, 16, {1, 1}},
    {&d2_plus, 16, {0, 0}}, {&d2_plus, 16, {0, 1}}, {&d2_x, 16, {0, 0}},
    {&d4_plus, 16, {0, 0}}, {&d4_plus, 16, {1, 0}}, {&d4_plus, 16, {1, 1}},
    {&d4_x, 16, {0, 0}}, {&d4_x, 16, {1, 1}},
    {&d8, 16, {0, 0}}, {&d8, 16, {1, 1}},
    {&c1, 32, {0, 0}}, {&c1, 64, {0, 0}}, {&c1, 128, {0, 0}}, {&c1, 256, {0, 0}},
};
/* clang-format on */

_Static_assert(COUNT_OF(layouts) + 1 == COUNT_OF(soup_symmetry_names), "a layout for each name");

static Rect place_of_image(const struct SoupLayout *layout, unsigned image)
{
    int64_t width = layout->width, height = SOUP_BITS / width;
    return (Rect){image & MIRROR_X ? 1 - width - layout->gap.x : 0,
                  image & MIRROR_Y ? 1 - height - layout->gap.y : 0, width, height};
}

static void draw_image(const Soup *soup, unsigned image, Rect place, Cells *cells)
{
    size_t left = (size_t)(place.x - cells->origin.x), top = (size_t)(place.y - cells->origin.y);
    size_t width = (size_t)place.width, height = (size_t)place.height;
    for (size_t y = 0; y < height; y++) {
        uint64_t *row = bitgrid_row(&cells->board, top + (image & MIRROR_Y ? height - 1 - y : y));
        for (size_t x = 0; x < width; x++) {
            bool is_transposed = image & (TRANSPOSED | (x < y ? UPPER : LOWER));
            size_t bit = is_transposed ? x * width + y : y * width + x;
            size_t column = left + (image & MIRROR_X ? width - 1 - x : x);
            row[column / 64] |= (uint64_t)(soup->bits[bit / 8] >> (7 - bit % 8) & 1) << column % 64;
        }
    }
}

Status soup_to_cells(Job *job, const Soup *soup, SoupSymmetry symmetry, Cells *cells)
{
    const struct SoupLayout *layout = &layouts[symmetry];
    const uint8_t *images = layout->images->images;
    Rect place = {0};
    for (unsigned i = 0; i < layout->images->count; i++)
        place = rect_union(place, place_of_image(layout, images[i]));
    *cells = (Cells){.origin = {place.x, place.y}};
    TRY(bitgrid_init(job, &cells->board, (size_t)place.width, (size_t)place.height));
    for (unsigned i = 0; i < layout->images->count; i++)
        draw_image(soup, images[i], place_of_image(layout, images[i]), cells);
    return STATUS_OK;
}

static Status write_rle(Job *job, const Cells *cells, bool is_placed, Buffer *out)
{
    const BitGrid *board = &cells->board;
    if (is_placed)
        TRY(buffer_printf(job, out, "#CXRLE Pos=%d,%d\n", (int)cells->origin.x,
                          (int)cells->origin.y));
    TRY(buffer_printf(job, out, "x = %zu, y = %zu\n", board->width, board->height));
    for (size_t y = 0; y < board->height; y++) {
        char row[SOUP_BITS + 1];
        for (size_t x = 0; x < board->width; x++)
            row[x] = bitgrid_get(board, x, y) ? 'o' : 'b';
        row[board->width] = y + 1 < board->height ? '$' : '!';
        TRY(buffer_append(job, out, row, board->width + 1));
    }
    return STATUS_OK;
}

Status soup_to_rle(Job *job, const Soup *soup, SoupSymmetry symmetry, bool is_placed, Buffer *out)
{
    Cells cells;
    TRY(soup_to_cells(job, soup, symmetry, &cells));
    Status status = write_rle(job, &cells, is_placed, out);
    cells_free(job, &cells);
    return status;
}

/* Findings, which add up to the same sum in any order */

typedef struct {
    uint64_t count;
    uint64_t first; /* The lowest number of a soup that held it. */
    char apgcode[]; /* Empty for objects that are too large for a code. */
} ObjectCount;

static void count_object(ObjectCount *counted, uint64_t count, uint64_t soup)
{
    counted->first = counted->count > 0 ? MIN(counted->first, soup) : soup;
    counted->count += count;
}

static void findings_free(Job *job, SoupFindings *findings)
{
    key_table_free(job, &findings->counts);
    job_free(job, findings->unsettled);
    *findings = (SoupFindings){0};
}

/* Appends a count of 0 under a key that has none yet. */
static Status findings_add_count(Job *job, SoupFindings *findings, Text key, const char *apgcode)
{
    size_t size = strlen(apgcode) + 1;
    TRY(key_table_add(job, &findings->counts, key, sizeof(ObjectCount) + size));
    ObjectCount *counted = key_table_value(&findings->counts, findings->counts.count - 1);
    memcpy(counted->apgcode, apgcode, size);
    return STATUS_OK;
}

static bool outranks(LongLived a, LongLived b)
{
    return a.lifespan != b.lifespan ? a.lifespan > b.lifespan : a.soup < b.soup;
}

/* Keeps the soup if it is among the longest lived. */
static void findings_rank(SoupFindings *findings, LongLived soup)
{
    size_t rank = findings->longest_count;
    for (; rank > 0 && outranks(soup, findings->longest[rank - 1]); rank--)
        if (rank < LONGEST_SOUPS)
            findings->longest[rank] = findings->longest[rank - 1];
    if (rank < LONGEST_SOUPS)
        findings->longest[rank] = soup;
    findings->longest_count += findings->longest_count < LONGEST_SOUPS;
}

/* The lifespan below which findings_rank() will keep no soup. */
static int64_t findings_least_lifespan(const SoupFindings *findings)
{
    bool is_full = findings->longest_count == LONGEST_SOUPS;
    return is_full ? findings->longest[LONGEST_SOUPS - 1].lifespan : 0;
}

static Status findings_add_unsettled(Job *job, SoupFindings *findings, uint64_t soup)
{
    uint64_t *soups = job_grow(job, findings->unsettled, &findings->unsettled_capacity,
                               findings->unsettled_count + 1, sizeof *soups);
    if (!soups)
        return STATUS_NO_MEMORY;
    findings->unsettled = soups;
    soups[findings->unsettled_count++] = soup;
    return STATUS_OK;
}

static Status add_up(Job *job, SoupFindings *sum, const ObjectCount *counted)
{
    Text key = text_of(counted->apgcode);
    size_t entry = key_table_find(&sum->counts, key);
    if (entry == NO_ENTRY) {
        entry = sum->counts.count;
        TRY(findings_add_count(job, sum, key, counted->apgcode));
    }
    count_object(key_table_value(&sum->counts, entry), counted->count, counted->first);
    return job_poll(job, 100);
}

/* The sum has one count for each apgcode, whatever keys the part has. */
static Status findings_add(Job *job, SoupFindings *sum, const SoupFindings *part)
{
    for (size_t i = 0; i < part->counts.count; i++) {
        const ObjectCount *counted = key_table_value(&part->counts, i);
        if (counted->count > 0)
            TRY(add_up(job, sum, counted));
    }
    for (size_t i = 0; i < part->longest_count; i++)
        findings_rank(sum, part->longest[i]);
    for (size_t i = 0; i < part->unsettled_count; i++)
        TRY(findings_add_unsettled(job, sum, part->unsettled[i]));
    return job_poll(job, part->unsettled_count);
}

/*
 * One thread's searcher
 *
 * Nearly every object is one that was seen before. So objects are counted by their cells as they
 * lie, and an apgcode, which tries every phase and orientation, is written once for each new shape.
 */

/* What is the same for all soups. Threads only read it. */
typedef struct {
    SoupSeed seed;
    SoupSymmetry symmetry;
    Rule rule;
    Kernel kernel;
    Symmetries symmetries;
    uint64_t horizon;
} SoupSetting;

/* A zeroed one is ready. */
typedef struct {
    SoupFindings findings;
    KnownClusters known;
    Buffer shape; /* The key of the object at hand. */
    Buffer found; /* For each object of this soup, the index of its count. */
} Searcher;

static void searcher_free(Job *job, Searcher *searcher)
{
    findings_free(job, &searcher->findings);
    known_clusters_free(job, &searcher->known);
    buffer_free(job, &searcher->shape);
    buffer_free(job, &searcher->found);
}

/*
 * Appends the index of the key's count to `found`. A new key first gets a count of 0 with the
 * object's apgcode, or with an empty code if `object` is NULL.
 */
static Status note_entry(Job *job, Searcher *searcher, const SoupSetting *setting, Text key,
                         const ObjectSet *set, const Object *object)
{
    size_t index = key_table_find(&searcher->findings.counts, key);
    if (index == NO_ENTRY) {
        Apgcode code = {""};
        if (object)
            TRY(apgcode_write(job, set, object, setting->symmetries, &code));
        index = searcher->findings.counts.count;
        TRY(findings_add_count(job, &searcher->findings, key, code.string));
    }
    return buffer_append(job, &searcher->found, &index, sizeof index);
}

static Status note_entries(Job *job, Searcher *searcher, const SoupSetting *setting,
                           const Analysis *analysis)
{
    const ObjectSet *set = &analysis->objects;
    searcher->found.length = 0;
    /*
     * A periodic soup that was too large to take apart counts under "?". That is no shape's key,
     * because those have an even length.
     */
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
    SoupFindings *findings = &searcher->findings;
    if (analysis->kind == KIND_UNSETTLED)
        return findings_add_unsettled(job, findings, soup);
    /*
     * Everything that can fail comes before the first count, so a soup counts whole or not at all.
     */
    TRY(note_entries(job, searcher, setting, analysis));
    const size_t *indices = (const size_t *)searcher->found.bytes;
    for (size_t i = 0; i < searcher->found.length / sizeof *indices; i++)
        count_object(key_table_value(&findings->counts, indices[i]), 1, soup);
    return STATUS_OK;
}

/*
 * Adds a soup to the searcher's findings, but does not rank a lifespan below `least_lifespan`.
 * After a failure nothing of this soup has been counted, and only the findings are of use.
 */
static Status searcher_add_soup(Job *job, Searcher *searcher, const SoupSetting *setting,
                                uint64_t soup, int64_t least_lifespan)
{
    Pattern pattern = {.rule = setting->rule, .surface.topology = TOPOLOGY_INFINITE};
    Soup cells = soup_of_seed(&setting->seed, soup);
    TRY(soup_to_cells(job, &cells, setting->symmetry, &pattern.cells));
    AnalysisBatch batch = {&setting->kernel, &searcher->known, setting->horizon, least_lifespan};
    Analysis analysis;
    Status status = analysis_run_in_batch(job, &pattern, &batch, &analysis);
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

/* Rounds */

enum {
    SOUPS_FOR_EACH_THREAD = 16384, /* In one round. Long rounds make the wait at their end rare. */
    LOOK_INTERVAL = 32, /* A lone searcher looks for idle threads after this many soups. */
};

typedef struct {
    _Alignas(JOB_ALIGNMENT) Searcher searcher;
    uint64_t soup;
    bool is_under_way;
} SearchThread;

typedef struct {
    SoupSetting setting;
    SoupFindings *sum;
    uint64_t first, end;
    Job *job;

    SearchThread *team;
    size_t threads;
    uint64_t round_end;
    _Atomic uint64_t next;
    _Atomic int64_t least_lifespan; /* Some searcher already has ten soups that lived this long. */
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

/*
 * Called by a lone searcher, which runs on the job's own thread. It reports progress, and ends the
 * round if other threads have become idle.
 */
static void report_progress(Rounds *rounds)
{
    if (++rounds->job->progress.done % LOOK_INTERVAL == 0 && subjobs_available(rounds->job) > 1)
        rounds->round_end = MIN(rounds->round_end, rounds->next);
}

static Status search_on_thread(Job *job, void *argument, size_t index)
{
    Rounds *rounds = argument;
    SearchThread *thread = &rounds->team[index];
    while ((thread->is_under_way = take_soup(rounds, &thread->soup))) {
        TRY(searcher_add_soup(job, &thread->searcher, &rounds->setting, thread->soup,
                              rounds->least_lifespan));
        raise_least_lifespan(rounds, findings_least_lifespan(&thread->searcher.findings));
        if (rounds->threads == 1)
            report_progress(rounds);
    }
    return STATUS_OK;
}

/* After a round, notes the soups that were interrupted, and reports progress. */
static void note_interrupted(Rounds *rounds)
{
    rounds->next = MIN(rounds->next, rounds->round_end);
    for (const SearchThread *thread = rounds->team; thread < rounds->team + rounds->threads;
         thread++)
        if (thread->is_under_way)
            rounds->interrupted[rounds->interrupted_count++] = thread->soup;
    rounds->job->progress.done = rounds->next - rounds->first - rounds->interrupted_count;
}

static Status search_and_add(Job *job, Rounds *rounds, Subjobs *subjobs)
{
    size_t threads = rounds->threads;
    /* Interrupted soups have a round to themselves, so that idle threads are not kept waiting. */
    rounds->round_end = rounds->next;
    if (rounds->interrupted_count == 0)
        rounds->round_end = MIN(rounds->round_end + threads * SOUPS_FOR_EACH_THREAD, rounds->end);
    Status status = subjobs_run(subjobs, search_on_thread, rounds);
    note_interrupted(rounds);
    for (size_t i = 0; i < threads && status == STATUS_OK; i++)
        status = findings_add(job, rounds->sum, &rounds->team[i].searcher.findings);
    raise_least_lifespan(rounds, findings_least_lifespan(rounds->sum));
    return status;
}

static Status run_round(Job *job, Rounds *rounds)
{
    rounds->threads = rounds->interrupted_count > 0 ? 1 : subjobs_available(job);
    Subjobs *subjobs = NULL;
    TRY(subjobs_create(job, rounds->threads, &subjobs));
    rounds->team = job_alloc_zeroed(job, rounds->threads, sizeof *rounds->team);
    Status status = rounds->team ? search_and_add(job, rounds, subjobs) : STATUS_NO_MEMORY;
    for (size_t i = 0; rounds->team && i < rounds->threads; i++)
        searcher_free(subjobs_get(subjobs, i), &rounds->team[i].searcher);
    job_free(job, rounds->team);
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

static Status run_rounds(Job *job, SoupSearch search, SoupFindings *sum)
{
    TRY(check_rule(job, search.rule));
    Rounds rounds = {
        .setting = {.symmetry = search.symmetry, .rule = *search.rule, .horizon = search.horizon},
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

/* Commonest first, and then by apgcode. Among equal counts, the entry without one comes last. */
static bool is_listed_before(const void *first, const void *second)
{
    const SoupObject *a = first, *b = second;
    if (a->count != b->count)
        return a->count > b->count;
    return a->apgcode && (!b->apgcode || strcmp(a->apgcode, b->apgcode) < 0);
}

static Status put_in_order(Job *job, SoupReport *report)
{
    SoupFindings *findings = &report->findings;
    const KeyTable *objects = &findings->counts;
    report->census = job_alloc(job, objects->count, sizeof *report->census);
    if (!report->census)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < objects->count; i++) {
        const ObjectCount *counted = key_table_value(objects, i);
        report->census[report->census_count++] = (SoupObject){
            counted->apgcode[0] ? counted->apgcode : NULL, counted->count, counted->first};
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
