#include "server/base/thread.h"

#include "server/base/clock.h"

#include <time.h>

/* musl's default is 128K. Only the pages that a thread touches cost memory. */
enum { STACK_SIZE = 1 << 20, GUARD_SIZE = 64 << 10 };

bool thread_start(pthread_t *thread, const char *name, void *(*run)(void *), void *argument)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    pthread_attr_setguardsize(&attributes, GUARD_SIZE);
    bool started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    if (started)
        pthread_setname_np(*thread, name);
    return started;
}

uint64_t thread_cpu_time(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (uint64_t)time.tv_sec * SECOND + (uint64_t)time.tv_nsec;
}

struct timespec thread_deadline(uint64_t nanoseconds)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    nanoseconds += (uint64_t)now.tv_nsec;
    return (struct timespec){.tv_sec = now.tv_sec + (time_t)(nanoseconds / SECOND),
                             .tv_nsec = (long)(nanoseconds % SECOND)};
}
