#include "tests/bench/yardstick.h"

#include "server/base/machine.h"
#include "tests/bench/bench.h"
#include "tests/bench/textbook_life.h"
#include "tests/bench/textbook_oranges.h"

#include <arpa/inet.h>
#include <errno.h>
#include <jansson.h>
#include <microhttpd.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    char *bytes;
    size_t length;
} Body;

/* Takes over the request's body, and returns the reply's. The benchmark's input is trusted. */
typedef Body Answer(const char *path, Body request);

static Body echo(const char *path, Body request)
{
    (void)path;
    return request;
}

static json_t *board_json(const uint8_t *cells, int rows, int cols)
{
    json_t *board = json_array();
    for (int y = 0; y < rows; y++) {
        json_t *row = json_array();
        for (int x = 0; x < cols; x++)
            json_array_append_new(row, json_integer(cells[y * cols + x]));
        json_array_append_new(board, row);
    }
    return json_pack("{so}", "board", board);
}

static Body solve(const char *path, Body request)
{
    bool life = strcmp(path, "/life") == 0;
    json_t *tree = json_loadb(request.bytes, request.length, 0, NULL), *reply = NULL;
    json_t *grid = json_object_get(tree, life ? "board" : "grid");
    int rows = (int)json_array_size(grid), cols = (int)json_array_size(json_array_get(grid, 0));
    uint8_t *cells = malloc((size_t)rows * (size_t)cols + 1);
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < cols; x++)
            cells[y * cols + x] = json_integer_value(json_array_get(json_array_get(grid, y), x));
    if (life) {
        textbook_life(cells, rows, cols);
        reply = board_json(cells, rows, cols);
    } else {
        TextbookSpread spread = textbook_oranges(cells, rows, cols, NULL);
        reply = json_pack("{sisisisi}", "minutes", spread.minutes, "elapsed", spread.elapsed,
                          "rotted", spread.rotted, "fresh", spread.fresh);
    }
    char *text = json_dumps(reply, JSON_COMPACT);
    json_decref(reply);
    json_decref(tree);
    free(cells);
    free(request.bytes);
    return (Body){text, strlen(text)};
}

static Answer *const answers[] = {[YARDSTICK_FLOOR] = echo, [YARDSTICK_TEXTBOOK] = solve};

static enum MHD_Result on_request(void *answer, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *upload,
                                  size_t *upload_size, void **context)
{
    (void)method, (void)version;
    Body *body = *context;
    if (!body) {
        const char *length =
            MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Content-Length");
        *context = body = calloc(1, sizeof *body);
        body->bytes = length ? malloc(strtoul(length, NULL, 10)) : NULL;
        return body->bytes ? MHD_YES : MHD_NO;
    }
    if (*upload_size) {
        memcpy(body->bytes + body->length, upload, *upload_size);
        body->length += *upload_size;
        *upload_size = 0;
        return MHD_YES;
    }
    *body = (*(Answer *const *)answer)(path, *body);
    struct MHD_Response *response =
        MHD_create_response_from_buffer(body->length, body->bytes, MHD_RESPMEM_PERSISTENT);
    MHD_add_response_header(response, "Content-Type", "application/json");
    enum MHD_Result result = MHD_queue_response(connection, MHD_HTTP_OK, response);
    MHD_destroy_response(response);
    return result;
}

static void on_request_end(void *unused, struct MHD_Connection *connection, void **context,
                           enum MHD_RequestTerminationCode how)
{
    (void)unused, (void)connection, (void)how;
    Body *body = *context;
    if (body)
        free(body->bytes);
    free(body);
}

struct Acceptor {
    int listener;
    pthread_t thread;
    size_t count;
    struct MHD_Daemon *daemons[];
};

/* Deals connections out in turn, as Grove does. The library's own pool would share them unevenly.
 */
static void *accept_connections(void *argument)
{
    Acceptor *acceptor = argument;
    for (size_t turn = 0;; turn++) {
        struct sockaddr_in address;
        socklen_t size = sizeof address;
        int socket = accept(acceptor->listener, (struct sockaddr *)&address, &size);
        if (socket >= 0)
            MHD_add_connection(acceptor->daemons[turn % acceptor->count], socket,
                               (struct sockaddr *)&address, size);
        else if (errno == EINVAL)
            return NULL;
    }
}

static struct MHD_Daemon *start_daemon(YardstickKind kind)
{
    struct MHD_Daemon *daemon = MHD_start_daemon(
        MHD_USE_EPOLL_INTERNAL_THREAD | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME, 0,
        NULL, NULL, on_request, (void *)&answers[kind], MHD_OPTION_CONNECTION_MEMORY_LIMIT,
        (size_t)64 << 10, MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1, MHD_OPTION_NOTIFY_COMPLETED,
        on_request_end, NULL, MHD_OPTION_END);
    if (!daemon)
        bench_fail("a yardstick did not start");
    return daemon;
}

Yardstick yardstick_start(YardstickKind kind)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    size_t threads = machine_measure().cpus;
    json_object_seed(0);
    Acceptor *acceptor = malloc(sizeof *acceptor + threads * sizeof(struct MHD_Daemon *));
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (!acceptor || listener < 0 || bind(listener, (struct sockaddr *)&address, size) != 0 ||
        listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) != 0)
        bench_fail("a yardstick could not listen");
    *acceptor = (Acceptor){.listener = listener, .count = threads};
    for (size_t i = 0; i < threads; i++)
        acceptor->daemons[i] = start_daemon(kind);
    if (pthread_create(&acceptor->thread, NULL, accept_connections, acceptor) != 0)
        bench_fail("a yardstick did not start");
    return (Yardstick){acceptor, ntohs(address.sin_port)};
}

void yardstick_stop(Yardstick *yardstick)
{
    Acceptor *acceptor = yardstick->acceptor;
    shutdown(acceptor->listener, SHUT_RDWR); /* This ends the thread. */
    pthread_join(acceptor->thread, NULL);
    close(acceptor->listener);
    for (size_t i = 0; i < acceptor->count; i++)
        MHD_stop_daemon(acceptor->daemons[i]);
    free(acceptor);
}
