#include "server/http/exchange.h"

#include "server/base/thread.h"
#include "server/http/response.h"
#include "server/http/socket.h"
#include "server/http/stream.h"
#include "server/http/validate.h"
#include "server/runtime/log.h"
#include "server/runtime/metrics.h"
#include "server/runtime/tokens.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { DISCARD_MAX = 1 << 30, DISCARD_BLOCK = 16 << 10 };

/* Bytes a second. */
enum { STEADY_RATE = 16 << 10, SLOWEST_DOWNLOAD = 1 << 10 };

/* A reader's TCP window may open in steps as large as this. */
enum { WINDOW_STEP_MAX = 512 << 10 };

#define NO_DEADLINE UINT64_MAX

/*
 * Each byte that moves puts off the deadline of an upload or a download. So a steady client is
 * never cut off, and one that stalls or trickles cannot hold its memory for ever.
 */
static uint64_t time_earned(uint64_t bytes)
{
    return bytes * (SECOND / STEADY_RATE);
}

/* The deadline is never further off than --upload-timeout, however fast the start was. */
static void extend_upload_deadline(Exchange *exchange, uint64_t bytes, uint64_t now)
{
    exchange->deadline =
        MIN(exchange->deadline + time_earned(bytes), now + exchange->call.config->upload_timeout);
}

/* Even a steady reader shows its progress in steps, so it may save up the time for one step. */
static void extend_download_deadline(Exchange *exchange, uint64_t bytes, uint64_t now)
{
    uint64_t least = now + exchange->call.config->idle_timeout;
    exchange->deadline =
        MIN(MAX(exchange->deadline, least) + time_earned(MIN(bytes, WINDOW_STEP_MAX)),
            least + time_earned(WINDOW_STEP_MAX));
}

static enum MHD_Result add_header(void *headers, enum MHD_ValueKind kind, const char *name,
                                  size_t name_length, const char *value, size_t value_length)
{
    (void)kind;
    headers_add(headers, (Text){name, name_length}, (Text){value ? value : "", value_length});
    return MHD_YES;
}

static enum MHD_Result add_length(void *total, enum MHD_ValueKind kind, const char *name,
                                  size_t name_length, const char *value, size_t value_length)
{
    (void)name, (void)value;
    *(size_t *)total += HEADER_OVERHEAD;
    if (kind == MHD_COOKIE_KIND) /* It is a copy. */
        *(size_t *)total += name_length + value_length + strlen("=; ");
    return MHD_YES;
}

/* What the request's line and headers take of the connection's memory. */
static size_t room_taken(struct MHD_Connection *connection)
{
    size_t total =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size;
    MHD_get_connection_values_n(connection, MHD_HEADER_KIND | MHD_COOKIE_KIND, add_length, &total);
    return total;
}

static Text decode_in_place(char *string)
{
    for (char *plus = string; (plus = strchr(plus, '+'));)
        *plus = ' ';
    return (Text){string, MHD_http_unescape(string)};
}

static Status read_query(Exchange *exchange, char *query)
{
    Request *request = &exchange->call.request;
    size_t most = 1;
    for (const char *p = query; *p; p++)
        most += *p == '&';
    request->query = exchange->query = job_alloc(&exchange->call.job, most, sizeof(QueryParameter));
    if (!exchange->query)
        return STATUS_NO_MEMORY;
    for (char *value; (value = strsep(&query, "&"));) {
        if (!*value) /* A stray &. */
            continue;
        Text name = decode_in_place(strsep(&value, "="));
        exchange->query[request->query_count++] =
            (QueryParameter){name, value ? decode_in_place(value) : text_of("")};
    }
    return STATUS_OK;
}

static Method method_of(const char *name)
{
    static const char *const names[] = {[METHOD_POST] = "POST",
                                        [METHOD_GET] = "GET",
                                        [METHOD_HEAD] = "HEAD",
                                        [METHOD_OPTIONS] = "OPTIONS"};
    Method method = 0;
    while (method < METHOD_OTHER && strcmp(name, names[method]) != 0)
        method++;
    return method;
}

/* A target may be a whole URL (RFC 9112, section 3.2.2). */
static const char *path_of(const char *target)
{
    static const char *const schemes[] = {"http://", "https://"};
    for (size_t i = 0; *target != '/' && i < COUNT_OF(schemes); i++) {
        if (strncasecmp(target, schemes[i], strlen(schemes[i])) == 0) {
            const char *path = strchr(target + strlen(schemes[i]), '/');
            return path ? path : "/";
        }
    }
    return target;
}

static Access access_of(const Headers *headers, const Config *config)
{
    if (!config_has_tokens(config))
        return ACCESS_OPEN;
    if (!headers->authorization.length)
        return config->guest_timeout ? ACCESS_GUEST : ACCESS_DENIED;
    return tokens_include(headers_bearer_token(headers)) ? ACCESS_TOKEN : ACCESS_DENIED;
}

static void prepare_call(Exchange *exchange, const Config *config)
{
    const Headers *headers = &exchange->headers;
    Call *call = &exchange->call;
    call_init(call, config, exchange->access == ACCESS_GUEST);
    call->endpoint = routes[exchange->route].endpoint;
    call->options = routes[exchange->route].options;
    call->declared_length = headers->length;
    call->labelled_gzip = headers->labelled_gzip;
    call->accepts_gzip = headers->accepts_gzip;
    call->request.sent_as_form = headers->labelled_form;
    call->request.multipart_type = headers->multipart_type;
    call->request.prefers_text = headers->prefers_text;
    call->request.prefers_events = headers->prefers_events;
    call->request.last_event_id = headers->last_event_id;
}

Exchange *exchange_create(EventLoop *loop, const Config *config, struct MHD_Connection *connection,
                          int socket, RequestLine line)
{
    const char *method = line.method, *path = path_of(line.target);
    size_t method_size = strlen(method) + 1, path_size = strlen(path) + 1;
    Exchange *exchange = malloc(sizeof *exchange + method_size + path_size);
    if (!exchange)
        return NULL;
    uint64_t now = clock_now();
    memset(exchange, 0, offsetof(Exchange, call));
    exchange->loop = loop;
    exchange->connection = connection;
    exchange->socket = socket;
    exchange->method = method_of(method);
    exchange->method_name = memcpy(exchange->copies, method, method_size);
    exchange->path = memcpy(exchange->copies + method_size, path, path_size);
    exchange->query_text = line.query;
    exchange->route = route_find(path);
    exchange->started = now;
    exchange->deadline = now + config->upload_timeout;
    MHD_get_connection_values_n(connection, MHD_HEADER_KIND, add_header, &exchange->headers);
    exchange->head_is_too_long = room_taken(connection) > HEAD_MAX;
    headers_choose_request_id(&exchange->headers, &exchange->id);
    exchange->access = access_of(&exchange->headers, config);
    exchange->evictions = memory_evictions();
    prepare_call(exchange, config);
    loop->in_flight++;
    return exchange;
}

/*
 * libmicrohttpd cannot answer in the middle of an upload, so the problem goes straight to the
 * socket. Many clients read it only once they have sent everything, and a close before that would
 * show as a broken pipe. So the rest of the body is read and dropped, for a bounded time.
 */
static void refuse_upload(Exchange *exchange)
{
    exchange->stage = STAGE_DISCARDING;
    exchange->deadline = clock_now() + exchange->call.config->upload_timeout;
    exchange->last_on_connection = true;
    call_drop_body(&exchange->call);
    response_write_problem_directly(exchange);
}

static bool may_discard_more(const Exchange *exchange)
{
    return exchange->bytes_in <= exchange->call.config->max_body + DISCARD_MAX;
}

static void discard_block(void *argument)
{
    Exchange *exchange = argument;
    char block[DISCARD_BLOCK];
    ssize_t count = recv(exchange->socket, block, sizeof block, MSG_DONTWAIT);
    if (count < 0 && errno == EAGAIN)
        return;
    exchange->bytes_in += (uint64_t)MAX(count, 0);
    if (count <= 0 || !may_discard_more(exchange)) {
        event_loop_unwatch(exchange->loop, exchange->socket);
        MHD_resume_connection(exchange->connection);
    }
}

/*
 * A client that sent `Expect: 100-continue` may send its body anyway. libmicrohttpd would write
 * "100 Continue" after our refusal, so its connection stays suspended while we drop the body.
 */
static enum MHD_Result discard_unasked_body(Exchange *exchange)
{
    exchange->message = (Message){.handle = discard_block, .argument = exchange};
    if (!event_loop_watch(exchange->loop, exchange->socket, &exchange->message))
        return MHD_NO;
    MHD_suspend_connection(exchange->connection);
    return MHD_YES;
}

enum MHD_Result exchange_begin(Exchange *exchange)
{
    const Headers *headers = &exchange->headers;
    if (!exchange->call.problem)
        validate_request(exchange);
    /* Only now, so that a caller who is refused takes nothing from the budget. */
    if (!exchange->call.problem && exchange_computes(exchange) && exchange->query_text)
        call_settle(&exchange->call, read_query(exchange, exchange->query_text));
    /* After too long a head, libmicrohttpd may have no room left for a reply. */
    if (!exchange->call.problem || !(headers->length || headers->chunked ||
                                     headers->framing_is_unclear || exchange->head_is_too_long))
        return MHD_YES;
    refuse_upload(exchange);
    return headers->expects_continue ? discard_unasked_body(exchange) : MHD_YES;
}

enum MHD_Result exchange_receive(Exchange *exchange, Text bytes)
{
    Call *call = &exchange->call;
    exchange->bytes_in += bytes.length;
    if (exchange->stage == STAGE_DISCARDING)
        return may_discard_more(exchange) ? MHD_YES : MHD_NO;

    if (exchange->bytes_in != exchange->headers.length)
        extend_upload_deadline(exchange, bytes.length, clock_now());
    if (exchange->method == METHOD_POST) {
        call_receive(call, bytes);
    } else {
        call_refuse(call, PROBLEM_MALFORMED, "%s takes no body.", exchange->method_name);
        job_because(&call->job, CAUSE_BODY_WITHOUT_POST);
    }
    if (call->problem)
        refuse_upload(exchange);
    return MHD_YES;
}

static enum MHD_Result send_reply(Exchange *exchange)
{
    Call *call = &exchange->call;
    exchange->stage = STAGE_SENDING;
    exchange->deadline = NO_DEADLINE; /* Most replies are sent before the next tick. */
    if (call->problem == PROBLEM_CLIENT_LEFT)
        return MHD_NO;
    if (call->problem)
        return response_queue_problem(exchange);
    if (exchange->method == METHOD_OPTIONS)
        return response_queue_preflight(exchange);
    if (!call->endpoint)
        return response_queue_page(exchange);
    if (exchange->etag_match != ETAG_UNLISTED)
        return response_queue_not_modified(exchange);
    return call->reply.stream ? response_queue_stream(exchange) : response_queue_reply(exchange);
}

static void run_call(void *argument)
{
    call_run(&((Exchange *)argument)->call);
}

static void resume(void *argument)
{
    MHD_resume_connection(((Exchange *)argument)->connection);
}

static void post_resume(void *argument)
{
    Exchange *exchange = argument;
    exchange->message = (Message){.handle = resume, .argument = exchange};
    event_loop_post(exchange->loop, &exchange->message);
}

/* Only a listed ETag saves the work. `If-None-Match: *` needs it, since it may end in a problem. */
static bool needs_work(Exchange *exchange)
{
    if (exchange->call.problem || !exchange_computes(exchange))
        return false;
    if (exchange->method == METHOD_POST)
        return true;
    response_choose_etag(exchange);
    return exchange->etag_match != ETAG_LISTED;
}

/* Guests may take a quarter of an HTTP thread. Past that they wait for a worker, in their class. */
static bool try_quickly(Exchange *exchange)
{
    if (!exchange->call.is_guest)
        return call_try_quickly(&exchange->call);
    if (exchange->loop->guest_time >= TICK / 4)
        return false;
    uint64_t began = thread_cpu_time();
    bool answered = call_try_quickly(&exchange->call);
    exchange->loop->guest_time += thread_cpu_time() - began;
    return answered;
}

enum MHD_Result exchange_answer(Exchange *exchange)
{
    Call *call = &exchange->call;
    if (exchange->stage == STAGE_DISCARDING || exchange->stage == STAGE_SENDING)
        return MHD_NO; /* It has had its answer. */
    if (exchange->stage == STAGE_WORKING || !needs_work(exchange) || try_quickly(exchange))
        return send_reply(exchange);

    call->task = (Task){.run = run_call, .done = post_resume, .argument = exchange};
    if (!call_submit(call))
        return send_reply(exchange);
    exchange->stage = STAGE_WORKING;
    MHD_suspend_connection(exchange->connection);
    return MHD_YES;
}

static void cancel(Exchange *exchange, Problem reason)
{
    if (exchange->stage == STAGE_WORKING || exchange->stream) {
        call_cancel(&exchange->call, reason);
        workers_hurry(&exchange->call.task);
    }
}

void exchange_interrupt(Exchange *exchange, Problem reason)
{
    if (exchange->stage == STAGE_RECEIVING) {
        call_fail(&exchange->call, reason);
        refuse_upload(exchange);
    }
    cancel(exchange, reason);
}

void exchange_abandon(Exchange *exchange)
{
    cancel(exchange, PROBLEM_CLIENT_LEFT);
}

void exchange_check_eviction(Exchange *exchange)
{
    if (!exchange->call.is_guest || !exchange_computes(exchange) ||
        exchange->evictions == memory_evictions())
        return;
    /* A reply holds its memory until it is read. A stream that waits for a line can still tell why
     * it ends. */
    bool is_unread = exchange->stage == STAGE_SENDING &&
                     !(exchange->stream && stream_awaits_line(exchange->stream));
    exchange_interrupt(exchange, PROBLEM_BUSY);
    if (is_unread)
        shutdown(exchange->socket, SHUT_RDWR);
}

/* A full send buffer hides a slow reader's progress from the writer, so the kernel is asked. */
static bool download_is_overdue(Exchange *exchange, uint64_t now)
{
    const Call *call = &exchange->call;
    if (exchange->stream && stream_awaits_line(exchange->stream)) {
        exchange->deadline = NO_DEADLINE;
        return false;
    }
    uint64_t delivered = socket_bytes_delivered(exchange->socket);
    if (exchange->deadline == NO_DEADLINE)
        exchange->deadline = now + call->config->idle_timeout;
    if (delivered != exchange->delivered)
        extend_download_deadline(exchange, delivered - exchange->delivered, now);
    exchange->delivered = delivered;
    if (exchange->stream)
        return now >= exchange->deadline;
    uint64_t began = MAX(exchange->started, call->reply.stopwatch.since);
    /* A whole reply holds its memory to the end, so even a steady reader has a limit. */
    uint64_t longest = call->config->idle_timeout + exchange->bytes_out / SLOWEST_DOWNLOAD * SECOND;
    return now >= MIN(exchange->deadline, began + longest);
}

void exchange_check_deadline(Exchange *exchange, uint64_t now)
{
    if (exchange->stage == STAGE_RECEIVING && now >= exchange->deadline)
        exchange_interrupt(exchange, PROBLEM_UPLOAD_TIMEOUT);
    else if (exchange->stage == STAGE_DISCARDING
                 ? now >= exchange->deadline
                 : exchange->stage == STAGE_SENDING && download_is_overdue(exchange, now))
        shutdown(exchange->socket, SHUT_RDWR);
}

static void report(const Exchange *exchange, const StreamProgress *progress, uint64_t now)
{
    Outcome outcome = {
        .method = text_of(exchange->method_name),
        .path = text_of(exchange->path),
        .id = exchange->id.string,
        .route = exchange->route,
        .status = exchange->status ? exchange->status : problem_kinds[progress->problem].status,
        .problem = progress->problem,
        .bytes_in = exchange->bytes_in,
        .bytes_out = exchange->method == METHOD_HEAD ? 0 : exchange->bytes_out,
        .nanoseconds = now - exchange->started,
        .stopwatch = &progress->stopwatch,
    };
    metrics_count(&outcome);
    log_request(&outcome);
}

static void destroy(Exchange *exchange)
{
    job_free(&exchange->call.job, exchange->query);
    call_free(&exchange->call);
    exchange->loop->in_flight--;
    free(exchange);
}

void exchange_end(Exchange *exchange, bool completed, uint64_t now)
{
    /* A stream's worker may still have the call, so only the stream can say how far it got. */
    StreamProgress progress =
        exchange->stream ? stream_progress(exchange->stream)
                         : (StreamProgress){exchange->call.problem, exchange->call.reply.stopwatch};
    if (!progress.problem && !(completed && exchange->status))
        progress.problem = PROBLEM_CLIENT_LEFT;
    report(exchange, &progress, now);
    exchange_abandon(exchange);
    if (exchange->stream)
        stream_close(exchange->stream, destroy);
    else
        destroy(exchange);
}
