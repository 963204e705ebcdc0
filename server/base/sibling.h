/* Another process of this same program, as /proc shows it. */
#pragma once

/*
 * The arguments, after its name, of the one with the lowest process id among those that share our
 * binary and our mounts: in a container, that is the service. The list is static and ends with
 * NULL. It is empty if there is no such process.
 */
char *const *sibling_arguments(void);
