/*
 * Runs the real binary, whose path is in $GROVE, on a free port of loopback.
 *
 * Benchmarks use this file, client.h and wire.h too, so none of them calls Check. When one cannot
 * do its job, it says why and ends the process.
 */
#pragma once

#include "core/base/text.h"

#include <sys/types.h>

typedef struct {
    pid_t pid;
    unsigned port;
    char url[40];
    int output, log; /* Files in memory that hold its standard output and error. */
} Grove;

/* Its arguments. Leading words such as "GROVE_TOKEN=x" set variables, as in a shell. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/*
 * Returns once it listens. Unless the words say otherwise, it has no log and no grace time. It sees
 * none of our own GROVE_ settings, and dies with the calling thread.
 */
Grove grove_start(const char *const *words);
/* The same for the binary whose path is in another variable. */
Grove grove_start_other(const char *path_variable, const char *const *words);
/* Runs it with nothing but these words, and does not wait. */
Grove grove_spawn(const char *const *words);

/* Waits for its end, and returns its exit status, or 128 plus the signal. */
int grove_wait(Grove *grove);
/* Sends SIGTERM. Anything but a clean exit, a sanitizer's report included, is a failure. */
void grove_stop(Grove *grove);

/* All of grove->output or grove->log so far, to free(). */
char *grove_read(int file);

/* A line of /proc/<pid>/status, such as "VmHWM", in bytes. */
uint64_t grove_memory(const Grove *grove, const char *field);
size_t grove_descriptors(const Grove *grove);
double grove_cpu_seconds(const Grove *grove);

_Noreturn PRINTF_LIKE(1) void harness_fail(const char *format, ...);
