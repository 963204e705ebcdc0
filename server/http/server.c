#include "server/http/server.h"

#include "server/http/exchange.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <unistd.h>

enum {
    CONNECTION_MEMORY = 64 << 10, /* Holds the headers. Uploads come in pieces of half of it. */
    THREADS_MAX = 16,
    CONNECTIONS_TO_REFUSE = 128, /* Room past --max-connections, in which to answer `busy`. */
    OTHER_DESCRIPTORS = 64,
};

/* libmicrohttpd times only silence, which a trickle never reaches. So deadlines are kept here. */
typedef struct Connection {
    LIST_ENTRY(Connection) link;
    int socket;
    bool over_limit;
    pthread_mutex_t lock; /* Guards what follows, and the exchange's stage. */
    Exchange *exchange;
    uint64_t deadline; /* For the next request's headers. */
} Connection;

static struct {
    const Config *config;
    struct MHD_Daemon *daemon;
    int listener;
    size_t max_connections;
    atomic_bool stopping;
    atomic_size_t connection_count;
    pthread_mutex_t lock; /* Guards the list. */
    LIST_HEAD(, Connection) connections;
} server = {.lock = PTHREAD_MUTEX_INITIALIZER};

static Connection *open_connection(struct MHD_Connection *handle)
{
    int socket = MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    Connection *connection = malloc(sizeof *connection);
    if (!connection)
        return NULL;
    *connection = (Connection){
        .socket = socket,
        .over_limit = ++server.connection_count > server.max_connections,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .deadline = clock_now() + server.config->upload_timeout,
    };
    pthread_mutex_lock(&server.lock);
    LIST_INSERT_HEAD(&server.connections, connection, link);
    pthread_mutex_unlock(&server.lock);
    return connection;
}

static void close_connection(Connection *connection)
{
    pthread_mutex_lock(&server.lock);
    LIST_REMOVE(connection, link);
    pthread_mutex_unlock(&server.lock);
    server.connection_count--;
    pthread_mutex_destroy(&connection->lock);
    free(connection);
}

static void on_connection(void *unused, struct MHD_Connection *handle, void **context,
                          enum MHD_ConnectionNotificationCode event)
{
    (void)unused;
    if (event == MHD_CONNECTION_NOTIFY_STARTED)
        *context = open_connection(handle);
    else if (*context)
        close_connection(*context);
}

/* What this returns becomes the context of the request's other callbacks. */
static void *on_request_line(void *unused, const char *uri, struct MHD_Connection *handle)
{
    (void)unused, (void)uri;
    Connection *connection =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (connection) {
        pthread_mutex_lock(&connection->lock);
        connection->deadline = clock_now() + server.config->upload_timeout;
        pthread_mutex_unlock(&connection->lock);
    }
    return connection;
}

static enum MHD_Result begin(Connection *connection, struct MHD_Connection *handle,
                             const char *method, const char *path)
{
    Exchange *exchange = exchange_create(server.config, handle, connection->socket, method, path);
    if (!exchange)
        return MHD_NO;
    connection->exchange = exchange;
    if (server.stopping)
        call_fail(&exchange->call, PROBLEM_SHUTTING_DOWN);
    else if (connection->over_limit && exchange->route != ROUTE_HEALTH)
        call_refuse(&exchange->call, PROBLEM_BUSY,
                    "Too many connections are open. Try again shortly, or raise "
                    "--max-connections.");
    return exchange_begin(exchange);
}

static enum MHD_Result on_request(void *unused, struct MHD_Connection *handle, const char *path,
                                  const char *method, const char *version, const char *upload,
                                  size_t *upload_size, void **context)
{
    (void)unused, (void)version;
    Connection *connection = *context;
    if (!connection)
        return MHD_NO;
    enum MHD_Result result;
    pthread_mutex_lock(&connection->lock);
    if (!connection->exchange) {
        result = begin(connection, handle, method, path);
    } else if (*upload_size) {
        result = exchange_receive(connection->exchange, (Text){upload, *upload_size});
        *upload_size = 0;
    } else {
        connection->exchange->last_on_connection |= connection->over_limit || server.stopping;
        result = exchange_answer(connection->exchange);
    }
    pthread_mutex_unlock(&connection->lock);
    return result;
}

static void on_request_end(void *unused, struct MHD_Connection *handle, void **context,
                           enum MHD_RequestTerminationCode how)
{
    (void)unused, (void)handle;
    Connection *connection = *context;
    if (!connection)
        return;
    pthread_mutex_lock(&connection->lock);
    if (connection->exchange)
        exchange_end(connection->exchange, how == MHD_REQUEST_TERMINATED_COMPLETED_OK);
    connection->exchange = NULL;
    connection->deadline = clock_now() + server.config->idle_timeout;
    pthread_mutex_unlock(&connection->lock);
}

bool server_start(const Config *config, int listener)
{
    uint64_t files = machine_raise_file_limit(), cpus = machine_measure().cpus;
    uint64_t kept = MIN(CONNECTIONS_TO_REFUSE + OTHER_DESCRIPTORS, files / 2);
    server.config = config;
    server.listener = listener;
    server.max_connections = MIN(config->max_connections, files - kept);
    unsigned limit = (unsigned)(server.max_connections + MIN(CONNECTIONS_TO_REFUSE, kept / 2));
    unsigned threads = (unsigned)MIN(cpus, THREADS_MAX);
    /* Only for a reader that stalls: it must not beat the deadlines, which answer with a problem.
     */
    uint64_t silence = MAX(config->idle_timeout, config->upload_timeout) / SECOND + 1;

    struct MHD_OptionItem options[] = {
        {MHD_OPTION_LISTEN_SOCKET, listener, NULL},
        {MHD_OPTION_THREAD_POOL_SIZE, threads > 1 ? threads : 0, NULL},
        {MHD_OPTION_CONNECTION_LIMIT, limit, NULL},
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_MEMORY, NULL},
        {MHD_OPTION_CONNECTION_TIMEOUT, (intptr_t)silence, NULL},
        {MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1, NULL},
        {MHD_OPTION_NOTIFY_CONNECTION, (intptr_t)on_connection, NULL},
        {MHD_OPTION_URI_LOG_CALLBACK, (intptr_t)on_request_line, NULL},
        {MHD_OPTION_NOTIFY_COMPLETED, (intptr_t)on_request_end, NULL},
        {MHD_OPTION_END, 0, NULL},
    };
    /* Not epoll: with it, libmicrohttpd overlooks some ready connections and departed clients. */
    server.daemon =
        MHD_start_daemon(MHD_USE_POLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
                         on_request, NULL, MHD_OPTION_ARRAY, options, MHD_OPTION_END);
    return server.daemon;
}

/* Returns whether a request is in flight. */
static bool watch_connection(Connection *connection, Watch watch, uint64_t now)
{
    /* An HTTP thread that has the lock is at work on it. The next round will do. */
    if (pthread_mutex_trylock(&connection->lock) != 0)
        return true;
    Exchange *exchange = connection->exchange;
    if (exchange && watch != WATCH_DEADLINES)
        exchange_interrupt(exchange, PROBLEM_SHUTTING_DOWN);
    if (exchange)
        exchange_watch(exchange, now);
    if (watch == WATCH_CLOSE_ALL || (!exchange && now >= connection->deadline))
        shutdown(connection->socket, SHUT_RDWR);
    pthread_mutex_unlock(&connection->lock);
    return exchange;
}

size_t server_watch(Watch watch)
{
    size_t in_flight = 0;
    uint64_t now = clock_now();
    pthread_mutex_lock(&server.lock);
    for (Connection *each = LIST_FIRST(&server.connections); each; each = LIST_NEXT(each, link))
        in_flight += watch_connection(each, watch, now);
    pthread_mutex_unlock(&server.lock);
    return in_flight;
}

void server_refuse_new_work(void)
{
    server.stopping = true;
    MHD_quiesce_daemon(server.daemon);
    /* Or new clients would wait in the backlog. It stays open while the threads may poll it. */
    shutdown(server.listener, SHUT_RDWR);
}

void server_stop(void)
{
    MHD_stop_daemon(server.daemon);
    close(server.listener);
}

size_t server_connections(void)
{
    return server.connection_count;
}
