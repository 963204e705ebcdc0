#include "server/base/machine.h"

#include "core/base/status.h"

#include <dirent.h>
#include <limits.h>
#include <malloc.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static FILE *open_in(const char *folder, const char *name)
{
    char path[PATH_MAX + 32];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return fopen(path, "re");
}

/* The number in a file's first or second field. It is 0 for no file, and for "max" or -1. */
static uint64_t read_field(const char *folder, const char *name, int field)
{
    char fields[2][32] = {"", ""};
    FILE *file = open_in(folder, name);
    if (!file)
        return 0;
    int count = fscanf(file, "%31s %31s", fields[0], fields[1]);
    fclose(file);
    long long number = field < count ? strtoll(fields[field], NULL, 10) : 0;
    return (uint64_t)MAX(number, 0);
}

/* The number after a key, in a file that has a key and a number on each line. Else 0. */
static uint64_t read_statistic(const char *folder, const char *name, const char *key)
{
    FILE *file = open_in(folder, name);
    if (!file)
        return 0;
    uint64_t number = 0;
    for (char fields[2][64]; !number && fscanf(file, "%63s %63s", fields[0], fields[1]) == 2;)
        number = strcmp(fields[0], key) == 0 ? strtoull(fields[1], NULL, 10) : 0;
    fclose(file);
    return number;
}

static void apply_limit(uint64_t *figure, uint64_t limit)
{
    if (limit && limit < *figure)
        *figure = limit;
}

static uint64_t whole_cpus(uint64_t quota, uint64_t period)
{
    return period ? (quota + period - 1) / period : 0;
}

/* Each limit has one name in cgroup v2 and another in v1. */
static void apply_folder(Machine *machine, const char *folder)
{
    apply_limit(&machine->memory, read_field(folder, "memory.max", 0));
    apply_limit(&machine->memory, read_field(folder, "memory.limit_in_bytes", 0));
    /* A container cannot see its parents' folders, but in v1 it is told their least limit. */
    apply_limit(&machine->memory,
                read_statistic(folder, "memory.stat", "hierarchical_memory_limit"));
    apply_limit(&machine->cpus,
                whole_cpus(read_field(folder, "cpu.max", 0), read_field(folder, "cpu.max", 1)));
    apply_limit(&machine->cpus, whole_cpus(read_field(folder, "cpu.cfs_quota_us", 0),
                                           read_field(folder, "cpu.cfs_period_us", 0)));
}

/* A line is "id:controllers:/path". A limit may be set on any folder along the path. */
static void apply_cgroup(Machine *machine, char *line, const char *mount_path)
{
    strsep(&line, ":");
    const char *controllers = strsep(&line, ":"), *path = strsep(&line, "\n");
    if (!path)
        return;
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s/%s%s/", mount_path, controllers, path);
    for (char *slash; (slash = strrchr(folder + strlen(mount_path), '/'));) {
        *slash = '\0';
        apply_folder(machine, folder);
    }
}

void machine_apply_cgroups(Machine *machine, const char *list_path, const char *mount_path)
{
    FILE *list = fopen(list_path, "re");
    if (!list)
        return;
    for (char line[PATH_MAX / 2]; fgets(line, sizeof line, list);)
        apply_cgroup(machine, line, mount_path);
    fclose(list);
}

Machine machine_measure(void)
{
    Machine machine = {
        .cpus = (uint64_t)sysconf(_SC_NPROCESSORS_ONLN),
        .memory = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE),
    };
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        apply_limit(&machine.cpus, (uint64_t)CPU_COUNT(&allowed));
    machine_apply_cgroups(&machine, "/proc/self/cgroup", "/sys/fs/cgroup");
    return machine;
}

void machine_trim_malloc(void)
{
#ifdef __GLIBC__ /* musl gives freed pages back by itself. */
    malloc_trim(0);
#endif
}

uint64_t machine_raise_file_limit(void)
{
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    struct rlimit raised = {files.rlim_max, files.rlim_max};
    return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : files.rlim_cur;
}

enum { ARGUMENTS_MAX = 255 };

typedef struct {
    char string[64];
} ProcPath;

static ProcPath path_in_proc(long process, const char *entry)
{
    ProcPath path;
    snprintf(path.string, sizeof path.string, "/proc/%ld/%s", process, entry);
    return path;
}

static bool shares_with_us(long process, const char *entry)
{
    struct stat ours, theirs;
    return stat(path_in_proc(getpid(), entry).string, &ours) == 0 &&
           stat(path_in_proc(process, entry).string, &theirs) == 0 &&
           ours.st_dev == theirs.st_dev && ours.st_ino == theirs.st_ino;
}

/* Returns the service's process id, or 0. /proc lists processes by rising id. */
static long find_service(void)
{
    DIR *processes = opendir("/proc");
    if (!processes)
        return 0;
    long found = 0;
    for (const struct dirent *entry; !found && (entry = readdir(processes));) {
        long process = strtol(entry->d_name, NULL, 10);
        if (process && process != getpid() && shares_with_us(process, "exe") &&
            shares_with_us(process, "ns/mnt"))
            found = process;
    }
    closedir(processes);
    return found;
}

char *const *machine_service_arguments(void)
{
    static char *words[1 + ARGUMENTS_MAX + 1];
    long process = find_service();
    FILE *file = process ? fopen(path_in_proc(process, "cmdline").string, "re") : NULL;
    if (!file)
        return words + 1;
    for (size_t i = 0; i <= ARGUMENTS_MAX; i++) {
        size_t capacity = 0;
        if (getdelim(&words[i], &capacity, '\0', file) < 0) {
            free(words[i]);
            words[i] = NULL;
            break;
        }
    }
    fclose(file);
    return words + 1;
}
