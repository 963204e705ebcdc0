/* Many clients at once. */
#pragma once

#include <stddef.h>

typedef void Client(size_t index, void *argument);

/* Runs each client on a thread of its own, and returns when all are done. */
void crowd_run(size_t count, Client *client, void *argument);
