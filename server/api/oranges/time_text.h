/* Times as text: one alone, or one for each cell as JSON, CSV or an ESRI raster. */
#pragma once

#include "core/oranges/spread.h"
#include "server/base/json_writer.h"

typedef struct {
    char string[32];
} ExactText;

/* A number with as many digits as it takes to read the same one back. */
ExactText exact_text(double number);

/* With the digits of time_digits.h, and without trailing zeros. */
MUST_CHECK Status write_time(Writer *writer, const char *name, double time);

/* Rows of a spread's times or of its flow, in which null stands for SPREAD_EMPTY. */
MUST_CHECK Status write_time_rows(Writer *writer, const char *name, const Spread *spread);
MUST_CHECK Status write_flow_rows(Writer *writer, const char *name, const Spread *spread);

/* An empty cell is blank, and one not reached is -1. */
MUST_CHECK Status write_times_csv(Job *job, const Spread *spread, Buffer *out);
/* Both are no-data. */
MUST_CHECK Status write_times_asc(Job *job, const Spread *spread, const Georeference *georeference,
                                  Buffer *out);
