#include "server/base/sibling.h"

#include <dirent.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ARGUMENTS_MAX = 255 };

typedef struct {
    char string[64];
} Path;

static Path path_in_proc(long process, const char *entry)
{
    Path path;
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

/* Returns 0 if there is none. /proc lists processes by rising id. */
static long first_sibling(void)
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

char *const *sibling_arguments(void)
{
    static char *words[1 + ARGUMENTS_MAX + 1];
    long process = first_sibling();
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
