#include "tests/fuzz/round_trip.h"

#include "tests/fuzz/fuzz.h"
#include "tests/support/patterns.h"

#include <string.h>

enum { FILE_LIMIT = 1 << 16, COMPARED_MAX = 1 << 14 };

static Status require_same(Job *job, const Pattern *pattern, const Pattern *copy,
                           PatternFormat format)
{
    Wide population = 0, copied = 0;
    TRY(cells_population(job, &pattern->cells, &population));
    TRY(cells_population(job, &copy->cells, &copied));
    REQUIRE(population == copied);
    REQUIRE(strcmp(pattern->rule.name, copy->rule.name) == 0);
    REQUIRE(pattern->surface.topology == copy->surface.topology &&
            rect_equals(pattern->surface.grid, copy->surface.grid));
    if (format == FORMAT_PLAINTEXT)
        return STATUS_OK;
    REQUIRE(pattern->generation == copy->generation);
    bool match = true;
    if (population <= COMPARED_MAX)
        TRY(cells_match(job, &pattern->cells, &copy->cells, (Point){0}, &match));
    REQUIRE(match);
    return STATUS_OK;
}

static void require_reads_back(Job *job, const Pattern *pattern, PatternFormat format)
{
    Buffer file = {.limit = FILE_LIMIT};
    Pattern copy = {0};
    PatternFormat read_as = format;
    Status status = pattern_file_write(job, pattern, format, NULL, &file);
    if (status == STATUS_OK)
        status = pattern_file_read(job, buffer_text(&file), NULL, &copy, &read_as);
    if (status == STATUS_OK)
        status = require_same(job, pattern, &copy, format);
    REQUIRE((status == STATUS_OK || fuzz_gave_up(status)) && read_as == format);
    pattern_free(job, &copy);
    buffer_free(job, &file);
}

static Status round_trip(Job *job, Text file)
{
    Pattern pattern;
    PatternFormat format;
    TRY(pattern_file_read(job, file, NULL, &pattern, &format));
    REQUIRE(pattern_file_detect(file));
    for (format = FORMAT_RLE; format <= FORMAT_MACROCELL; format++)
        if (pattern_file_check_writable(job, &pattern, format) == STATUS_OK)
            require_reads_back(job, &pattern, format);
    pattern_free(job, &pattern);
    return STATUS_OK;
}

Status fuzz_round_trip(Job *job, const char *opening, Text input)
{
    /* Not a Buffer, whose slack would hide a read past the end. */
    Text start = text_of(opening);
    char *file = job_alloc(job, start.length + input.length, 1);
    if (!file)
        return STATUS_NO_MEMORY;
    memcpy(mempcpy(file, start.bytes, start.length), input.bytes, input.length);
    Status status = round_trip(job, (Text){file, start.length + input.length});
    job_free(job, file);
    return status;
}
