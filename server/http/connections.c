#include "server/http/connections.h"

#include "server/http/socket.h"
#include "server/runtime/metrics.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* Holds the headers. Uploads come in pieces of half of it, and every request clears all of it. */
enum { CONNECTION_MEMORY = 64 << 10 };

struct Connection {
    Connections *owner;
    Connection *next, **link;
    int socket;
    bool spare, active;
    bool stirred; /* It has begun or ended a request since the last tick. */
    Exchange *exchange;
    uint64_t deadline; /* For the next request's headers. */
};

static void unlist(Connection *connection)
{
    *connection->link = connection->next;
    if (connection->next)
        connection->next->link = connection->link;
}

static void list(Connection *connection, bool active)
{
    Connection **first = active ? &connection->owner->active : &connection->owner->idle;
    connection->active = active;
    connection->next = *first;
    connection->link = first;
    if (*first)
        (*first)->link = &connection->next;
    *first = connection;
}

static void stir(Connection *connection, uint64_t deadline)
{
    connection->deadline = deadline;
    connection->stirred = true;
    if (!connection->active) {
        unlist(connection);
        list(connection, true);
    }
}

static Connection *open_connection(Connections *owner, struct MHD_Connection *handle)
{
    Connection *connection = malloc(sizeof *connection);
    if (!connection)
        return NULL;
    *connection = (Connection){
        .owner = owner,
        .socket = MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd,
        .spare = ++metrics_open_connections > owner->service->max_connections,
        .stirred = true,
        .deadline = clock_now() + owner->service->config->upload_timeout,
    };
    owner->count++;
    list(connection, true);
    return connection;
}

static void close_connection(Connection *connection)
{
    unlist(connection);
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

/* What this returns becomes the context of the request's other callbacks. */
static void *on_request_line(void *unused, const char *uri, struct MHD_Connection *handle)
{
    (void)unused;
    if (uri) /* 0.9.75 has none for a request line without a target. */
        skip_cookies(handle, uri);
    Connection *connection =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (connection)
        stir(connection, clock_now() + connection->owner->service->config->upload_timeout);
    return connection;
}

static enum MHD_Result begin(Connection *connection, struct MHD_Connection *handle,
                             const char *method, const char *target)
{
    Service *service = connection->owner->service;
    Exchange *exchange = exchange_create(&connection->owner->loop, service->config, handle,
                                         connection->socket, method, target);
    if (!exchange)
        return MHD_NO;
    connection->exchange = exchange;
    stir(connection, connection->deadline);
    if (service->stopping) {
        call_fail(&exchange->call, PROBLEM_SHUTTING_DOWN);
    } else if (connection->spare && exchange->route != ROUTE_HEALTH) {
        call_refuse(&exchange->call, PROBLEM_BUSY, "Too many connections are open.");
        job_because(&exchange->call.job, CAUSE_CONNECTION_LIMIT);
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
    const Service *service = connection->owner->service;
    exchange->last_on_connection |= connection->spare || service->stopping;
    /* The next tick would come only after a quick try for each request that is ready. */
    if (service->watch != WATCH_DEADLINES && exchange->stage == STAGE_RECEIVING)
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
    stir(connection, now + connection->owner->service->config->idle_timeout);
}

static void cut(Connection *connection)
{
    shutdown(connection->socket, SHUT_RDWR);
}

static void make_idle(Connection *connection)
{
    Connections *owner = connection->owner;
    unlist(connection);
    list(connection, false);
    owner->first_idle_deadline = MIN(owner->first_idle_deadline, connection->deadline);
}

static void watch_active(Connection *connection, Watch watch, uint64_t now)
{
    Exchange *exchange = connection->exchange;
    bool quiet = !connection->stirred;
    connection->stirred = false;
    if (exchange && watch != WATCH_DEADLINES)
        exchange_interrupt(exchange, PROBLEM_SHUTTING_DOWN);
    if (quiet && socket_peer_has_left(connection->socket)) {
        /* libmicrohttpd overlooks an end that came with the last bytes. This signals it again. */
        shutdown(connection->socket, SHUT_RD);
        if (exchange)
            exchange_abandon(exchange);
    }
    if (quiet && exchange)
        exchange_watch(exchange, now);

    /* It has had a whole tick in which to ask, and the client that waits may be a health check. */
    bool in_the_way = quiet && connection->spare && connection->owner->service->full;
    if (watch == WATCH_CLOSE_ALL || in_the_way || (!exchange && now >= connection->deadline))
        cut(connection);
    else if (quiet && !exchange && !connection->spare)
        make_idle(connection);
}

static void watch_idle(Connections *connections, uint64_t now)
{
    connections->first_idle_deadline = UINT64_MAX;
    for (Connection *each = connections->idle; each; each = each->next) {
        if (now >= each->deadline)
            cut(each);
        else
            connections->first_idle_deadline =
                MIN(connections->first_idle_deadline, each->deadline);
    }
}

static bool tick(void *argument, uint64_t now)
{
    Connections *connections = argument;
    bool ending = connections->service->ending;
    Watch watch = ending ? WATCH_CLOSE_ALL : connections->service->watch;
    for (Connection *each = connections->active, *next; each; each = next) {
        next = each->next;
        watch_active(each, watch, now);
    }
    if (now >= connections->first_idle_deadline)
        watch_idle(connections, now);
    return !ending || connections->loop.in_flight;
}

bool connections_start(Connections *connections, Service *service)
{
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_CONNECTION_LIMIT, INT_MAX, NULL}, /* The listener keeps the limit. */
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_MEMORY, NULL},
        {MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1, NULL},
        {MHD_OPTION_NOTIFY_CONNECTION, (intptr_t)on_connection, connections},
        {MHD_OPTION_URI_LOG_CALLBACK, (intptr_t)on_request_line, NULL},
        {MHD_OPTION_NOTIFY_COMPLETED, (intptr_t)on_request_end, NULL},
        {MHD_OPTION_END, 0, NULL},
    };
    EventLoop *loop = &connections->loop;
    connections->service = service;
    loop->tick = tick;
    loop->daemon =
        MHD_start_daemon(MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME, 0,
                         NULL, NULL, on_request, NULL, MHD_OPTION_ARRAY, options, MHD_OPTION_END);
    return event_loop_start(loop);
}

void connections_add(Connections *connections, int socket, const struct sockaddr *address,
                     socklen_t size)
{
    /* If it fails, it closes the socket. */
    MHD_add_connection(connections->loop.daemon, socket, address, size);
}
