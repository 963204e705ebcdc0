/* What Grove says of its own flags, on standard output. All of it comes from the option tables. */
#pragma once

#include "server/runtime/routes.h"

void help_print_for_service(void);
void help_print_for_command(const Route *route);

/* grove(1), in the man macros of roff. */
void help_print_man_page(void);
void help_print_bash_completion(void);
