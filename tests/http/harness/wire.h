/* A bare socket to the service, for clients that stall, trickle, vanish or break the rules. */
#pragma once

#include "tests/http/harness/grove.h"
#include "tests/http/harness/reply.h"

/* Returns -1 if the connection is refused. The caller closes it. */
int wire_try_open(const Grove *grove);
int wire_open(const Grove *grove);

/* Returns false if the service has closed the connection. */
bool wire_write(int wire, Text bytes);

/* Sends the line and the headers, with the body's length unless the headers tell a length. */
void wire_send_head(int wire, const HttpRequest *request);
void wire_send(int wire, const HttpRequest *request);
/* Opens a connection and sends the request on it. */
int wire_start(const Grove *grove, const HttpRequest *request);

/* Whether a read would return, with bytes or with the end, within this time. */
bool wire_is_readable(int wire, int milliseconds);
/* Reads to the end of the connection, and returns how many bytes came. */
size_t wire_drain(int wire);

/* Reads the request's whole reply. */
HttpReply wire_reply(int wire, const HttpRequest *request);
