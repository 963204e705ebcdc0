#include "core/oranges/dijkstra/bucket_plan.h"

#include <math.h>

enum {
    EXPONENT_MAX = 400,   /* Costs lie below two to this power; those far below 1 are as one. */
    BUCKETS_A_STEP = 128, /* With more to the median step, too few cells would share each. */
    SAMPLE_STRIDE = 61,   /* In words of 64 cells. */
};

typedef struct {
    double least;
    size_t samples;
    uint32_t exponents[2 * EXPONENT_MAX]; /* How many of the samples have each. */
} Survey;

/* Looks at the costs of those of 64 cells that are not empty. */
static void survey_word(Survey *survey, const double *costs, uint64_t cells, bool is_sampled)
{
    double least = survey->least;
    for (uint64_t rest = cells; rest; rest &= rest - 1)
        least = MIN(costs[__builtin_ctzll(rest)], least);
    survey->least = least;
    for (; is_sampled && cells; cells &= cells - 1) {
        double cost = costs[__builtin_ctzll(cells)];
        if (cost > 0) {
            survey->exponents[MAX(ilogb(cost), -EXPONENT_MAX) + EXPONENT_MAX]++;
            survey->samples++;
        }
    }
}

static Status survey_costs(Job *job, const Terrain *terrain, Survey *survey)
{
    const BitGrid *fresh = &terrain->cells.ones, *rotten = &terrain->cells.twos;
    size_t words = 0;
    for (size_t y = 0; y < fresh->height; y++)
        for (size_t x = 0; x < fresh->width; x += 64, words++) {
            survey_word(survey, terrain->costs + y * fresh->width + x,
                        bitgrid_row(fresh, y)[x / 64] | bitgrid_row(rotten, y)[x / 64],
                        words % SAMPLE_STRIDE == 0 || survey->samples == 0);
            TRY(job_poll(job, 100));
        }
    return STATUS_OK;
}

/* The sampled cost above 0 that this share of them do not pass, rounded down to a power of two. */
static double cost_quantile(const Survey *survey, double share)
{
    size_t seen = 0;
    for (int i = 0; survey->samples > 0; i++) {
        seen += survey->exponents[i];
        if (seen > 0 && (double)seen >= share * (double)survey->samples)
            return ldexp(1, i - EXPONENT_MAX);
    }
    return 1;
}

Status bucket_plan(Job *job, const Terrain *terrain, StepLengths lengths, bool ties_matter,
                   BucketPlan *plan)
{
    Survey survey = {.least = terrain->costs ? COST_MAX : 1};
    if (terrain->costs)
        TRY(survey_costs(job, terrain, &survey));
    double least = survey.least * MIN(MIN(lengths.vertical, lengths.diagonal), 1);
    /* With a little room, a step that only ties cannot end in the bucket that it starts in. */
    double exact = least > 0 ? ldexp(1, ilogb(least * (ties_matter ? 0.99 : 1))) : 0;
    double finest = cost_quantile(&survey, 0.5) / BUCKETS_A_STEP;
    if (least == 0) /* Free steps need the heap at any width, so the width suits the others. */
        finest = MAX(finest, cost_quantile(&survey, 0) / 4);
    *plan = (BucketPlan){MAX(exact, finest), exact < finest, least == 0};
    return STATUS_OK;
}
