#include "server/runtime/workers.h"

#include "tests/support/test.h"

#include "server/base/clock.h"

#include <semaphore.h>
#include <stdatomic.h>
#include <unistd.h>

static sem_t started, may_end, ended;

static void count_end(void *unused)
{
    (void)unused;
    sem_post(&ended);
}

static void start(unsigned workers, size_t queue_limit)
{
    sem_init(&started, 0, 0);
    sem_init(&may_end, 0, 0);
    sem_init(&ended, 0, 0);
    ck_assert(workers_start(workers, queue_limit));
}

static void submit(Task *task, void (*run)(void *), void *argument)
{
    *task = (Task){.run = run, .done = count_end, .argument = argument};
    ck_assert(workers_submit(task));
}

static void hold_worker(void *unused)
{
    (void)unused;
    sem_post(&started);
    sem_wait(&may_end);
}

static atomic_bool released;
static atomic_uint running, most_running;

static void poll_until_released(void *task)
{
    sem_post(&started);
    while (!released) {
        unsigned now = ++running;
        if (now > most_running)
            most_running = now;
        bool over = workers_turn_is_over(task, clock_now());
        running--;
        if (over)
            workers_yield(task);
    }
}

TEST(tasks_that_poll_all_start_but_never_outnumber_the_workers)
{
    Task tasks[12];
    start(2, COUNT_OF(tasks));
    for (size_t i = 0; i < COUNT_OF(tasks); i++)
        submit(&tasks[i], poll_until_released, &tasks[i]);
    for (size_t i = 0; i < COUNT_OF(tasks); i++)
        sem_wait(&started);
    released = true;
    workers_stop();
    ck_assert_uint_le(most_running, 2);
    for (size_t i = 0; i < COUNT_OF(tasks); i++)
        ck_assert_int_eq(sem_trywait(&ended), 0);
}

typedef struct {
    Task task;
    bool failed_by_stalling;
} Trial;

static void stall_and_then_compute(void *argument)
{
    Trial *trial = argument;
    usleep(2 * TRIAL_TIME / 1000);
    trial->failed_by_stalling = workers_trial_has_failed(&trial->task, clock_now());
    while (!workers_trial_has_failed(&trial->task, clock_now()))
        continue;
}

static void wait_without_worker(void *task)
{
    workers_leave(task);
    hold_worker(NULL);
    workers_return(task);
}

TEST(a_trial_is_used_up_by_computing_and_not_by_a_stall)
{
    Task holder;
    Trial trial;
    start(1, 0);
    submit(&holder, wait_without_worker, &holder);
    sem_wait(&started);
    submit(&trial.task, stall_and_then_compute, &trial);
    sem_wait(&ended);
    sem_post(&may_end);
    workers_stop();
    ck_assert(!trial.failed_by_stalling);
}

static void count_visit(void *visits, size_t index)
{
    ((int *)visits)[index]++;
}

static void run_loops(void *visits)
{
    for (int round = 0; round < 500; round++)
        workers_parallel_for(NULL, 64, count_visit, visits);
}

TEST(loops_of_several_jobs_run_each_share_once)
{
    int visits[2][64] = {0};
    Task tasks[2];
    start(4, 2);
    for (size_t i = 0; i < COUNT_OF(tasks); i++)
        submit(&tasks[i], run_loops, visits[i]);
    for (size_t i = 0; i < COUNT_OF(tasks); i++)
        sem_wait(&ended);
    workers_stop();
    for (size_t i = 0; i < 64; i++)
        ck_assert(visits[0][i] == 500 && visits[1][i] == 500);
}

static void meet(void *barrier, size_t index)
{
    (void)index;
    pthread_barrier_wait(barrier);
}

TEST(idle_workers_are_lent_and_busy_ones_are_not)
{
    Task holder;
    start(3, 0);
    submit(&holder, hold_worker, NULL);
    sem_wait(&started);
    ck_assert_int_eq(workers_available(NULL), 3);
    pthread_barrier_t all_three; /* The loop ends only if its shares run at the same time. */
    pthread_barrier_init(&all_three, NULL, 3);
    workers_parallel_for(NULL, 3, meet, &all_three);
    sem_post(&may_end);
    workers_stop();
}
