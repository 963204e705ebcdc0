/*
 * A window that repeats for a while may still be hit by something that flies in later, so watching
 * it proves nothing. First the whole pattern must show that, from some generation on, the window
 * has some period for ever. An analysis's verdict can, and so can the zones below. Only then is the
 * window watched, for the first such generation and the least such period.
 */
#include "core/life/analysis/loop.h"

#include "core/life/analysis/analysis.h"
#include "core/life/analysis/growth.h"
#include "core/life/analysis/period.h"
#include "core/life/analysis/replay.h"

/* The window repeats for ever with this period, from this generation or earlier. */
typedef struct {
    int64_t from, period; /* The period is 0 if that was not proved. */
} Proof;

/* Under B0, equal cells mean the same only on the same background. */
static bool keeps_background(const Pattern *pattern, int64_t period)
{
    Pattern later = *pattern;
    later.generation += period;
    return pattern_background(&later) == pattern_background(pattern);
}

/* A proof from the verdict */

/* The window has the common period of the objects that stay in it, once the last ship has left. */
static Status prove_by_objects(Job *job, const Analysis *analysis, Rect window, int64_t longest,
                               Proof *proof)
{
    const ObjectSet *set = &analysis->objects;
    Wide from = analysis->lifespan;
    int64_t period = 1;
    for (const Object *object = set->objects; object < set->objects + set->count; object++) {
        Passage visit = object_set_passage(set, object, window);
        if (visit.last == NEVER)
            period = common_period(period, object->motion.period, longest);
        else if (visit.first <= visit.last)
            from = MAX(from, visit.last + 1);
        TRY(job_poll(job, 100));
    }
    if (from <= GENERATIONS_MAX)
        *proof = (Proof){(int64_t)from, period};
    return STATUS_OK;
}

/*
 * A proof by zones, for what never settles, such as a gun, and for the rules that have no analysis
 *
 * Two nested boxes, the core and the rim, cut the plane into five columns and five rows. Where the
 * outer ones meet each other there are four quadrants, and where they meet the middle ones, four
 * strips. These are the zones. The window lies in the core.
 *
 * Let a period let news travel r cells, and let the rim be more than 3r outside the core. Suppose
 * that one period on,
 *   (a) every cell outside the zones is as it was, and
 *   (b) each zone, with a margin of 2r, is as it was but for a shift of its own, of at most r
 * cells, which leads further into that zone. So whatever leaves has passed the rim, and nothing
 * lies in its way. Then the same holds for the next period. For what happens to a cell depends only
 * on those within r of it, so (a) holds again at more than r from the zones, and (b) within r of
 * its zone. In between, a cell and its source under the shift both lie outside every zone, and
 * there the cell is known to obey both (a) and (b); so if it obeys one of them again, it obeys the
 * other. By induction, (a) holds for ever.
 */

enum {
    BANDS = 5,
    FIRST_CHECKPOINT = 64,
    /* The core grows by a cell in so many generations, to take in whatever debris stays. */
    GENERATIONS_PER_CORE_CELL = 256,
    /* A ship at c/12 needs about so many generations to pass the rim, for each cell of r. */
    GENERATIONS_PER_REACH = 64,
    ZONES_POPULATION_MAX = 1 << 18,
    CHECKPOINT_EFFORT =
        1 << 27, /* The most cells that are stepped to try one checkpoint's periods. */
};

/* These keep the boxes, with all their margins, within 64 bits. */
#define ZONES_GENERATIONS_MAX (INT64_C(1) << 48)
#define ZONES_PLANE rect_with_margin(WHOLE_PLANE, -64 * ZONES_GENERATIONS_MAX)

typedef struct {
    Job *job;
    Rect origin; /* Around the window and the pattern as it was given. */
    Pattern before, after;
    Run *run; /* Of `after`. */
} ZoneSearch;

static Status bounds_in(Job *job, const Cells *cells, Rect area, Box *box)
{
    Cells part;
    Rect bounds;
    TRY(cells_crop(job, cells, area, &part));
    Status status = cells_bounds(job, &part, &bounds);
    cells_free(job, &part);
    *box = status == STATUS_OK ? box_of(bounds) : NO_CELLS;
    return status;
}

/* How far the front of a zone's cells has moved outward, which is `direction`. */
static int64_t advance_of(int64_t direction, int64_t low_shift, int64_t high_shift)
{
    return direction < 0 ? low_shift : direction > 0 ? high_shift : 0;
}

static Status check_zone(const ZoneSearch *search, Rect zone, Point direction, int64_t reach,
                         bool *holds)
{
    const Cells *before = &search->before.cells, *after = &search->after.cells;
    Box from, to;
    TRY(bounds_in(search->job, before, zone, &from));
    TRY(bounds_in(search->job, after, zone, &to));
    Point shift = {0};
    if (!box_is_empty(from) && !box_is_empty(to))
        shift = (Point){advance_of(direction.x, to.left - from.left, to.right - from.right),
                        advance_of(direction.y, to.top - from.top, to.bottom - from.bottom)};
    Point outward = {shift.x * direction.x, shift.y * direction.y};
    *holds = MIN(outward.x, outward.y) >= 0 && MAX(outward.x, outward.y) <= reach;
    if (!*holds)
        return STATUS_OK;
    return cells_match_in(search->job, before, after, rect_with_margin(zone, 2 * reach), shift,
                          holds);
}

static Status check_zones(const ZoneSearch *search, Rect core, int64_t reach, bool *holds)
{
    Job *job = search->job;
    Rect earlier, later;
    TRY(cells_bounds(job, &search->before.cells, &earlier));
    TRY(cells_bounds(job, &search->after.cells, &later));
    /* The gap lets a diagonal stream from anywhere in the core get clear of the strips. */
    Rect rim = rect_with_margin(core, MAX(core.width, core.height) + 4 * reach + 1);
    Rect all = rect_with_margin(rect_union(rim, rect_union(earlier, later)), 1);
    const int64_t columns[BANDS + 1] = {
        all.x, rim.x, core.x, core.x + core.width, rim.x + rim.width, all.x + all.width};
    const int64_t rows[BANDS + 1] = {
        all.y, rim.y, core.y, core.y + core.height, rim.y + rim.height, all.y + all.height};
    *holds = true;
    /* The zones come in a second pass, because they cost the most. */
    for (int pass = 0; pass < 2; pass++) {
        for (int64_t k = 0; k < BANDS * BANDS && *holds; k++) {
            int64_t i = k % BANDS, j = k / BANDS;
            Rect part = {columns[i], rows[j], columns[i + 1] - columns[i], rows[j + 1] - rows[j]};
            Point direction = {i / 2 - 1, j / 2 - 1};
            bool is_zone = i % 2 == 0 && j % 2 == 0 && (direction.x || direction.y);
            if (is_zone == pass)
                TRY(is_zone ? check_zone(search, part, direction, reach, holds)
                            : cells_match_in(job, &search->before.cells, &search->after.cells, part,
                                             (Point){0}, holds));
        }
    }
    return STATUS_OK;
}

/* The core of a tube holds its whole width, so no shift crosses an edge. */
static Status try_periods(ZoneSearch *search, int64_t longest, int64_t *found)
{
    Job *job = search->job;
    const Pattern *before = &search->before;
    int64_t margin = (int64_t)before->generation / GENERATIONS_PER_CORE_CELL;
    Rect core = pattern_extent(before, rect_with_margin(search->origin, margin));
    for (int64_t period = 1; period <= longest && !*found; period++) {
        TRY(run_advance(job, search->run, 1));
        bool holds = keeps_background(before, period);
        if (holds)
            TRY(cells_match_in(job, &before->cells, &search->after.cells, core, (Point){0},
                               &holds));
        if (holds && !surface_is_finite(&before->surface))
            TRY(check_zones(search, core, period * rule_range(&before->rule), &holds));
        *found = holds ? period : 0;
    }
    return STATUS_OK;
}

/* Tries checkpoints that double, until a slow ship of the longest period could be past the rim. */
static Status search_zones(ZoneSearch *search, const Pattern *start, int64_t longest, Proof *proof)
{
    Job *job = search->job;
    Wide population = 0;
    TRY(cells_population(job, &start->cells, &population));
    Wide population_max = period_population_max(population) + ZONES_POPULATION_MAX;
    bool is_finite = surface_is_finite(&start->surface);
    int64_t per_period = is_finite ? 1 : (int64_t)GENERATIONS_PER_REACH * rule_range(&start->rule);
    Wide size = is_finite ? 0 : MAX(search->origin.width, search->origin.height);
    Wide last =
        MIN((Wide)per_period * longest + GENERATIONS_PER_REACH * size, ZONES_GENERATIONS_MAX);
    TRY(replay_copy(job, start, 0, &search->after));
    TRY(run_start(job, &search->after, ENGINE_AUTO, &search->run));
    for (int64_t now = FIRST_CHECKPOINT; now / 2 < last && !proof->period; now *= 2) {
        TRY(run_advance(job, search->run, (uint64_t)MAX(now - search->after.generation, 0)));
        TRY(cells_population(job, &search->after.cells, &population));
        if (!is_finite && population > population_max)
            break;
        pattern_free(job, &search->before);
        TRY(replay_copy(job, &search->after, 0, &search->before));
        proof->from = (int64_t)search->before.generation;
        int64_t affordable = (int64_t)(CHECKPOINT_EFFORT / (population + 1));
        TRY(try_periods(search, MIN(MIN(now / per_period, longest), affordable), &proof->period));
    }
    return STATUS_OK;
}

static Status prove_by_zones(Job *job, const Pattern *start, Rect window, int64_t longest,
                             Proof *proof)
{
    Rect bounds;
    TRY(cells_bounds(job, &start->cells, &bounds));
    ZoneSearch search = {.job = job, .origin = rect_union(window, bounds)};
    if (!rect_contains(ZONES_PLANE, search.origin) ||
        MAX(search.origin.width, search.origin.height) > ZONES_GENERATIONS_MAX)
        return STATUS_OK;
    Status status = search_zones(&search, start, longest, proof);
    run_free(job, search.run);
    pattern_free(job, &search.before);
    pattern_free(job, &search.after);
    return status;
}

/* Watching the window */

/* Two runs of a pattern, of which the second is a supposed period ahead. */
typedef struct {
    Job *job;
    Rect window;
    Pattern patterns[2];
    Run *runs[2];
} Watch;

/* Whether the two agree in the window and this far around it. */
static Status agree_within(const Watch *watch, int64_t distance, bool *agree)
{
    const Surface *surface = &watch->patterns->surface;
    Rect whole = surface->topology == TOPOLOGY_INFINITE ? WHOLE_PLANE : surface->grid;
    Box box = box_with_margin(box_of(watch->window), distance);
    /* Past a joined edge, any cell of the grid may be near. */
    bool may_wrap = surface->topology != TOPOLOGY_INFINITE && !box_holds(box_of(whole), box);
    Rect area = may_wrap ? whole : rect_of(box_intersection(box, box_of(whole)));
    return cells_match_in(watch->job, &watch->patterns[0].cells, &watch->patterns[1].cells, area,
                          (Point){0}, agree);
}

/*
 * A difference takes time to reach the window. So the further around it the two agree, the more
 * generations need no look.
 */
static Status watch_until(Watch *watch, int64_t end, int64_t *last_unlike)
{
    const Pattern *pattern = watch->patterns;
    int64_t range = rule_range(&pattern->rule);
    for (int64_t step = 1; pattern->generation < end;) {
        bool agree = false;
        step = (int64_t)MIN(MIN(2 * step, end - pattern->generation), COORDINATE_MAX / 2 / range);
        for (;; step /= 2) {
            TRY(agree_within(watch, (step - 1) * range, &agree));
            if (agree || step == 1)
                break;
        }
        if (!agree)
            *last_unlike = (int64_t)pattern->generation;
        TRY(run_advance(watch->job, watch->runs[0], (uint64_t)step));
        TRY(run_advance(watch->job, watch->runs[1], (uint64_t)step));
    }
    return STATUS_OK;
}

/* The last generation, from the pattern's to before `end`, whose window is not back after `lag`. */
static Status find_last_unlike(Job *job, const Pattern *pattern, Rect window, int64_t lag,
                               int64_t end, int64_t *last_unlike)
{
    *last_unlike = (int64_t)pattern->generation - 1;
    Watch watch = {.job = job, .window = window};
    Status status = STATUS_OK;
    for (int i = 0; i < 2 && status == STATUS_OK; i++) {
        status = replay_copy(job, pattern, (uint64_t)(i * lag), &watch.patterns[i]);
        if (status == STATUS_OK)
            status = run_start(job, &watch.patterns[i], ENGINE_AUTO, &watch.runs[i]);
    }
    if (status == STATUS_OK)
        status = watch_until(&watch, end, last_unlike);
    for (int i = 0; i < 2; i++) {
        run_free(job, watch.runs[i]);
        pattern_free(job, &watch.patterns[i]);
    }
    return status;
}

typedef struct {
    Rect window;
    int64_t period;
} Repetition;

static Status is_back(Job *job, const void *context, const Pattern *pattern, bool *holds)
{
    const Repetition *repetition = context;
    int64_t now = (int64_t)pattern->generation, last_unlike = 0;
    TRY(find_last_unlike(job, pattern, repetition->window, repetition->period, now + 1,
                         &last_unlike));
    *holds = last_unlike < now;
    return STATUS_OK;
}

/* Divides the period of a window that has begun to repeat by each prime that it can spare. */
static Status shorten(Job *job, const Pattern *pattern, Rect window, int64_t *period)
{
    int64_t now = (int64_t)pattern->generation;
    PrimeFactors factors = prime_factors(*period);
    for (size_t i = 0; i < factors.count; i++) {
        int64_t lag = *period / factors.primes[i], last_unlike = now;
        if (keeps_background(pattern, lag))
            TRY(find_last_unlike(job, pattern, window, lag, now + *period - lag, &last_unlike));
        *period = last_unlike < now ? lag : *period;
    }
    return STATUS_OK;
}

/*
 * A window may be back once by chance, so a bisection only finds a generation that is not too
 * late. The rest is watched from there.
 */
static Status narrow_proof(Job *job, const Pattern *start, Rect window, Proof proof,
                           Pattern *recent, Loop *loop)
{
    Repetition repetition = {window, proof.period};
    Condition back = {is_back, &repetition, (int64_t)start->generation, proof.from, .likely = 0};
    TRY(replay_find_first(job, start, start, back, recent));
    int64_t last_unlike = 0;
    TRY(find_last_unlike(job, recent, window, proof.period, proof.from, &last_unlike));
    TRY(run_once(job, recent, ENGINE_AUTO, (uint64_t)(last_unlike + 1 - recent->generation)));
    TRY(shorten(job, recent, window, &proof.period));
    loop->start = (int64_t)(recent->generation - start->generation);
    loop->motion.period = proof.period;
    return STATUS_OK;
}

/* The search */

typedef struct {
    const Pattern *pattern;
    int64_t horizon;
    bool grows;
} GrowthQuestion;

static Status seek_growth(Job *job, void *context, Wide population, bool *grows)
{
    GrowthQuestion *question = context;
    Growth growth;
    TRY(growth_find(job, question->pattern, (Horizon){question->horizon, population}, &growth));
    *grows = question->grows = growth.kind != GROWTH_NONE;
    growth_free(job, &growth);
    return STATUS_OK;
}

/* Says too whether the whole pattern may still come back, which only stepping could then show. */
static Status analyze(Job *job, const Pattern *pattern, int64_t longest, Analysis *analysis,
                      bool *may_come_back)
{
    *may_come_back = true;
    bool is_on_plane = pattern->surface.topology == TOPOLOGY_INFINITE;
    if (!rule_is_life_like(&pattern->rule) || rule_has_b0(&pattern->rule) ||
        !(is_on_plane || surface_is_finite(&pattern->surface)))
        return STATUS_OK;
    Wide population = 0;
    TRY(cells_population(job, &pattern->cells, &population));
    GrowthQuestion question = {.pattern = pattern, .horizon = longest};
    GrowthTest test = {seek_growth, &question, is_on_plane ? period_population_max(population) : 0};
    TRY(analysis_run_unless(job, pattern, (uint64_t)longest, test, analysis));
    *may_come_back = analysis->kind == KIND_UNSETTLED && !question.grows &&
                     !(is_on_plane && analysis->population > test.population_max);
    return STATUS_OK;
}

static Status prove(Job *job, const Pattern *start, const Analysis *analysis, Rect window,
                    int64_t longest, Proof *proof)
{
    AnalysisKind kind = analysis->kind;
    bool stays = kind == KIND_EXTINCT || kind == KIND_STILL_LIFE || kind == KIND_OSCILLATOR;
    if (stays && analysis->period <= longest)
        *proof = (Proof){analysis->lifespan, (int64_t)MAX(analysis->period, 1)};
    else if (analysis->objects.count > 0)
        return prove_by_objects(job, analysis, window, longest, proof);
    return stays ? STATUS_OK : prove_by_zones(job, start, window, longest, proof);
}

static Status search(Job *job, const Pattern *start, const Rect *window, int64_t longest,
                     Analysis *analysis, Loop *loop)
{
    bool may_come_back = false;
    TRY(analyze(job, start, longest, analysis, &may_come_back));
    *loop = (Loop){.period = analysis->period, .lifespan = analysis->lifespan};
    if (may_come_back)
        TRY(period_find(job, start, (uint64_t)longest, &loop->motion));
    else if (analysis->lifespan == 0 && analysis->period <= longest)
        loop->motion = analysis->motion;
    if (loop->motion.period || !window)
        return STATUS_OK;

    Proof proof = {0};
    TRY(prove(job, start, analysis, *window, longest, &proof));
    if (!proof.period)
        return STATUS_OK;
    Pattern recent;
    Status status = narrow_proof(job, start, *window, proof, &recent, loop);
    pattern_free(job, &recent);
    return status;
}

Status loop_find(Job *job, const Pattern *pattern, const Rect *window, int64_t longest, Loop *loop)
{
    *loop = (Loop){0};
    /* The cells are only borrowed. Under B0, a generation's parity decides its background. */
    Pattern start = *pattern;
    start.generation = rule_has_b0(&pattern->rule) ? pattern->generation & 1 : 0;
    Progress progress = job->progress;
    Analysis analysis = {0};
    Status status = search(job, &start, window, longest, &analysis, loop);
    analysis_free(job, &analysis);
    if (status == STATUS_OK)
        job->progress = progress;
    return status;
}
