#include "tests/http/harness/grove.h"

#include <glob.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { WORDS_MAX = 64, START_MILLISECONDS = 60000, LOG_SHOWN = 20000 };

void harness_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    _exit(EXIT_FAILURE);
}

static _Noreturn void fail_with_log(const Grove *grove, const char *what)
{
    const char *log = grove_read(grove->log);
    harness_fail("%s. Its log ends:\n%s", what, log + strlen(log) - MIN(strlen(log), LOG_SHOWN));
}

static Grove spawn(const char *path_variable, const char *const *words,
                   const char *const *fallback_variables)
{
    const char *arguments[WORDS_MAX] = {getenv(path_variable)}, *variables[WORDS_MAX] = {0};
    if (!arguments[0])
        harness_fail("Set %s to the path of the binary.", path_variable);
    size_t count = 0;
    while (*words && **words != '-' && strchr(*words, '='))
        variables[count++] = *words++;
    while (*fallback_variables)
        variables[count++] = *fallback_variables++;
    for (char **inherited = environ; *inherited; inherited++)
        if (strstr(*inherited, "SAN_OPTIONS=") || strstr(*inherited, "LD_LIBRARY_PATH="))
            variables[count++] = *inherited;
    for (count = 1; *words;)
        arguments[count++] = *words++;

    Grove grove = {.output = memfd_create("output", MFD_CLOEXEC),
                   .log = memfd_create("log", MFD_CLOEXEC)};
    grove.pid = fork();
    if (grove.pid < 0)
        harness_fail("Cannot fork.");
    if (grove.pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(grove.output, STDOUT_FILENO);
        dup2(grove.log, STDERR_FILENO);
        execve(arguments[0], (char *const *)arguments, (char *const *)variables);
        harness_fail("Cannot run %s.", arguments[0]);
    }
    return grove;
}

Grove grove_spawn(const char *const *words)
{
    return spawn("GROVE", words, WORDS(NULL));
}

Grove grove_start(const char *const *words)
{
    return grove_start_other("GROVE", words);
}

Grove grove_start_other(const char *path_variable, const char *const *words)
{
    Grove grove = spawn(path_variable, words, WORDS("PORT=0", "GROVE_LOG=off", "GROVE_GRACE=0"));
    for (int waited = 0; !grove.port; waited++) {
        if (waited == START_MILLISECONDS || waitpid(grove.pid, NULL, WNOHANG))
            fail_with_log(&grove, "Grove did not start");
        usleep(1000);
        char *output = grove_read(grove.output);
        if (strchr(output, '\n'))
            grove.port = (unsigned)strtoul(strrchr(output, ':') + 1, NULL, 10);
        free(output);
    }
    snprintf(grove.url, sizeof grove.url, "http://127.0.0.1:%u", grove.port);
    return grove;
}

int grove_wait(Grove *grove)
{
    int status = 0;
    if (waitpid(grove->pid, &status, 0) < 0)
        harness_fail("Cannot wait for Grove.");
    grove->pid = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void grove_stop(Grove *grove)
{
    if (!grove->pid)
        return;
    kill(grove->pid, SIGTERM);
    if (grove_wait(grove) != EXIT_SUCCESS)
        fail_with_log(grove, "Grove did not exit cleanly");
}

char *grove_read(int file)
{
    off_t size = lseek(file, 0, SEEK_END);
    char *text = size < 0 ? NULL : calloc((size_t)size + 1, 1);
    if (!text || pread(file, text, (size_t)size, 0) != size)
        harness_fail("Cannot read what Grove printed.");
    return text;
}

uint64_t grove_memory(const Grove *grove, const char *field)
{
    char path[40], line[256];
    snprintf(path, sizeof path, "/proc/%d/status", grove->pid);
    FILE *file = fopen(path, "re");
    while (file && fgets(line, sizeof line, file)) {
        if (text_starts_with(text_of(line), field)) {
            fclose(file);
            return strtoull(line + strlen(field) + 1, NULL, 10) * 1024;
        }
    }
    harness_fail("%s has no %s.", path, field);
}

size_t grove_descriptors(const Grove *grove)
{
    char pattern[40];
    snprintf(pattern, sizeof pattern, "/proc/%d/fd/*", grove->pid);
    glob_t found;
    if (glob(pattern, GLOB_NOSORT, NULL, &found) != 0)
        harness_fail("Cannot list %s.", pattern);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

double grove_cpu_seconds(const Grove *grove)
{
    clockid_t clock = 0;
    struct timespec used;
    if (clock_getcpuclockid(grove->pid, &clock) != 0 || clock_gettime(clock, &used) != 0)
        harness_fail("Cannot read Grove's CPU time.");
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}
