/* /life/soups: a census of what many random soups become. */
#include "core/format/rule/rule_text.h"
#include "core/life/analysis/analysis.h"
#include "core/life/analysis/soup.h"
#include "core/life/engine/run.h"
#include "server/api/life/life_names.h"
#include "server/api/options.h"
#include "server/base/json_writer.h"

enum { DEFAULT_COUNT = 1000 };

typedef struct {
    GivenText seed;
    bool has_seed;
    Buffer transcoded;
    SoupSymmetry symmetry;
    uint64_t first, count, generations;
    RuleBook book;
    Rule rule;
} SoupsRequest;

static Status read_rule(Value *value, void *target)
{
    SoupsRequest *asked = target;
    Word word;
    RuleSpec spec;
    TRY(value_word(value, &word));
    if (rule_text_read_in(value->job, &asked->book, word_text(&word), &spec) != STATUS_OK)
        return value_blame(value);
    if (spec.surface.topology != TOPOLOGY_INFINITE)
        return value_fail(value,
                          "names a grid, but soups lie on the infinite plane. Drop its suffix.");
    asked->rule = rule_without_marks(&spec.rule);
    return STATUS_OK;
}

static const Option own_options[] = {
    {"seed", AS_TEXT(SoupsRequest, seed), "TEXT", "Any text; soup n is made of the seed and n",
     .traits = OPTION_INPUT, .synonyms = "root prefix key", .given = SETS(SoupsRequest, has_seed)},
    {"symmetry", AS_CHOICE(SoupsRequest, symmetry, soup_symmetry_names), "NAME",
     "One of Catagolue's, such as D8_1; else C1", .synonyms = "sym"},
    {"first", AS_WHOLE(SoupsRequest, first, 0, SOUP_NUMBER_MAX), "N",
     "The first soup's number; else 0", .synonyms = "start from offset"},
    {"count", AS_WHOLE(SoupsRequest, count, 0, SOUP_NUMBER_MAX), "N",
     "How many soups to search; else 1000", .synonyms = "n soups number limit"},
    {"rule", READ_BY(read_rule), "RULE", "Such as B36/S23; else Conway's",
     .synonyms = "rulestring"},
    {"generations", AS_WHOLE(SoupsRequest, generations, 0, GENERATIONS_MAX), "N",
     "The longest lifespan to wait for; else 100000", .synonyms = "steps gens horizon"},
    {0},
};

static const OptionTable own_table = {own_options, sizeof(SoupsRequest), NULL};

const RouteOptions soups_options[] = {{&own_table, 0}, {0}};

static Status write_census(Writer *writer, const SoupReport *report, const Rule *rule)
{
    TRY(writer_open_array(writer, "census"));
    for (size_t i = 0; i < report->census_count; i++) {
        const SoupObject *object = &report->census[i];
        const char *name = NULL;
        TRY(life_name_of_code(writer->job, object->apgcode, rule, &name));
        TRY(writer_open_object(writer, NULL));
        TRY(writer_string(writer, "apgcode", object->apgcode));
        TRY(writer_string(writer, "name", name));
        TRY(writer_whole(writer, "count", object->count));
        TRY(writer_whole(writer, "first", object->first));
        TRY(writer_close_object(writer));
        TRY(job_poll(writer->job, 500));
    }
    return writer_close_array(writer);
}

static Status write_longest(Writer *writer, const SoupFindings *findings)
{
    TRY(writer_open_array(writer, "longest"));
    for (size_t i = 0; i < findings->longest_count; i++) {
        const LongLived *soup = &findings->longest[i];
        TRY(writer_open_object(writer, NULL));
        TRY(writer_whole(writer, "soup", soup->soup));
        TRY(writer_whole(writer, "lifespan", soup->lifespan));
        TRY(writer_whole(writer, "population", soup->population));
        TRY(writer_close_object(writer));
    }
    return writer_close_array(writer);
}

static Status write_unsettled(Writer *writer, const SoupFindings *findings)
{
    TRY(writer_open_array(writer, "unsettled"));
    for (size_t i = 0; i < findings->unsettled_count; i++) {
        TRY(writer_whole(writer, NULL, findings->unsettled[i]));
        TRY(job_poll(writer->job, 20));
    }
    return writer_close_array(writer);
}

static Status answer(Job *job, const Request *request, SoupsRequest *asked, SoupReport *report,
                     Reply *reply)
{
    TRY(options_read(job, request, soups_options, asked, &asked->transcoded));
    if (!asked->has_seed)
        return options_refuse(job, "seed", "A soup search needs a `seed`, which may be any text.");

    stopwatch_enter(&reply->stopwatch, PHASE_COMPUTE);
    SoupSearch search = {asked->seed.text, asked->symmetry, asked->first,
                         asked->count,     &asked->rule,    asked->generations};
    Status status = soup_search_run(job, search, report);
    TRY(status == STATUS_UNSUPPORTED ? job_point_at(job, "/rule") : status);

    stopwatch_enter(&reply->stopwatch, PHASE_ENCODE);
    reply->content_type = "application/json";
    Writer writer = writer_start(job, &reply->body);
    TRY(writer_open_object(&writer, NULL));
    TRY(writer_whole(&writer, "soups", asked->count));
    TRY(writer_string(&writer, "symmetry", soup_symmetry_names[asked->symmetry]));
    TRY(write_census(&writer, report, &asked->rule));
    TRY(write_longest(&writer, &report->findings));
    TRY(write_unsettled(&writer, &report->findings));
    return writer_finish(&writer);
}

Status soups_endpoint(Job *job, const Request *request, Reply *reply)
{
    SoupsRequest asked = {.count = DEFAULT_COUNT,
                          .generations = ANALYSIS_DEFAULT_HORIZON,
                          .book.library = request->rules,
                          .rule = *rule_conway()};
    SoupReport report = {0};
    Status status = answer(job, request, &asked, &report, reply);
    soup_report_free(job, &report);
    rule_book_free(job, &asked.book);
    buffer_free(job, &asked.seed.storage);
    buffer_free(job, &asked.transcoded);
    return status;
}
