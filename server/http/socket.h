/* The service's address, from both sides: listening on it, and asking it for its health. */
#pragma once

#include "server/config.h"

typedef struct {
    int socket;
    char url[96]; /* With the port that was really taken. */
} Listener;

/* On failure each leaves one line in error->detail. */
bool socket_listen(const Config *config, Listener *listener, Error *error);
bool socket_ask_health(const Config *config, Error *error);
