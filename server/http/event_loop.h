/*
 * One HTTP thread, with a libmicrohttpd daemon of its own.
 *
 * The daemon uses epoll, so idle connections cost nothing. The waiting is done here, because the
 * library's own wait blocks when exactly 128 connections are ready. Only this thread ever
 * touches the daemon and its connections, so they need no lock: other threads post messages.
 */
#pragma once

#include "server/base/clock.h"

#include <microhttpd.h>
#include <pthread.h>
#include <stdatomic.h>

#if MHD_VERSION < 0x00097500
#error "Grove needs libmicrohttpd 0.9.75 or later."
#endif

/* Well within the 100 ms in which abandoned work must stop. */
#define TICK (SECOND / 40)

/* Its owner keeps it alive until it is handled. */
typedef struct Message Message;
struct Message {
    void (*handle)(void *argument);
    void *argument;
    Message *next;
};

typedef struct {
    /* The owner sets these two. The tick returns false to end the thread. */
    struct MHD_Daemon *daemon;
    bool (*tick)(void *loop, uint64_t now);

    atomic_size_t in_flight; /* Exchanges that exist, and so may yet post a message. */
    atomic_size_t arriving;  /* Sockets that are on their way to the daemon. The owner adds each. */

    size_t handed_over;  /* Those of them that the daemon's next run takes on. */
    uint64_t guest_time; /* Spent on guests' quick tries since the last tick. */

    pthread_t thread;
    int wake;    /* An eventfd. */
    int sockets; /* An epoll set, for event_loop_watch(). */
    pthread_mutex_t lock;
    Message *first, **end;
} EventLoop;

/* Returns false if the system refuses a thread or a descriptor. */
bool event_loop_start(EventLoop *loop);
/* Waits for the thread's end, and stops the daemon. */
void event_loop_join(EventLoop *loop);

/* From any thread. Messages are handled in order. */
void event_loop_post(EventLoop *loop, Message *message);

/* On the loop's thread, for a socket that is counted in `arriving`. A failure closes it. */
void event_loop_add_connection(EventLoop *loop, int socket, const struct sockaddr *address,
                               socklen_t size);

/* Has the message handled whenever the socket is readable. Returns false if the system refuses. */
bool event_loop_watch(EventLoop *loop, int socket, Message *message);
void event_loop_unwatch(EventLoop *loop, int socket);
