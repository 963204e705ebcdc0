/* /life/analyze: what becomes of a pattern. */
#include "core/life/analysis/analysis.h"
#include "core/life/analysis/growth.h"
#include "core/life/analysis/replay.h"
#include "server/api/life/life_input.h"
#include "server/api/life/life_names.h"

enum { INCLUDE_OBJECTS, INCLUDES };

typedef struct {
    LifeInput input;
    bool include[INCLUDES];
} AnalyzeRequest;

typedef struct {
    const LifeInput *input;
    Analysis analysis;
    Statistics statistics;
    RuleRange rules;
    Growth growth;
    bool has_rules, has_sought_growth, has_census;
    Census census, emits;
    const char *name;
} Findings;

static const char *const kind_names[] = {
    [KIND_UNSETTLED] = "unsettled",   [KIND_EXTINCT] = "extinct",
    [KIND_STILL_LIFE] = "still-life", [KIND_OSCILLATOR] = "oscillator",
    [KIND_SPACESHIP] = "spaceship",   [KIND_ASH] = "ash",
};

static const char *const growth_names[] = {
    [GROWTH_GUN] = "gun",
    [GROWTH_RAKE] = "rake",
    [GROWTH_PUFFER] = "puffer",
    [GROWTH_OTHER] = "other",
};

static const char *const include_names[] = {[INCLUDE_OBJECTS] = "objects", NULL};

static const Option own_options[] = {
    {"include", AS_CHOICES(AnalyzeRequest, include, include_names), "LIST",
     "objects, for each one's place and motion", .traits = OPTION_LIST, .synonyms = "fields"},
    {0},
};

static const OptionTable own_table = {own_options, sizeof(AnalyzeRequest), NULL};

const RouteOptions analyze_options[] = {
    {&life_input_table, 0},
    {&grid_table, offsetof(LifeInput, given.board)},
    {&own_table, 0},
    {0},
};

/* Finding */

static const char *apgcode_of(const Findings *findings)
{
    return findings->statistics.apgcode.string[0] ? findings->statistics.apgcode.string : NULL;
}

/* Names what the pattern becomes if that is periodic, and else the pattern as it was sent. */
static Status find_name(Job *job, const Pattern *pattern, Findings *findings)
{
    const char *apgcode = apgcode_of(findings);
    return apgcode ? life_name_of_code(job, apgcode, &pattern->rule, &findings->name)
                   : life_name_of_cells(job, pattern, &findings->name);
}

static Status seek_growth(Job *job, void *context, Wide population, bool *grows)
{
    Findings *findings = context;
    Horizon horizon = {(int64_t)findings->input->generations, population};
    findings->has_sought_growth = true;
    TRY(growth_find(job, &findings->input->pattern, horizon, &findings->growth));
    *grows = findings->growth.kind != GROWTH_NONE;
    return STATUS_OK;
}

static Status find_all(Job *job, Findings *findings)
{
    const LifeInput *input = findings->input;
    const Pattern *pattern = &input->pattern;
    Analysis *analysis = &findings->analysis;
    TRY(analysis_run_unless(job, pattern, input->generations,
                            (GrowthTest){seek_growth, .context = findings}, analysis));
    if (analysis->motion.period)
        TRY(statistics_take(job, pattern, analysis->lifespan, analysis->motion,
                            &findings->statistics));
    TRY(statistics_rule_range(job, &findings->statistics, analysis, &pattern->rule,
                              &findings->rules, &findings->has_rules));
    if (analysis->kind == KIND_UNSETTLED) {
        Growth *growth = &findings->growth;
        bool grows = false;
        if (!findings->has_sought_growth)
            TRY(seek_growth(job, findings, analysis->population, &grows));
        if (growth->emitted.count)
            TRY(census_of_objects(job, &growth->emitted, growth->generation, &pattern->rule,
                                  &findings->emits));
    } else if (pattern->surface.topology == TOPOLOGY_INFINITE) {
        findings->has_census = true;
        TRY(census_take(job, analysis, &pattern->rule, &findings->census));
    }
    return find_name(job, pattern, findings);
}

/* Writing */

static Status write_whole_or_null(Writer *writer, const char *name, bool is_known, Wide value)
{
    return is_known ? writer_whole(writer, name, value) : writer_null(writer, name);
}

static Status write_motion(Writer *writer, Wide period, Point shift, bool has_shift)
{
    TRY(write_whole_or_null(writer, "period", period > 0, period));
    return has_shift ? writer_point(writer, "displacement", shift)
                     : writer_null(writer, "displacement");
}

static Status write_verdict(Writer *writer, const Findings *findings)
{
    const Analysis *analysis = &findings->analysis;
    TRY(writer_string(writer, "kind", kind_names[analysis->kind]));
    TRY(write_whole_or_null(writer, "lifespan", analysis->kind != KIND_UNSETTLED,
                            analysis->lifespan));
    TRY(writer_whole(writer, "population", analysis->population));
    TRY(write_motion(writer, analysis->period, analysis->motion.shift, analysis->period > 0));
    TRY(writer_string(writer, "apgcode", apgcode_of(findings)));
    TRY(writer_string(writer, "name", findings->name));
    if (analysis->kind != KIND_SPACESHIP)
        return writer_null(writer, "speed");
    return writer_string(writer, "speed", speed_of(analysis->motion).string);
}

static Status write_rotor(Writer *writer, const Statistics *statistics, bool is_oscillator)
{
    double cells = (double)(statistics->rotor + statistics->stator);
    TRY(is_oscillator ? writer_fraction(writer, "volatility", (double)statistics->rotor / cells)
                      : writer_null(writer, "volatility"));
    TRY(is_oscillator
            ? writer_fraction(writer, "strict_volatility", (double)statistics->strict_rotor / cells)
            : writer_null(writer, "strict_volatility"));
    TRY(write_whole_or_null(writer, "rotor", is_oscillator, statistics->rotor));
    return write_whole_or_null(writer, "stator", is_oscillator, statistics->stator);
}

static Status write_statistics(Writer *writer, const Statistics *statistics, AnalysisKind kind)
{
    if (!statistics->is_known)
        return writer_null(writer, "stats");
    TRY(writer_open_object(writer, "stats"));
    TRY(writer_whole(writer, "min_population", statistics->min_population));
    TRY(writer_whole(writer, "max_population", statistics->max_population));
    TRY(writer_whole(writer, "width", statistics->width));
    TRY(writer_whole(writer, "height", statistics->height));
    TRY(writer_fraction(writer, "heat", statistics->heat));
    TRY(writer_whole(writer, "mod", statistics->mod));
    TRY(write_rotor(writer, statistics, kind == KIND_OSCILLATOR));
    SymmetryGroup group = statistics->symmetry;
    char symmetry[] = {group.is_dihedral ? 'D' : 'C', (char)('0' + group.order), '\0'};
    TRY(writer_string(writer, "symmetry", group.order ? symmetry : NULL));
    return writer_close_object(writer);
}

static Status write_rules(Writer *writer, const Findings *findings)
{
    if (!findings->has_rules)
        return writer_null(writer, "rules");
    TRY(writer_open_object(writer, "rules"));
    TRY(writer_string(writer, "min", rule_text_of_table(&findings->rules.min).string));
    TRY(writer_string(writer, "max", rule_text_of_table(&findings->rules.max).string));
    return writer_close_object(writer);
}

/* Writes null if there is no census. */
static Status write_census(Writer *writer, const char *member, const Census *census,
                           const Rule *rule)
{
    if (!census)
        return writer_null(writer, member);
    TRY(writer_open_array(writer, member));
    for (size_t i = 0; i < census->count; i++) {
        const CensusEntry *entry = &census->entries[i];
        const char *name = NULL;
        TRY(life_name_of_code(writer->job, entry->apgcode, rule, &name));
        TRY(writer_open_object(writer, NULL));
        TRY(writer_string(writer, "apgcode", entry->apgcode));
        TRY(writer_string(writer, "name", name));
        TRY(writer_whole(writer, "count", entry->count));
        TRY(writer_whole(writer, "cells", entry->cells));
        TRY(writer_close_object(writer));
        TRY(job_poll(writer->job, 200));
    }
    return writer_close_array(writer);
}

static Status write_object(Writer *writer, const char *apgcode, Rect bounds, Wide period,
                           Point shift)
{
    TRY(writer_open_object(writer, NULL));
    TRY(writer_string(writer, "apgcode", apgcode[0] ? apgcode : NULL));
    TRY(writer_rect(writer, "bounds", bounds));
    TRY(write_motion(writer, period, shift, true));
    TRY(writer_close_object(writer));
    return job_poll(writer->job, 500);
}

/* For a periodic pattern that was too large to take apart. */
static Status write_whole_as_object(Writer *writer, const Pattern *pattern,
                                    const Analysis *analysis)
{
    Pattern settled;
    Rect bounds;
    TRY(replay_copy(writer->job, pattern, (uint64_t)analysis->lifespan, &settled));
    Status status = cells_bounds(writer->job, &settled.cells, &bounds);
    pattern_free(writer->job, &settled);
    TRY(status);
    return write_object(writer, "", bounds, analysis->period, analysis->motion.shift);
}

static Status write_objects(Writer *writer, const Pattern *pattern, const Findings *findings)
{
    if (!findings->has_census)
        return writer_null(writer, "objects");
    const Analysis *analysis = &findings->analysis;
    const ObjectSet *set = &analysis->objects;
    TRY(writer_open_array(writer, "objects"));
    if (set->count == 0 && findings->census.count > 0)
        TRY(write_whole_as_object(writer, pattern, analysis));
    const char *code = findings->census.codes.bytes;
    for (size_t i = 0; i < set->count; i++, code += strlen(code) + 1) {
        const Object *object = &set->objects[i];
        Rect bounds = cell_span_bounds(object_set_phase(set, object, analysis->lifespan));
        WidePoint travel = object_set_travel(set, object, analysis->lifespan);
        bounds.x += (int64_t)travel.x;
        bounds.y += (int64_t)travel.y;
        TRY(write_object(writer, code, bounds, object->motion.period, object->motion.shift));
    }
    return writer_close_array(writer);
}

static Status write_growth(Writer *writer, const Growth *growth, const Census *emits,
                           const Rule *rule)
{
    if (growth->kind == GROWTH_NONE)
        return writer_null(writer, "growth");
    bool has_engine = growth->kind != GROWTH_OTHER;
    TRY(writer_open_object(writer, "growth"));
    TRY(writer_string(writer, "kind", growth_names[growth->kind]));
    TRY(write_motion(writer, growth->motion.period, growth->motion.shift, has_engine));
    TRY(write_whole_or_null(writer, "cells", growth->cells, growth->cells));
    TRY(write_census(writer, "emits", has_engine ? emits : NULL, rule));
    return writer_close_object(writer);
}

/* The endpoint */

static Status answer(Job *job, const AnalyzeRequest *asked, Findings *findings, Reply *reply)
{
    stopwatch_enter(&reply->stopwatch, PHASE_COMPUTE);
    TRY(find_all(job, findings));
    stopwatch_enter(&reply->stopwatch, PHASE_ENCODE);
    reply->content_type = "application/json";
    Writer writer = writer_start(job, &reply->body);
    TRY(writer_open_object(&writer, NULL));
    TRY(write_verdict(&writer, findings));
    TRY(write_statistics(&writer, &findings->statistics, findings->analysis.kind));
    TRY(write_rules(&writer, findings));
    const Rule *rule = &asked->input.pattern.rule;
    TRY(write_growth(&writer, &findings->growth, &findings->emits, rule));
    TRY(write_census(&writer, "census", findings->has_census ? &findings->census : NULL, rule));
    if (asked->include[INCLUDE_OBJECTS])
        TRY(write_objects(&writer, &asked->input.pattern, findings));
    TRY(life_write_rule_and_topology(&writer, &asked->input));
    return writer_finish(&writer);
}

Status analyze_endpoint(Job *job, const Request *request, Reply *reply)
{
    AnalyzeRequest asked = {0};
    TRY(life_input_read(job, request, analyze_options, ANALYSIS_DEFAULT_HORIZON, &asked.input));
    Findings findings = {.input = &asked.input};
    Status status = life_input_drop_marks(job, &asked.input);
    if (status == STATUS_OK)
        status = answer(job, &asked, &findings, reply);
    analysis_free(job, &findings.analysis);
    growth_free(job, &findings.growth);
    census_free(job, &findings.census);
    census_free(job, &findings.emits);
    life_input_free(job, &asked.input);
    return status;
}
