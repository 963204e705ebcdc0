#include "server/http/response.h"

#include "core/base/fnv.h"
#include "server/http/stream.h"
#include "server/runtime/metrics.h"
#include "server/runtime/rule_folder.h"

#include <inttypes.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

enum { HEADERS_MAX = 16, STREAM_BLOCK = 32 << 10 };

static const char security_policy[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

typedef struct {
    struct {
        const char *name, *value;
    } items[HEADERS_MAX];
    size_t count;
    char timing[160];
} ReplyHeaders;

static void add(ReplyHeaders *headers, const char *name, const char *value)
{
    headers->items[headers->count].name = name;
    headers->items[headers->count++].value = value;
}

static void add_timing(ReplyHeaders *headers, const Stopwatch *stopwatch)
{
    static const char *const openings[PHASES] = {
        [PHASE_QUEUE] = "queue;dur=",
        [PHASE_PARSE] = ", parse;dur=",
        [PHASE_COMPUTE] = ", compute;dur=",
        [PHASE_ENCODE] = ", encode;dur=",
    };
    char *out = headers->timing;
    for (Phase phase = PHASE_QUEUE; phase < PHASES; phase++) {
        out = stpcpy(out, openings[phase]);
        out = stpcpy(out, milliseconds(stopwatch->nanoseconds[phase]).string);
    }
    add(headers, "Server-Timing", headers->timing);
}

static void add_cors(ReplyHeaders *headers, const Exchange *exchange)
{
    const Headers *sent = &exchange->headers;
    const char *allowed = exchange->call.config->cors_origin;
    if (strcmp(allowed, "*") != 0) {
        add(headers, "Vary", "Origin");
        if (!headers_origin_is_among(sent, allowed))
            return;
        allowed = sent->origin.bytes; /* libmicrohttpd ends each value with a NUL. */
    }
    add(headers, "Access-Control-Allow-Origin", allowed);
    /* An <img> sends no Origin, but a script may later read the reply that it cached. */
    if (sent->origin.length || exchange->etag.string[0]) {
        add(headers, "Access-Control-Expose-Headers",
            "Server-Timing, X-Request-Id, Retry-After, Allow, WWW-Authenticate, ETag");
        add(headers, "Timing-Allow-Origin", allowed);
    }
}

/* Starts the list with what every answer carries. */
static void open_headers(ReplyHeaders *headers, const Exchange *exchange, const char *content_type)
{
    headers->count = 0;
    if (content_type)
        add(headers, "Content-Type", content_type);
    add(headers, "X-Content-Type-Options", "nosniff");
    add(headers, "X-Request-Id", exchange->id.string);
    if (exchange->call.endpoint && content_type)
        add_timing(headers, &exchange->call.reply.stopwatch);
    add_cors(headers, exchange);
    if (exchange->last_on_connection)
        add(headers, "Connection", "close");
}

static enum MHD_Result queue(Exchange *exchange, unsigned status, const ReplyHeaders *headers,
                             struct MHD_Response *response)
{
    if (!response)
        return MHD_NO;
    exchange->status = status;
    bool complete = true;
    for (size_t i = 0; i < headers->count && complete; i++)
        complete = MHD_add_response_header(response, headers->items[i].name,
                                           headers->items[i].value) == MHD_YES;
    enum MHD_Result result =
        complete ? MHD_queue_response(exchange->connection, status, response) : MHD_NO;
    MHD_destroy_response(response);
    return result;
}

/* The bytes are not copied, and must outlast the exchange. */
static struct MHD_Response *borrowed_body(Exchange *exchange, Text body)
{
    exchange->bytes_out = body.length;
    return MHD_create_response_from_buffer(body.length, (void *)body.bytes, MHD_RESPMEM_PERSISTENT);
}

/* Takes over a string from malloc, which may be NULL. */
static struct MHD_Response *owned_body(Exchange *exchange, char *body)
{
    if (!body)
        return NULL;
    exchange->bytes_out = strlen(body);
    struct MHD_Response *response =
        MHD_create_response_from_buffer_with_free_callback(exchange->bytes_out, body, free);
    if (!response)
        free(body);
    return response;
}

/* FNV is enough for an ETag: tags are compared only for one URL, so nobody gains by a collision. */
static void mix(uint64_t *hash, const void *bytes, size_t length)
{
    *hash = fnv_add(*hash, (Text){bytes, length});
}

static void mix_text(uint64_t *hash, Text text)
{
    uint64_t length = text.length;
    mix(hash, &length, sizeof length);
    mix(hash, text.bytes, text.length);
}

/* Stops after the first object, which is the program. */
static int mix_notes(struct dl_phdr_info *program, size_t size, void *hash)
{
    (void)size;
    for (size_t i = 0; i < program->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &program->dlpi_phdr[i];
        if (segment->p_type == PT_NOTE) /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
            mix(hash, (const void *)(program->dlpi_addr + segment->p_vaddr), segment->p_memsz);
    }
    return 1;
}

/*
 * Besides its request, a result depends on the program and the rule tables alone: a limit may
 * refuse a result, but never changes it. The program's notes hold its build ID, which is the
 * linker's hash of all of it. So replicas agree, and a corrected build of one version does not.
 */
static uint64_t service_hash(void)
{
    static _Thread_local uint64_t hash;
    if (!hash) {
        hash = rule_folder_digest();
        dl_iterate_phdr(mix_notes, &hash);
    }
    return hash;
}

/* The tag is weak, since a reply goes out plain when there is no time to pack it. */
static ETag etag_of(const Call *call, const char *path)
{
    const Request *request = &call->request;
    uint64_t hash = service_hash();
    mix_text(&hash, text_of(path));
    bool form[] = {request->prefers_text, request->prefers_events, call->accepts_gzip};
    mix(&hash, form, sizeof form);
    mix_text(&hash, request->last_event_id);
    for (size_t i = 0; i < request->query_count; i++) {
        mix_text(&hash, request->query[i].name);
        mix_text(&hash, request->query[i].value);
    }
    ETag etag;
    snprintf(etag.string, sizeof etag.string, "W/\"%016" PRIx64 "\"", hash);
    return etag;
}

/* Looks for the tag in the value of an If-None-Match header. */
static ETagMatch etag_match(const ETag *etag, Text list)
{
    if (text_equals(text_trim(list), "*"))
        return ETAG_ANY;
    for (Text item; text_take_field(&list, ',', &item);) {
        item = text_trim(item);
        text_take_prefix(&item, "W/");
        if (text_equals(item, etag->string + strlen("W/")))
            return ETAG_LISTED;
    }
    return ETAG_UNLISTED;
}

static enum MHD_Result match_header(void *argument, enum MHD_ValueKind kind, const char *name,
                                    const char *value)
{
    Exchange *exchange = argument;
    (void)kind;
    if (value && strcasecmp(name, "If-None-Match") == 0)
        exchange->etag_match =
            MAX(exchange->etag_match, etag_match(&exchange->etag, text_of(value)));
    return MHD_YES;
}

void response_choose_etag(Exchange *exchange)
{
    exchange->etag = etag_of(&exchange->call, exchange->path);
    if (exchange->headers.has_if_none_match)
        MHD_get_connection_values(exchange->connection, MHD_HEADER_KIND, match_header, exchange);
}

/* Adds nothing to the reply to a POST. */
static void add_caching(ReplyHeaders *headers, const Exchange *exchange, bool storable)
{
    if (!exchange->etag.string[0])
        return;
    const char *for_a_day =
        exchange->access == ACCESS_TOKEN ? "private, max-age=86400" : "public, max-age=86400";
    add(headers, "ETag", exchange->etag.string);
    add(headers, "Cache-Control", storable ? for_a_day : "no-store");
    add(headers, "Vary", "Accept, Accept-Encoding");
}

/* Events depend on Last-Event-ID too, and clients never store them. */
static bool is_storable(const Exchange *exchange)
{
    const char *type = exchange->call.reply.content_type;
    return type && strcmp(type, EVENTS_TYPE) != 0;
}

static ssize_t read_nothing(void *unused, uint64_t position, char *out, size_t room)
{
    (void)unused, (void)position, (void)out, (void)room;
    return MHD_CONTENT_READER_END_OF_STREAM;
}

/*
 * For a 304, or HEAD on a stream: there is no body, and its length is unknown. libmicrohttpd would
 * claim a length of 0 or send a last chunk, unless the connection closes after the headers.
 */
static struct MHD_Response *headers_alone(void)
{
    struct MHD_Response *response =
        MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, 1, read_nothing, NULL, NULL);
    if (response)
        MHD_set_response_options(response, MHD_RF_HTTP_1_0_COMPATIBLE_STRICT, MHD_RO_END);
    return response;
}

enum MHD_Result response_queue_reply(Exchange *exchange)
{
    const Reply *reply = &exchange->call.reply;
    ReplyHeaders headers;
    open_headers(&headers, exchange, reply->content_type);
    add_caching(&headers, exchange, is_storable(exchange));
    if (exchange->call.reply_is_gzip)
        add(&headers, "Content-Encoding", "gzip");
    if (exchange->call.reply_is_gzip && exchange->method == METHOD_POST)
        add(&headers, "Vary", "Accept-Encoding");
    return queue(exchange, reply->content_type ? MHD_HTTP_OK : MHD_HTTP_NO_CONTENT, &headers,
                 borrowed_body(exchange, buffer_text(&reply->body)));
}

enum MHD_Result response_queue_stream(Exchange *exchange)
{
    ReplyHeaders headers;
    open_headers(&headers, exchange, exchange->call.reply.content_type);
    /* It may yet end in an error, which a 304 would later confirm. So it has no ETag. */
    add(&headers, "Cache-Control", "no-store");
    add(&headers, "X-Accel-Buffering", "no"); /* So that nginx passes each line on at once. */
    if (exchange->method == METHOD_HEAD)
        return queue(exchange, MHD_HTTP_OK, &headers, headers_alone());
    if (!stream_open(exchange))
        return MHD_NO;
    return queue(exchange, MHD_HTTP_OK, &headers,
                 MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, STREAM_BLOCK, stream_read,
                                                   exchange, NULL));
}

enum MHD_Result response_queue_not_modified(Exchange *exchange)
{
    ReplyHeaders headers;
    open_headers(&headers, exchange, NULL);
    add_caching(&headers, exchange, !exchange->headers.prefers_events);
    return queue(exchange, MHD_HTTP_NOT_MODIFIED, &headers, headers_alone());
}

/* Returns the body, as problem_write() does. */
static char *prepare_problem(ReplyHeaders *headers, const Exchange *exchange)
{
    const Call *call = &exchange->call;
    open_headers(headers, exchange, "application/problem+json");
    add(headers, "Cache-Control", "no-store");
    if (call->problem == PROBLEM_UNAUTHORIZED)
        add(headers, "WWW-Authenticate",
            headers_bearer_token(&exchange->headers).length ? "Bearer error=\"invalid_token\""
                                                            : "Bearer");
    if (call->problem == PROBLEM_METHOD_NOT_ALLOWED)
        add(headers, "Allow", route_methods(exchange->route));
    if (call->problem == PROBLEM_UNSUPPORTED_ENCODING)
        add(headers, "Accept-Encoding", "gzip");
    if (problem_kinds[call->problem].status == MHD_HTTP_SERVICE_UNAVAILABLE)
        add(headers, "Retry-After", "1");
    return call_write_problem(call, exchange->path, false);
}

enum MHD_Result response_queue_problem(Exchange *exchange)
{
    ReplyHeaders headers;
    char *body = prepare_problem(&headers, exchange);
    return queue(exchange, problem_kinds[exchange->call.problem].status, &headers,
                 owned_body(exchange, body));
}

static void write_date(FILE *out)
{
    char date[40];
    struct tm parts;
    strftime(date, sizeof date, "%a, %d %b %Y %H:%M:%S GMT",
             gmtime_r(&(time_t){time(NULL)}, &parts));
    fprintf(out, "Date: %s\r\n", date);
}

void response_write_problem_directly(Exchange *exchange)
{
    ReplyHeaders headers;
    char *body = prepare_problem(&headers, exchange), *message = NULL;
    size_t length = 0;
    exchange->status = problem_kinds[exchange->call.problem].status;
    FILE *out = body ? open_memstream(&message, &length) : NULL;
    if (out) {
        exchange->bytes_out = strlen(body);
        fprintf(out, "HTTP/1.1 %u %s\r\n", exchange->status,
                MHD_get_reason_phrase_for(exchange->status));
        write_date(out);
        for (size_t i = 0; i < headers.count; i++)
            fprintf(out, "%s: %s\r\n", headers.items[i].name, headers.items[i].value);
        fprintf(out, "Content-Length: %zu\r\n\r\n%s", strlen(body),
                exchange->method == METHOD_HEAD ? "" : body);
        if (fclose(out) == 0)
            send(exchange->socket, message, length, MSG_NOSIGNAL | MSG_DONTWAIT);
    }
    shutdown(exchange->socket, SHUT_WR);
    free(message);
    free(body);
}

enum MHD_Result response_queue_preflight(Exchange *exchange)
{
    ReplyHeaders headers;
    open_headers(&headers, exchange, NULL);
    add(&headers, "Allow", route_methods(exchange->route));
    add(&headers, "Access-Control-Allow-Methods", route_methods(exchange->route));
    /* The star never covers Authorization, and old browsers do not know it. */
    add(&headers, "Access-Control-Allow-Headers",
        "Authorization, Content-Type, Content-Encoding, If-None-Match, Last-Event-ID, "
        "X-Request-Id, *");
    add(&headers, "Access-Control-Max-Age", "86400");
    return queue(exchange, MHD_HTTP_NO_CONTENT, &headers, borrowed_body(exchange, text_of("")));
}

/* A browser asks each time whether its copy is good, so an upgrade never mixes two builds' files.
 */
static enum MHD_Result queue_asset(Exchange *exchange, const Asset *asset)
{
    response_choose_etag(exchange);
    bool is_known = exchange->etag_match != ETAG_UNLISTED, gzip = exchange->headers.accepts_gzip;
    ReplyHeaders headers;
    open_headers(&headers, exchange, is_known ? NULL : asset->content_type);
    add(&headers, "Content-Security-Policy", security_policy);
    add(&headers, "ETag", exchange->etag.string);
    add(&headers, "Cache-Control", "no-cache");
    add(&headers, "Vary", "Accept-Encoding");
    if (gzip && !is_known)
        add(&headers, "Content-Encoding", "gzip");
    /* For a 304, libmicrohttpd states the body's length and leaves the body out. */
    struct MHD_Response *body = borrowed_body(exchange, gzip ? asset->gzipped : asset->content);
    if (is_known)
        exchange->bytes_out = 0;
    return queue(exchange, is_known ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK, &headers, body);
}

enum MHD_Result response_queue_page(Exchange *exchange)
{
    ReplyHeaders headers;
    struct MHD_Response *response = NULL;
    if (exchange->route == ROUTE_HEALTH) {
        open_headers(&headers, exchange, "application/json");
        response = borrowed_body(exchange,
                                 text_of("{\"status\":\"ok\",\"version\":\"" GROVE_VERSION "\"}"));
    } else if (exchange->route == ROUTE_PATTERNS) {
        open_headers(&headers, exchange, "application/json");
        response = borrowed_body(exchange, pattern_list());
    } else if (exchange->route == ROUTE_METRICS) {
        open_headers(&headers, exchange, "text/plain; version=0.0.4; charset=utf-8");
        response = owned_body(exchange, metrics_write(exchange->call.config));
    } else {
        return queue_asset(exchange, route_asset(exchange->path));
    }
    add(&headers, "Cache-Control", "no-cache");
    return queue(exchange, MHD_HTTP_OK, &headers, response);
}
