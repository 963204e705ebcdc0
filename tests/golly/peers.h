/* Asks Grove and bgolly for a pattern's future. What they return lasts until the test ends. */
#pragma once

#include "tests/golly/fingerprint.h"
#include "tests/http/harness/fixture.h"

#define GOLLY_HOME "/usr/share/golly"

PRINTF_LIKE(1) const char *printed(const char *format, ...);
Text file_contents(const char *path);

const HttpReply *ask_grove(Text body, uint64_t generations, const char *output);
/* The file alone, which must be given. */
const char *grove_file(Text body, uint64_t generations, const char *format);

/* Serves with Golly's rule tables. */
void serve_with_rules(void);

/*
 * Runs the file until an absolute generation, and returns the result as macrocell. `rule`, unless
 * NULL, is given to bgolly again after it has read the file.
 */
const char *bgolly_run_path(const char *path, uint64_t generation, const char *rule);
const char *bgolly_run_text(const char *file, uint64_t generation, const char *rule);

/*
 * Two of its algorithms have no macrocell: "Larger than Life", and "QuickLife", which alone runs a
 * background that strobes. These run so many more generations.
 */
Fingerprint bgolly_run_flat_path(const char *algorithm, const char *path, uint64_t start,
                                 uint64_t generations);
Fingerprint bgolly_run_flat_text(const char *algorithm, const char *file, uint64_t start,
                                 uint64_t generations);
/* Runs until an absolute generation, and returns RLE that has no position. */
const char *bgolly_run_quicklife(const char *file, uint64_t generation);
