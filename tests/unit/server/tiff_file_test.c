#include "server/geotiff/tiff_file.h"

#include "server/runtime/memory.h"
#include "tests/support/test.h"

#include <sys/mman.h>
#include <unistd.h>

enum { MEGA = 1 << 20, BUDGET = 64 * MEGA, ALLOWED = 8 * MEGA };

static void *resize(void *account, void *block, size_t old_size, size_t new_size)
{
    return memory_resize(account, block, old_size, new_size);
}

TEST(what_is_set_aside_for_libtiff_is_not_resident_even_in_used_pages)
{
    memory_init(BUDGET);
    static const JobHost host = {.resize = resize};
    Account account = {0};
    Job job;
    job_init(&job, &host, &account, BUDGET);
    job_free(&job, job_alloc_zeroed(&job, ALLOWED, 1));

    TiffFile file = {.job = &job};
    ck_assert_int_eq(tiff_allow(&file, ALLOWED), STATUS_OK);
    ck_assert_uint_ge(memory_in_use(), ALLOWED);
    char *middle = (char *)file.allowance + ALLOWED / 2;
    unsigned char is_resident = 1;
    ck_assert_int_eq(mincore(middle - (uintptr_t)middle % (size_t)getpagesize(), 1, &is_resident),
                     0);
    ck_assert_int_eq(is_resident & 1, 0);
    tiff_close(&file);
}
