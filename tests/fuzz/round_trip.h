/* What the targets of all pattern formats check. */
#pragma once

#include "core/format/pattern/pattern_file.h"

/* Reads `opening` and then `input` as one file, writes that in each format, and reads it back. */
Status fuzz_round_trip(Job *job, const char *opening, Text input);
