/* The command line: `grove life FILE --generations 4` answers one request without a socket. */
#pragma once

#include "server/runtime/routes.h"

enum { EXIT_USAGE = 2 };

/* The route that a word such as "life" names, or NULL. */
const Route *command_find(const char *word);

/* `words` follow the command's word. Returns the exit status. */
int command_run(const Route *route, char *const *words);

/* Prints "grove: message" as a line on standard error, and returns the exit status. */
PRINTF_LIKE(2) int command_fail(int exit_status, const char *format, ...);
