/* Where a command's reply goes: standard output, or the file of -o. */
#pragma once

#include "core/base/text.h"

/*
 * A process has one destination. A NULL path is standard output. Each function that can fail
 * returns false and sets errno.
 */
bool destination_open(const char *path, bool gzipped);
bool destination_write(Text bytes);

/* Ends a whole reply. Only now is a regular file replaced. */
bool destination_commit(void);

/* Ends any other reply. It does nothing if the destination is not open. */
void destination_abandon(void);

/* Removes the unfinished file, if there is one. It is safe in a signal handler. */
void destination_remove_draft(void);
