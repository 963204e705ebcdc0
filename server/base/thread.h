/* Starts every thread of the service, with a stack whose size does not depend on the C library. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

/* The name has at most 15 characters. Returns false if the system refuses. */
bool thread_start(pthread_t *thread, const char *name, void *(*run)(void *), void *argument);

/* Nanoseconds for which the calling thread has run. It costs a system call. */
uint64_t thread_cpu_time(void);

/* The time this long from now, in the form that pthread's timed waits take. */
struct timespec thread_deadline(uint64_t nanoseconds);
