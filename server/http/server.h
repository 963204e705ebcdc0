/* Accepts connections, and spreads them over the HTTP threads. One thread starts and stops it. */
#pragma once

#include "server/base/config.h"

/* Takes over a listening socket. Returns false if the system refuses a thread or a descriptor. */
bool server_start(const Config *config, int listener);

typedef enum {
    WATCH_DEADLINES,  /* End what is overdue, or has lost its client. */
    WATCH_CANCEL_ALL, /* Also answer every upload and job with `shutting-down`. */
    WATCH_CLOSE_ALL,  /* Also cut every connection that has a request. */
} Watch;

/* Sets what the HTTP threads do at each tick, and returns how many requests are in flight. */
size_t server_watch(Watch watch);

/* Stops listening. Open connections get `shutting-down`, and are closed after their reply. */
void server_refuse_new_work(void);

/* Only after server_refuse_new_work(), and once no request is in flight. */
void server_stop(void);
