/*
 * Check tests that register themselves, so none can be forgotten. A file is a suite, named by its
 * path: CK_RUN_SUITE=tests/unit/base/text_test.c runs one.
 *
 * Each ck_assert that passes costs a system call. In a hot loop, use `if (...) ck_abort_msg`.
 */
#pragma once

#include "core/base/status.h"

#include <check.h>

void test_register(const TTest *test, int count);

/* Runs its body `count` times, each in a process of its own, with the index in `_i`. */
#define TEST_EACH(name, count)                                     \
    static const TTest *name;                                      \
    __attribute__((constructor)) static void name##_register(void) \
    {                                                              \
        test_register(name, (int)(count));                         \
    }                                                              \
    START_TEST(name)

#define TEST(name) TEST_EACH(name, 1)
