#include "tests/support/patterns.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

Status read_guarded(Job *job, Text file, const char *rule, Pattern *pattern)
{
    RuleSpec spec;
    if (rule)
        TRY(rule_text_read(job, text_of(rule), &spec));
    size_t page = (size_t)sysconf(_SC_PAGESIZE), room = (file.length / page + 1) * page;
    char *memory =
        mmap(NULL, room + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED || mprotect(memory + room, page, PROT_NONE) != 0)
        abort();
    Text copy = {memcpy(memory + room - file.length, file.bytes, file.length), file.length};
    PatternFormat format;
    Status status = pattern_file_read(job, copy, rule ? &spec : NULL, pattern, &format);
    munmap(memory, room + page);
    return status;
}

typedef struct {
    Buffer runs;
    Point shift;
} RunList;

static Status list_run(Job *job, void *context, Point start, int64_t length, uint8_t state)
{
    RunList *list = context;
    const int64_t run[] = {start.x + list->shift.x, start.y + list->shift.y, length, state};
    return buffer_append(job, &list->runs, run, sizeof run);
}

Status cells_match(Job *job, const Cells *a, const Cells *b, Point shift, bool *match)
{
    RunList first = {.shift = shift}, second = {0};
    Status status = cells_visit_runs(job, a, WHOLE_PLANE, list_run, &first);
    if (status == STATUS_OK)
        status = cells_visit_runs(job, b, WHOLE_PLANE, list_run, &second);
    Text one = buffer_text(&first.runs), other = buffer_text(&second.runs);
    *match = one.length == other.length && memcmp(one.bytes, other.bytes, one.length) == 0;
    buffer_free(job, &first.runs);
    buffer_free(job, &second.runs);
    return status;
}
