/* What this process may use of the machine, and what else runs in its container. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t cpus;
    uint64_t memory; /* Bytes. */
} Machine;

Machine machine_measure(void);

/* Lowers the figures to the limits of the cgroups listed in a file like /proc/self/cgroup. */
void machine_apply_cgroups(Machine *machine, const char *list_path, const char *mount_path);

/* Raises the limit on open files as far as it goes, and returns it. */
uint64_t machine_raise_file_limit(void);

/* Gives the system back the pages that malloc holds unused. */
void machine_trim_malloc(void);

/*
 * The arguments of the service that runs in this container: the process with the lowest id among
 * those that share our binary and our mounts. The list is static, starts after the program's name
 * and ends with NULL. It is empty if there is no such process.
 */
char *const *machine_service_arguments(void);
