/* Puts each kind of answer on the wire, with the headers that go with it. */
#pragma once

#include "server/http/exchange.h"

/*
 * Sets exchange->etag and etag_match. The reply to a GET follows from the request alone, so its
 * ETag is known before any computing.
 */
void response_choose_etag(Exchange *exchange);

enum MHD_Result response_queue_reply(Exchange *exchange);
enum MHD_Result response_queue_stream(Exchange *exchange);
enum MHD_Result response_queue_not_modified(Exchange *exchange);
enum MHD_Result response_queue_problem(Exchange *exchange);
enum MHD_Result response_queue_preflight(Exchange *exchange);
/* For the routes that compute nothing. */
enum MHD_Result response_queue_page(Exchange *exchange);

/* Writes straight to the socket, bypassing libmicrohttpd. Nothing more may be sent on it. */
void response_write_problem_directly(Exchange *exchange);
