#include "server/http/server.h"

#include "server/base/thread.h"
#include "server/http/connections.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    THREADS_MAX = 16,
    SPARE_CONNECTIONS = 128, /* Room past --max-connections, in which to answer `busy`. */
    DESCRIPTORS_A_THREAD = 5,
    OTHER_DESCRIPTORS = 16,
    RETRY_MICROSECONDS = 1000,
};

static struct {
    Connections threads[THREADS_MAX];
    atomic_size_t arriving[THREADS_MAX]; /* Sockets that are posted to each, and not yet added. */
    size_t thread_count;
    Service service;
    size_t connection_limit;
    int listener;
    pthread_t acceptor;
} server;

/* An accepted socket, on its way to an HTTP thread. */
typedef struct {
    Message message;
    size_t thread;
    int socket;
    struct sockaddr_storage address;
    socklen_t size;
} Arrival;

static void arrive(void *argument)
{
    Arrival *arrival = argument;
    connections_add(&server.threads[arrival->thread], arrival->socket,
                    (struct sockaddr *)&arrival->address, arrival->size);
    server.arriving[arrival->thread]--;
    free(arrival);
}

/* Returns false if the system is short of descriptors or memory. */
static bool accept_for(size_t thread)
{
    Arrival *arrival = malloc(sizeof *arrival);
    if (!arrival)
        return false;
    *arrival =
        (Arrival){{arrive, arrival, NULL}, .thread = thread, .size = sizeof arrival->address};
    arrival->socket = accept4(server.listener, (struct sockaddr *)&arrival->address, &arrival->size,
                              SOCK_CLOEXEC | SOCK_NONBLOCK);
    if (arrival->socket < 0) {
        bool withdrawn = errno == EAGAIN || errno == ECONNABORTED;
        free(arrival);
        return withdrawn;
    }
    server.arriving[thread]++;
    event_loop_post(&server.threads[thread].loop, &arrival->message);
    return true;
}

static size_t load_of(size_t thread)
{
    return server.arriving[thread] + server.threads[thread].count;
}

/* In turn, and not to the emptiest: idle connections say nothing of how busy a thread is. */
static void *accept_connections(void *unused)
{
    for (size_t turn = 0; !server.service.stopping;) {
        struct pollfd listener = {.fd = server.listener, .events = POLLIN};
        if (poll(&listener, 1, 0) == 0) {
            server.service.full = false;
            poll(&listener, 1, -1);
        }
        size_t open = 0;
        for (size_t i = 0; i < server.thread_count; i++)
            open += load_of(i);
        bool accepted = open < server.connection_limit && accept_for(turn);
        turn = turn + 1 < server.thread_count ? turn + 1 : 0;
        server.service.full = !accepted;
        if (!accepted)
            usleep(RETRY_MICROSECONDS);
    }
    return unused;
}

bool server_start(const Config *config, int listener)
{
    uint64_t files = machine_raise_file_limit(), cpus = machine_measure().cpus;
    server.thread_count = MIN(cpus, THREADS_MAX);
    files -= MIN(OTHER_DESCRIPTORS + DESCRIPTORS_A_THREAD * server.thread_count, files / 2);
    uint64_t spare = MIN(SPARE_CONNECTIONS, files / 4);
    server.service.config = config;
    server.service.max_connections = MIN(config->max_connections, files - spare);
    server.connection_limit = server.service.max_connections + spare;
    server.listener = listener;
    for (size_t i = 0; i < server.thread_count; i++)
        if (!connections_start(&server.threads[i], &server.service))
            return false;
    return thread_start(&server.acceptor, "grove-accept", accept_connections, NULL);
}

size_t server_watch(Watch watch)
{
    server.service.watch = watch;
    size_t in_flight = 0;
    for (size_t i = 0; i < server.thread_count; i++)
        in_flight += server.threads[i].loop.in_flight + server.arriving[i];
    return in_flight;
}

void server_refuse_new_work(void)
{
    server.service.stopping = true;
    shutdown(server.listener, SHUT_RDWR); /* This wakes the acceptor. */
    pthread_join(server.acceptor, NULL);
    server.service.full = false;
    close(server.listener);
}

void server_stop(void)
{
    server.service.ending = true;
    for (size_t i = 0; i < server.thread_count; i++)
        event_loop_join(&server.threads[i].loop);
}
