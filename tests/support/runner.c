#include "tests/support/test_job.h"

#include <stdlib.h>
#include <string.h>

/* Only a guard against hangs: no test is timed. */
enum { TIMEOUT_SECONDS = 400 };

static SRunner *runner;

void test_register(const TTest *test, int count)
{
    static const char *file;
    static Suite *suite;
    if (!runner)
        runner = srunner_create(NULL);
    if (!file || strcmp(file, test->file) != 0) {
        file = test->file;
        suite = suite_create(file);
        srunner_add_suite(runner, suite);
    }
    TCase *test_case = tcase_create(test->name);
    tcase_set_timeout(test_case, TIMEOUT_SECONDS);
    tcase_add_checked_fixture(test_case, NULL, test_job_assert_freed);
    tcase_add_loop_test(test_case, test, 0, count);
    suite_add_tcase(suite, test_case);
}

int main(void)
{
    if (!runner)
        return EXIT_FAILURE;
    srunner_run_all(runner, CK_ENV);
    int run = srunner_ntests_run(runner), failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return run > 0 && failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
