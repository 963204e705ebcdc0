#include "tests/fuzz/fuzz.h"

#include "tests/support/heap_job.h"

#include <stdio.h>
#include <stdlib.h>

enum { MEMORY_LIMIT = 32 << 20, POLL_LIMIT = 200 };

void fuzz_fail(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: %s does not hold\n", file, line, condition);
    abort();
}

static bool is_printable(Text text)
{
    while (text.length) {
        size_t length = text_character_length(text);
        if (length == 0 || (uint8_t)text.bytes[0] < ' ')
            return false;
        text = text_between(text.bytes + length, text_end(text));
    }
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    HeapJob heap;
    Job *job = heap_job_init(&heap);
    job->memory_limit = job->memory_share = MEMORY_LIMIT;
    heap.stopping_poll = POLL_LIMIT;

    Status status = fuzz_one(job, (Text){(const char *)bytes, length});
    REQUIRE(job->memory_used == 0);
    if (status != STATUS_OK) {
        REQUIRE(job->error.status == status);
        REQUIRE(job->error.detail[0] && is_printable(text_of(job->error.detail)));
    }
    return 0;
}
