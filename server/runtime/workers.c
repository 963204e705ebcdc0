#include "server/runtime/workers.h"

#include "server/base/clock.h"
#include "server/base/thread.h"

#include <sched.h>
#include <stdatomic.h>

enum {
    /* Loops come in runs and a wake-up is slow, so a helper stays awake this long for the next. */
    LINGER_NANOSECONDS = 200000,
    SURPLUS_THREAD_NANOSECONDS = 1000000000,
};

typedef struct ParallelLoop ParallelLoop;
struct ParallelLoop {
    JobTask *task;
    void *argument;
    size_t count;
    atomic_size_t next_index;
    atomic_uint helpers;
    ParallelLoop *next;
};

/* The lock guards everything. The atomics may also be read without it. */
static struct {
    pthread_mutex_t lock;
    pthread_cond_t wake; /* For threads without a task. */
    pthread_cond_t thread_ended;
    Scheduler scheduler;
    unsigned count;
    size_t threads, free_threads; /* A free thread has no task, and none is promised to it. */
    Ticket *starting; /* Tasks that have a worker, and wait for a thread to take them. */
    ParallelLoop *loops;
    pthread_t last_ended; /* Each thread that ends joins the one that ended before it. */
    bool any_ended, stopping;
    atomic_size_t queued;
    atomic_uint busy, helping;
    _Atomic uint64_t rival;
    atomic_uint arrivals; /* Changes when a task or a loop arrives. */
} pool = {
    .lock = PTHREAD_MUTEX_INITIALIZER,
    .wake = PTHREAD_COND_INITIALIZER,
    .thread_ended = PTHREAD_COND_INITIALIZER,
    .rival = NO_RIVAL,
};

static void *work(void *unused);

/* From here to work(), each function is called with the lock. */
static bool add_thread(void)
{
    pthread_t thread;
    if (!thread_start(&thread, "grove-worker", work, NULL))
        return false;
    pool.threads++;
    pool.free_threads++;
    return true;
}

static Task *choose_task(void)
{
    Ticket *ticket = scheduler_choose(&pool.scheduler, true);
    if (ticket && !ticket->under_way && !pool.free_threads && !add_thread())
        ticket = scheduler_choose(&pool.scheduler, false);
    return (Task *)ticket;
}

static void hand_out_workers(void)
{
    for (Task *task; pool.busy < pool.count && (task = choose_task());) {
        bool parked = task->ticket.under_way;
        scheduler_begin_turn(&pool.scheduler, &task->ticket);
        task->has_worker = true;
        pool.busy++;
        if (!parked) {
            task->ticket.next = pool.starting;
            pool.starting = &task->ticket;
            pool.free_threads--;
            pool.arrivals++;
        }
        pthread_cond_signal(parked ? task->wake : &pool.wake);
    }
    pool.queued = pool.scheduler.waiting_count;
    pool.rival = scheduler_rival(&pool.scheduler);
}

static void enqueue(Task *task)
{
    scheduler_enqueue(&pool.scheduler, &task->ticket);
    hand_out_workers();
}

static void end_turn(Task *task)
{
    scheduler_end_turn(&pool.scheduler, &task->ticket, clock_now() - task->turn_began);
    task->has_worker = false;
    pool.busy--;
}

static void park(Task *task)
{
    enqueue(task);
    while (!task->has_worker)
        pthread_cond_wait(task->wake, &pool.lock);
    task->turn_began = clock_now();
}

static void run_task(pthread_cond_t *wake)
{
    Task *task = (Task *)pool.starting;
    pool.starting = task->ticket.next;
    task->wake = wake;
    task->turn_began = clock_now();
    pthread_mutex_unlock(&pool.lock);
    if (task->ticket.admission == ADMITTED_ON_TRIAL)
        task->trial_began = thread_cpu_time();
    task->run(task->argument);

    pthread_mutex_lock(&pool.lock);
    end_turn(task);
    scheduler_release(&pool.scheduler, &task->ticket);
    pool.free_threads++;
    hand_out_workers();
    pthread_mutex_unlock(&pool.lock);
    task->done(task->argument);
    pthread_mutex_lock(&pool.lock);
}

static bool run_iteration(ParallelLoop *loop)
{
    size_t index = loop->next_index++;
    if (index < loop->count)
        loop->task(loop->argument, index);
    return index < loop->count;
}

/* A task never waits for a helper: it takes the worker, and the helper ends its iteration. */
static void help(ParallelLoop *loop)
{
    unsigned arrivals = pool.arrivals;
    loop->helpers++;
    pool.helping++;
    pool.free_threads--;
    pthread_mutex_unlock(&pool.lock);
    while (pool.busy + pool.helping <= pool.count && run_iteration(loop))
        continue;
    loop->helpers--;

    pthread_mutex_lock(&pool.lock);
    pool.helping--;
    pool.free_threads++;
    if (pool.queued)
        hand_out_workers(); /* The system may have refused a thread meanwhile. */
    pthread_mutex_unlock(&pool.lock);
    for (uint64_t end = clock_now() + LINGER_NANOSECONDS;
         pool.arrivals == arrivals && clock_now() < end;)
        sched_yield();
    pthread_mutex_lock(&pool.lock);
}

static ParallelLoop *loop_to_help(void)
{
    ParallelLoop *loop = pool.busy + pool.helping < pool.count ? pool.loops : NULL;
    while (loop && loop->next_index >= loop->count)
        loop = loop->next;
    return loop;
}

static bool has_surplus_threads(void)
{
    return pool.free_threads + pool.helping + pool.busy > pool.count;
}

/* Returns false if the thread is no longer needed. */
static bool wait_for_work(void)
{
    if (pool.stopping)
        return false;
    if (!has_surplus_threads())
        return pthread_cond_wait(&pool.wake, &pool.lock) == 0;
    struct timespec deadline = thread_deadline(SURPLUS_THREAD_NANOSECONDS);
    return pthread_cond_timedwait(&pool.wake, &pool.lock, &deadline) == 0 || pool.starting ||
           !has_surplus_threads();
}

static void join_last_ended(void)
{
    if (pool.any_ended)
        pthread_join(pool.last_ended, NULL);
    pool.any_ended = false;
}

static void *work(void *unused)
{
    pthread_cond_t wake = PTHREAD_COND_INITIALIZER;
    pthread_mutex_lock(&pool.lock);
    for (ParallelLoop *loop;;) {
        if (pool.starting)
            run_task(&wake);
        else if ((loop = loop_to_help()))
            help(loop);
        else if (!wait_for_work())
            break;
    }
    pthread_cond_destroy(&wake);
    join_last_ended();
    pool.last_ended = pthread_self();
    pool.any_ended = true;
    pool.threads--;
    pool.free_threads--;
    pthread_cond_signal(&pool.thread_ended);
    pthread_mutex_unlock(&pool.lock);
    return unused;
}

bool workers_start(unsigned count, size_t queue_limit)
{
    pthread_mutex_lock(&pool.lock);
    pool.scheduler = scheduler_make(count, queue_limit);
    pool.count = count;
    pool.stopping = false;
    while (pool.threads < count && add_thread())
        continue;
    bool started = pool.threads == count;
    pthread_mutex_unlock(&pool.lock);
    return started;
}

void workers_stop(void)
{
    pthread_mutex_lock(&pool.lock);
    pool.stopping = true;
    pthread_cond_broadcast(&pool.wake);
    while (pool.threads)
        pthread_cond_wait(&pool.thread_ended, &pool.lock);
    join_last_ended();
    pool.count = 0;
    pthread_mutex_unlock(&pool.lock);
}

bool workers_submit(Task *task)
{
    pthread_mutex_lock(&pool.lock);
    bool admitted = scheduler_admit(&pool.scheduler, &task->ticket, clock_now());
    if (admitted)
        enqueue(task);
    pthread_mutex_unlock(&pool.lock);
    return admitted;
}

void workers_continue(Task *task)
{
    pthread_mutex_lock(&pool.lock);
    enqueue(task);
    pthread_mutex_unlock(&pool.lock);
}

void workers_hurry(Task *task)
{
    pthread_mutex_lock(&pool.lock);
    task->ticket.urgent = true;
    hand_out_workers();
    pthread_mutex_unlock(&pool.lock);
}

bool workers_turn_is_over(const Task *task, uint64_t now)
{
    return scheduler_turn_is_over(&task->ticket, now - task->turn_began, pool.rival);
}

void workers_yield(Task *task)
{
    pthread_mutex_lock(&pool.lock);
    end_turn(task);
    park(task);
    pthread_mutex_unlock(&pool.lock);
}

void workers_leave(Task *task)
{
    pthread_mutex_lock(&pool.lock);
    end_turn(task);
    hand_out_workers();
    pthread_mutex_unlock(&pool.lock);
}

void workers_return(Task *task)
{
    pthread_mutex_lock(&pool.lock);
    park(task);
    pthread_mutex_unlock(&pool.lock);
}

static uint64_t time_in_turns(const Task *task, uint64_t now)
{
    return task->ticket.computed + (now - task->turn_began);
}

static bool trial_is_over(const Task *task, uint64_t now)
{
    return task->ticket.admission == ADMITTED_ON_TRIAL &&
           time_in_turns(task, now) >= TRIAL_TIME + task->trial_lost;
}

bool workers_loop_should_end(const Task *task, uint64_t now)
{
    return workers_turn_is_over(task, now) || trial_is_over(task, now) ||
           pool.busy + pool.helping > pool.count;
}

bool workers_trial_has_failed(Task *task, uint64_t now)
{
    if (!trial_is_over(task, now))
        return false;
    /* A CPU quota or a busy machine can stall short work for longer than a whole trial. */
    uint64_t cpu_time = thread_cpu_time() - task->trial_began;
    if (cpu_time < TRIAL_TIME) {
        task->trial_lost = time_in_turns(task, now) - cpu_time;
        return false;
    }
    pthread_mutex_lock(&pool.lock);
    bool placed = scheduler_end_trial(&pool.scheduler, &task->ticket, now);
    pthread_mutex_unlock(&pool.lock);
    return !placed;
}

size_t workers_queued(void)
{
    return pool.queued;
}

unsigned workers_busy(void)
{
    return pool.busy;
}

unsigned workers_available(void *context)
{
    (void)context;
    return pool.queued ? 1 : 1 + pool.count - pool.busy;
}

static void offer(ParallelLoop *loop, size_t helpers)
{
    pthread_mutex_lock(&pool.lock);
    loop->next = pool.loops;
    pool.loops = loop;
    pthread_mutex_unlock(&pool.lock);
    pool.arrivals++; /* After the unlock, so that a lingering helper does not run into the lock. */
    while (helpers--)
        pthread_cond_signal(&pool.wake);
}

static void retract(ParallelLoop *loop)
{
    pthread_mutex_lock(&pool.lock);
    ParallelLoop **link = &pool.loops;
    while (*link != loop)
        link = &(*link)->next;
    *link = loop->next;
    pthread_mutex_unlock(&pool.lock);
    while (loop->helpers)
        sched_yield();
}

void workers_parallel_for(void *context, size_t count, JobTask *task, void *argument)
{
    ParallelLoop loop = {.task = task, .argument = argument, .count = count};
    size_t available = workers_available(context);
    size_t threads = MIN(available, count);
    if (threads > 1)
        offer(&loop, threads - 1);
    while (run_iteration(&loop))
        continue;
    if (threads > 1)
        retract(&loop);
}
