/* Accepts connections, and spreads them over the HTTP threads. One thread starts and stops it. */
#pragma once

#include "server/base/config.h"

/* Takes over a listening socket. Returns false if the system refuses a thread or a descriptor. */
bool server_start(const Config *config, int listener);

/* How hard a shutdown presses the requests that are in flight. */
typedef enum {
    DRAIN_WAIT,   /* As in normal service: end only what is overdue, or has lost its client. */
    DRAIN_CANCEL, /* Also answer every upload and job with `shutting-down`. */
    DRAIN_CLOSE,  /* Also cut off every connection that has a request. */
} Drain;

/* Sets what the HTTP threads do at each tick, and returns how many requests are in flight. */
size_t server_drain(Drain drain);

/* Stops listening. Open connections get `shutting-down`, and are closed after their reply. */
void server_refuse_new_work(void);

/* Only after server_refuse_new_work(), and once no request is in flight. */
void server_stop(void);
