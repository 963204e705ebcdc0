/* Reads an apgcode, and analyses what it draws. */
#include "core/format/pattern/apgcode_read.h"
#include "core/life/analysis/analysis.h"
#include "tests/fuzz/fuzz.h"

enum { HORIZON = 40 };

static Status check_census(Job *job, const Analysis *analysis)
{
    Census census;
    TRY(census_take(job, analysis, rule_conway(), &census));
    Wide population = 0;
    for (size_t i = 0; i < census.count; i++) {
        population += census.entries[i].cells;
        if (!census.entries[i].apgcode)
            continue;
        Cells cells;
        Status status = apgcode_read(job, text_of(census.entries[i].apgcode), &cells);
        REQUIRE(status == STATUS_OK || fuzz_gave_up(status));
        cells_free(job, &cells);
    }
    REQUIRE(analysis->kind == KIND_UNSETTLED || population == analysis->population);
    census_free(job, &census);
    return STATUS_OK;
}

Status fuzz_one(Job *job, Text input)
{
    Pattern pattern = {.rule = *rule_conway(), .surface.topology = TOPOLOGY_INFINITE};
    Status status = apgcode_read(job, input, &pattern.cells);
    if (status != STATUS_OK) {
        REQUIRE(fuzz_gave_up(status) || job->error.position.column > 0);
        return status;
    }
    REQUIRE(apgcode_detect(input));

    Analysis analysis;
    status = analysis_run(job, &pattern, HORIZON, &analysis);
    if (status == STATUS_OK)
        status = check_census(job, &analysis);
    REQUIRE(status == STATUS_OK || fuzz_gave_up(status));
    analysis_free(job, &analysis);
    pattern_free(job, &pattern);
    return status;
}
