/* What this process may use of the machine, within the limits of its container. */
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
