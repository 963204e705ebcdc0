#include "server/command/progress.h"

#include "server/base/clock.h"
#include "server/base/config.h"

#include <inttypes.h>
#include <signal.h>
#include <unistd.h>

enum { QUIET_TIME = SECOND / 2, REDRAW_TIME = SECOND / 10 };

static const char erase_line[] = "\r\033[K";

static struct {
    const Job *job;
    JobHost host; /* The job's own, but for should_stop. */
    bool (*should_stop)(void *context);
    uint64_t started, next_drawing;
    volatile sig_atomic_t is_shown;
} line;

static void draw(uint64_t now)
{
    const Progress *progress = &line.job->progress;
    line.is_shown = true;
    fprintf(stderr, "%s%" PRIu64 " s", erase_line, (now - line.started) / SECOND);
    if (progress->unit != PROGRESS_NONE)
        fprintf(stderr, ", %s %s of %s", progress_unit_name(progress->unit),
                decimal(progress->done).string, decimal(progress->goal).string);
}

static bool draw_and_ask_host(void *context)
{
    uint64_t now = clock_now();
    if (now >= line.next_drawing) {
        line.next_drawing = now + REDRAW_TIME;
        draw(now);
    }
    return line.should_stop(context);
}

/* It is safe in a signal handler. */
void progress_clear(void)
{
    if (line.is_shown)
        line.is_shown = write(STDERR_FILENO, erase_line, sizeof erase_line - 1) < 0;
}

void progress_show(Job *job)
{
    if (!isatty(STDERR_FILENO))
        return;
    line.job = job;
    line.host = *job->host;
    line.should_stop = line.host.should_stop;
    line.host.should_stop = draw_and_ask_host;
    line.started = clock_now();
    line.next_drawing = line.started + QUIET_TIME;
    job->host = &line.host;
}
