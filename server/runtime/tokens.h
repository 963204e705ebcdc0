/* The bearer tokens that are valid: GROVE_TOKEN, and each line of GROVE_TOKEN_FILE. */
#pragma once

#include "server/base/config.h"

/*
 * Puts them in force, while other threads may be checking. After a failure the old ones stand, and
 * error->detail says why in one line, which never quotes the file.
 */
bool tokens_load(const Config *config, Error *error);

/* The time that it takes tells nothing about the valid tokens but their number. */
bool tokens_include(Text token);
