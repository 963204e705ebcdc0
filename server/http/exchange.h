/*
 * One request and its reply, as libmicrohttpd hands them over piece by piece.
 *
 *   RECEIVING -> (WORKING) -> SENDING    The usual way. While a worker has the call, the
 *                                        connection is suspended.
 *   RECEIVING -> DISCARDING              It was refused before its body had arrived.
 *
 * Every function here is called on the connection's HTTP thread.
 */
#pragma once

#include "server/http/event_loop.h"
#include "server/http/headers.h"
#include "server/runtime/call.h"
#include "server/runtime/routes.h"

enum {
    /* Holds the headers. Uploads come in pieces of half of it. Each request clears all of it. */
    CONNECTION_MEMORY = 64 << 10,
    HEAD_MAX = 62 << 10,  /* For a request's line and headers. The rest is for the reply's. */
    HEADER_OVERHEAD = 64, /* libmicrohttpd's record of each header. */
};

typedef enum { STAGE_RECEIVING, STAGE_DISCARDING, STAGE_WORKING, STAGE_SENDING } Stage;
typedef enum { METHOD_POST, METHOD_GET, METHOD_HEAD, METHOD_OPTIONS, METHOD_OTHER } Method;

typedef struct {
    char string[sizeof "W/\"0123456789abcdef\""];
} ETag;

/* What If-None-Match says of the reply's ETag. */
typedef enum { ETAG_UNLISTED, ETAG_ANY, ETAG_LISTED } ETagMatch;

typedef enum {
    ACCESS_OPEN, /* The service has no token. */
    ACCESS_TOKEN,
    ACCESS_GUEST,
    ACCESS_DENIED, /* To the routes that compute. */
} Access;

typedef struct HttpStream HttpStream;

typedef struct {
    EventLoop *loop;
    struct MHD_Connection *connection;
    int socket;
    Method method;
    const char *method_name, *path; /* Copied, since libmicrohttpd may overwrite its own. */
    Headers headers;
    bool head_is_too_long;
    RequestId id;
    RouteId route;
    Access access;
    unsigned evictions; /* As memory_evictions(), at its start. */
    ETag etag;          /* Empty unless the reply may be cached. */
    ETagMatch etag_match;

    Stage stage;
    uint64_t started, deadline;
    bool last_on_connection;
    unsigned status; /* 0 until it is answered. */
    uint64_t bytes_in, bytes_out;
    uint64_t delivered; /* As socket_bytes_delivered(), at the last tick. */

    Message message;
    HttpStream *stream; /* NULL unless the reply is streamed. */
    char *query_text;   /* As in RequestLine. */
    QueryParameter *query;
    Call call;
    char copies[];
} Exchange;

/* It lies in libmicrohttpd's buffer, where the query may be decoded in place. */
typedef struct {
    const char *method, *target; /* The target is decoded, and has no query. */
    char *query;                 /* As it was sent, or NULL. */
} RequestLine;

/* The headers have arrived. Returns NULL if malloc fails. */
Exchange *exchange_create(EventLoop *loop, const Config *config, struct MHD_Connection *connection,
                          int socket, RequestLine line);

/* OPTIONS computes nothing on any route, and a browser sends no token with it. */
static inline bool exchange_computes(const Exchange *exchange)
{
    return exchange->call.endpoint && exchange->method != METHOD_OPTIONS;
}

/* The steps of libmicrohttpd's handler: the first, a piece of the body, and the body's end. */
enum MHD_Result exchange_begin(Exchange *exchange);
enum MHD_Result exchange_receive(Exchange *exchange, Text bytes);
enum MHD_Result exchange_answer(Exchange *exchange);

/* Ends the upload or the work with this problem, if it is not too late. */
void exchange_interrupt(Exchange *exchange, Problem reason);
/* Its client has left, or closed its sending side. */
void exchange_abandon(Exchange *exchange);
/* Ends a guest's request whose memory another caller needs. */
void exchange_check_eviction(Exchange *exchange);
/* Ends it if it is overdue. */
void exchange_check_deadline(Exchange *exchange, uint64_t now);

/* libmicrohttpd is done with it. It is counted, logged and freed. */
void exchange_end(Exchange *exchange, bool completed, uint64_t now);
