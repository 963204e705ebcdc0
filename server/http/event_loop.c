#include "server/http/event_loop.h"

#include "server/base/clock.h"
#include "server/base/thread.h"

#include <poll.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum { MILLISECOND = 1000000, EVENTS_AT_ONCE = 16 };

static void handle_messages(EventLoop *loop)
{
    eventfd_read(loop->wake, &(eventfd_t){0});
    pthread_mutex_lock(&loop->lock);
    Message *message = loop->first;
    loop->first = NULL;
    loop->end = &loop->first;
    pthread_mutex_unlock(&loop->lock);
    for (Message *next; message; message = next) {
        next = message->next;
        message->handle(message->argument);
    }
}

static void handle_sockets(EventLoop *loop)
{
    struct epoll_event events[EVENTS_AT_ONCE];
    for (int count = epoll_wait(loop->sockets, events, EVENTS_AT_ONCE, 0); count-- > 0;) {
        Message *message = events[count].data.ptr;
        message->handle(message->argument);
    }
}

/* The daemon has no timeouts, so it asks for one only to go on with connections that are ready. */
static bool daemon_has_work(EventLoop *loop)
{
    MHD_UNSIGNED_LONG_LONG milliseconds = 0;
    return MHD_get_timeout(loop->daemon, &milliseconds) == MHD_YES && milliseconds == 0;
}

static void *run(void *argument)
{
    EventLoop *loop = argument;
    enum { MESSAGES, SOCKETS, DAEMON, SOURCES };
    struct pollfd sources[SOURCES] = {
        [MESSAGES] = {.fd = loop->wake, .events = POLLIN},
        [SOCKETS] = {.fd = loop->sockets, .events = POLLIN},
        [DAEMON] = {.fd = MHD_get_daemon_info(loop->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd,
                    .events = POLLIN},
    };
    for (uint64_t next_tick = 0;;) {
        uint64_t now = clock_now();
        if (now >= next_tick) {
            if (!loop->tick(loop, now))
                return NULL;
            next_tick = now + TICK;
            loop->guest_time = 0;
        }
        int wait = daemon_has_work(loop) ? 0 : (int)((next_tick - now) / MILLISECOND + 1);
        poll(sources, SOURCES, wait);
        if (sources[MESSAGES].revents)
            handle_messages(loop);
        if (sources[SOCKETS].revents)
            handle_sockets(loop);
        MHD_run(loop->daemon);
        if (loop->handed_over)
            loop->arriving -= loop->handed_over;
        loop->handed_over = 0;
    }
}

bool event_loop_start(EventLoop *loop)
{
    pthread_mutex_init(&loop->lock, NULL);
    loop->first = NULL;
    loop->end = &loop->first;
    loop->wake = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    loop->sockets = epoll_create1(EPOLL_CLOEXEC);
    return loop->daemon && loop->wake >= 0 && loop->sockets >= 0 &&
           thread_start(&loop->thread, "grove-http", run, loop);
}

void event_loop_join(EventLoop *loop)
{
    pthread_join(loop->thread, NULL);
    MHD_stop_daemon(loop->daemon);
    close(loop->sockets);
    close(loop->wake);
}

void event_loop_post(EventLoop *loop, Message *message)
{
    message->next = NULL;
    pthread_mutex_lock(&loop->lock);
    bool was_empty = !loop->first;
    *loop->end = message;
    loop->end = &message->next;
    if (was_empty) /* Under the lock, since the message may be the one that lets the loop end. */
        eventfd_write(loop->wake, 1);
    pthread_mutex_unlock(&loop->lock);
}

/* From version 1.0 the library only queues the socket, so it stays in `arriving` until after a run.
 */
void event_loop_add_connection(EventLoop *loop, int socket, const struct sockaddr *address,
                               socklen_t size)
{
    MHD_add_connection(loop->daemon, socket, address, size);
    loop->handed_over++;
}

bool event_loop_watch(EventLoop *loop, int socket, Message *message)
{
    struct epoll_event event = {.events = EPOLLIN, .data.ptr = message};
    return epoll_ctl(loop->sockets, EPOLL_CTL_ADD, socket, &event) == 0;
}

void event_loop_unwatch(EventLoop *loop, int socket)
{
    epoll_ctl(loop->sockets, EPOLL_CTL_DEL, socket, NULL);
}
