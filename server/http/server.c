/*
 * The acceptor, and the connections of each HTTP thread: their requests, deadlines and limit.
 *
 * libmicrohttpd times only the silence between its own reads and writes. That never stops a client
 * that trickles, and it does stop a slow but steady reader. So deadlines are kept here. Each tick
 * checks the active connections, and checks the idle ones only when the first of them is due.
 */
#include "server/http/server.h"

#include "server/base/thread.h"
#include "server/http/exchange.h"
#include "server/http/socket.h"
#include "server/runtime/metrics.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    THREADS_MAX = 16,
    OVERFLOW_CONNECTIONS = 128, /* Room past --max-connections, in which to answer `busy`. */
    DESCRIPTORS_PER_THREAD = 5,
    OTHER_DESCRIPTORS = 16,
    RETRY_MICROSECONDS = 1000,
};

typedef struct Connection Connection;

typedef struct {
    _Alignas(64) EventLoop loop; /* First, so that the loop is also its HttpThread. */
    atomic_size_t count;         /* Of its connections. */
    Connection *active, *idle;
    uint64_t first_idle_deadline;
} HttpThread;

struct Connection {
    HttpThread *owner;
    Connection *next, **link;
    int socket;
    bool overflow; /* It is past --max-connections, so it gets only `busy` or /healthz. */
    bool is_guest; /* The service has guests, and its latest request had no valid token. */
    bool active;
    bool touched;      /* It has begun or ended a request since the last tick. */
    char *query;       /* Of the latest request line, or NULL: see hide_query(). */
    char query_begins; /* The byte that its NUL replaced. */
    Exchange *exchange;
    uint64_t deadline; /* For the next request's headers. */
};

static struct {
    HttpThread threads[THREADS_MAX];
    size_t thread_count;
    const Config *config;
    size_t max_connections;
    size_t connection_limit; /* With the overflow. */
    atomic_size_t guest_connections;
    int listener;
    pthread_t acceptor;
    atomic_bool full;     /* A client waits, and even the overflow is taken. */
    atomic_bool stopping; /* New requests get `shutting-down`. */
    atomic_bool ending;   /* Each thread ends once it has no request in flight. */
    _Atomic Drain drain;
} server;

static void remove_from_list(Connection *connection)
{
    *connection->link = connection->next;
    if (connection->next)
        connection->next->link = connection->link;
}

static void add_to_list(Connection *connection, bool active)
{
    Connection **first = active ? &connection->owner->active : &connection->owner->idle;
    connection->active = active;
    connection->next = *first;
    connection->link = first;
    if (*first)
        (*first)->link = &connection->next;
    *first = connection;
}

static void touch(Connection *connection, uint64_t deadline)
{
    connection->deadline = deadline;
    connection->touched = true;
    if (!connection->active) {
        remove_from_list(connection);
        add_to_list(connection, true);
    }
}

static Connection *open_connection(HttpThread *owner, struct MHD_Connection *handle)
{
    Connection *connection = malloc(sizeof *connection);
    if (!connection)
        return NULL;
    *connection = (Connection){
        .owner = owner,
        .socket = MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd,
        .overflow = ++metrics_open_connections > server.max_connections,
        .touched = true,
        .deadline = clock_now() + server.config->upload_timeout,
    };
    owner->count++;
    add_to_list(connection, true);
    return connection;
}

static void set_guest(Connection *connection, bool is_guest)
{
    if (is_guest && !connection->is_guest)
        server.guest_connections++;
    if (!is_guest && connection->is_guest)
        server.guest_connections--;
    connection->is_guest = is_guest;
}

static void close_connection(Connection *connection)
{
    set_guest(connection, false);
    remove_from_list(connection);
    connection->owner->count--;
    metrics_open_connections--;
    free(connection);
}

static void on_connection(void *owner, struct MHD_Connection *handle, void **context,
                          enum MHD_ConnectionNotificationCode event)
{
    if (event == MHD_CONNECTION_NOTIFY_STARTED)
        *context = open_connection(owner, handle);
    else if (*context)
        close_connection(*context);
}

/*
 * libmicrohttpd copies the first Cookie header in order to split it, so a long one would need its
 * room twice. Grove reads no cookies, and puts an empty one first. Its value lies in the request's
 * own buffer, because from version 1.0 the library may reuse the bytes after the last header.
 * Version 1.0.10 copies every Cookie header, so there this gains nothing.
 */
static void skip_cookies(struct MHD_Connection *handle, const char *uri)
{
    MHD_set_connection_value(handle, MHD_HEADER_KIND, MHD_HTTP_HEADER_COOKIE, uri + strlen(uri));
}

/*
 * libmicrohttpd would take 64 more bytes for each parameter, and give no answer when they ran out.
 * So it is shown an empty query, and the exchange splits the real one.
 */
static void hide_query(Connection *connection, const char *uri)
{
    char *mark = uri ? strchr(uri, '?') : NULL;
    connection->query = mark ? mark + 1 : NULL;
    if (mark) {
        connection->query_begins = mark[1];
        mark[1] = '\0';
    }
}

static char *reveal_query(const Connection *connection)
{
    if (connection->query)
        connection->query[0] = connection->query_begins;
    return connection->query;
}

/* A NUL would cut the path short, and make it another than the one that a proxy let through. */
static size_t decode_path(void *unused, struct MHD_Connection *handle, char *path)
{
    (void)unused;
    (void)handle;
    return strstr(path, "%00") ? strlen(path) : MHD_http_unescape(path);
}

/* What this returns becomes the context of the request's other callbacks. */
static void *on_request_line(void *unused, const char *uri, struct MHD_Connection *handle)
{
    (void)unused;
    if (uri) /* 0.9.75 has none for a request line without a target. */
        skip_cookies(handle, uri);
    Connection *connection =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (connection) {
        hide_query(connection, uri);
        touch(connection, clock_now() + server.config->upload_timeout);
    }
    return connection;
}

static enum MHD_Result begin(Connection *connection, struct MHD_Connection *handle,
                             const char *method, const char *target)
{
    RequestLine line = {method, target, reveal_query(connection)};
    Exchange *exchange =
        exchange_create(&connection->owner->loop, server.config, handle, connection->socket, line);
    if (!exchange)
        return MHD_NO;
    connection->exchange = exchange;
    touch(connection, connection->deadline);
    set_guest(connection, server.config->guest_timeout && exchange->access != ACCESS_TOKEN);
    bool is_past_share =
        connection->is_guest && server.guest_connections > server.max_connections / 2;
    exchange->last_on_connection = is_past_share;
    if (server.stopping) {
        call_fail(&exchange->call, PROBLEM_SHUTTING_DOWN);
    } else if (connection->overflow && exchange->route != ROUTE_HEALTH) {
        call_refuse(&exchange->call, PROBLEM_BUSY, "Too many connections are open.");
        job_because(&exchange->call.job, CAUSE_CONNECTION_LIMIT);
    } else if (is_past_share && exchange->call.is_guest && exchange_computes(exchange)) {
        call_refuse(&exchange->call, PROBLEM_BUSY, "Guests have too many connections open.");
        job_because(&exchange->call.job, CAUSE_GUEST_SHARE_IN_USE);
    }
    return exchange_begin(exchange);
}

static enum MHD_Result on_request(void *unused, struct MHD_Connection *handle, const char *target,
                                  const char *method, const char *version, const char *upload,
                                  size_t *upload_size, void **context)
{
    (void)unused, (void)version;
    Connection *connection = *context;
    if (!connection)
        return MHD_NO;
    Exchange *exchange = connection->exchange;
    if (!exchange)
        return begin(connection, handle, method, target);
    if (*upload_size) {
        Text bytes = {upload, *upload_size};
        *upload_size = 0;
        return exchange_receive(exchange, bytes);
    }
    exchange->last_on_connection |= connection->overflow || server.stopping;
    /* Checked here too, since every ready request would get its quick try before the next tick. */
    if (server.drain != DRAIN_WAIT && exchange->stage == STAGE_RECEIVING)
        call_fail(&exchange->call, PROBLEM_SHUTTING_DOWN);
    return exchange_answer(exchange);
}

static void on_request_end(void *unused, struct MHD_Connection *handle, void **context,
                           enum MHD_RequestTerminationCode how)
{
    (void)unused, (void)handle;
    Connection *connection = *context;
    if (!connection)
        return;
    uint64_t now = clock_now();
    if (connection->exchange)
        exchange_end(connection->exchange, how == MHD_REQUEST_TERMINATED_COMPLETED_OK, now);
    connection->exchange = NULL;
    touch(connection, now + server.config->idle_timeout);
}

static void cut_off(Connection *connection)
{
    shutdown(connection->socket, SHUT_RDWR);
}

static void make_idle(Connection *connection)
{
    HttpThread *owner = connection->owner;
    remove_from_list(connection);
    add_to_list(connection, false);
    owner->first_idle_deadline = MIN(owner->first_idle_deadline, connection->deadline);
}

static void check_active(Connection *connection, Drain drain, uint64_t now)
{
    Exchange *exchange = connection->exchange;
    bool quiet = !connection->touched;
    connection->touched = false;
    if (exchange && drain != DRAIN_WAIT)
        exchange_interrupt(exchange, PROBLEM_SHUTTING_DOWN);
    if (quiet && socket_peer_has_left(connection->socket)) {
        /* libmicrohttpd misses a close that came with the last bytes. This raises it again. */
        shutdown(connection->socket, SHUT_RD);
        if (exchange)
            exchange_abandon(exchange);
    }
    if (exchange)
        exchange_check_eviction(exchange);
    if (quiet && exchange)
        exchange_check_deadline(exchange, now);

    /* A silent overflow connection makes room for a waiting client, which may be a health check. */
    bool in_the_way = quiet && connection->overflow && server.full;
    if (drain == DRAIN_CLOSE || in_the_way || (!exchange && now >= connection->deadline))
        cut_off(connection);
    else if (quiet && !exchange && !connection->overflow)
        make_idle(connection);
}

static void check_idle(HttpThread *thread, uint64_t now)
{
    thread->first_idle_deadline = UINT64_MAX;
    for (Connection *each = thread->idle; each; each = each->next) {
        if (now >= each->deadline)
            cut_off(each);
        else
            thread->first_idle_deadline = MIN(thread->first_idle_deadline, each->deadline);
    }
}

static bool tick(void *argument, uint64_t now)
{
    HttpThread *thread = argument;
    bool ending = server.ending;
    Drain drain = ending ? DRAIN_CLOSE : server.drain;
    for (Connection *each = thread->active, *next; each; each = next) {
        next = each->next;
        check_active(each, drain, now);
    }
    if (now >= thread->first_idle_deadline)
        check_idle(thread, now);
    return !ending || thread->loop.in_flight;
}

static bool start_thread(HttpThread *thread)
{
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_CONNECTION_LIMIT, INT_MAX, NULL}, /* The acceptor keeps the limit. */
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_MEMORY, NULL},
        {MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1, NULL},
        {MHD_OPTION_NOTIFY_CONNECTION, (intptr_t)on_connection, thread},
        {MHD_OPTION_URI_LOG_CALLBACK, (intptr_t)on_request_line, NULL},
        {MHD_OPTION_UNESCAPE_CALLBACK, (intptr_t)decode_path, NULL},
        {MHD_OPTION_NOTIFY_COMPLETED, (intptr_t)on_request_end, NULL},
        {MHD_OPTION_END, 0, NULL},
    };
    EventLoop *loop = &thread->loop;
    loop->tick = tick;
    loop->daemon =
        MHD_start_daemon(MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME, 0,
                         NULL, NULL, on_request, NULL, MHD_OPTION_ARRAY, options, MHD_OPTION_END);
    return event_loop_start(loop);
}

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
    event_loop_add_connection(&server.threads[arrival->thread].loop, arrival->socket,
                              (struct sockaddr *)&arrival->address, arrival->size);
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
    server.threads[thread].loop.arriving++;
    event_loop_post(&server.threads[thread].loop, &arrival->message);
    return true;
}

/* A socket joins `count` before it leaves `arriving`, so in this order none is missed. */
static size_t load_of(size_t thread)
{
    size_t arriving = server.threads[thread].loop.arriving;
    return arriving + server.threads[thread].count;
}

/* Threads get connections in turn, since a thread's count of them does not say how busy it is. */
static void *accept_connections(void *unused)
{
    for (size_t turn = 0; !server.stopping;) {
        struct pollfd listener = {.fd = server.listener, .events = POLLIN};
        if (poll(&listener, 1, 0) == 0) {
            server.full = false;
            poll(&listener, 1, -1);
        }
        size_t open = 0;
        for (size_t i = 0; i < server.thread_count; i++)
            open += load_of(i);
        bool accepted = open < server.connection_limit && accept_for(turn);
        turn = turn + 1 < server.thread_count ? turn + 1 : 0;
        server.full = !accepted;
        if (!accepted)
            usleep(RETRY_MICROSECONDS);
    }
    return unused;
}

bool server_start(const Config *config, int listener)
{
    uint64_t files = machine_raise_file_limit(), cpus = machine_measure().cpus;
    server.thread_count = MIN(cpus, THREADS_MAX);
    files -= MIN(OTHER_DESCRIPTORS + DESCRIPTORS_PER_THREAD * server.thread_count, files / 2);
    uint64_t overflow = MIN(OVERFLOW_CONNECTIONS, files / 4);
    server.config = config;
    server.max_connections = MIN(config->max_connections, files - overflow);
    server.connection_limit = server.max_connections + overflow;
    server.listener = listener;
    for (size_t i = 0; i < server.thread_count; i++)
        if (!start_thread(&server.threads[i]))
            return false;
    return thread_start(&server.acceptor, "grove-accept", accept_connections, NULL);
}

size_t server_drain(Drain drain)
{
    server.drain = drain;
    size_t in_flight = 0;
    for (size_t i = 0; i < server.thread_count; i++)
        in_flight += server.threads[i].loop.in_flight + server.threads[i].loop.arriving;
    return in_flight;
}

void server_refuse_new_work(void)
{
    server.stopping = true;
    shutdown(server.listener, SHUT_RDWR); /* This wakes the acceptor. */
    pthread_join(server.acceptor, NULL);
    server.full = false;
    close(server.listener);
}

void server_stop(void)
{
    server.ending = true;
    for (size_t i = 0; i < server.thread_count; i++)
        event_loop_join(&server.threads[i].loop);
}
