/* Sockets: listening, asking the service for its health, and what the kernel knows of a client. */
#pragma once

#include "server/base/config.h"

typedef struct {
    int socket;
    char url[96]; /* With the port that was really taken. */
} Listener;

/* On failure each leaves one line in error->detail. */
bool socket_listen(const Config *config, Listener *listener, Error *error);
bool socket_ask_health(const Config *config, Error *error);

/* Whether the client has closed the connection, or at least its sending side. */
bool socket_peer_has_left(int socket);
/* How many bytes the client's system has taken since the connection began. */
uint64_t socket_bytes_delivered(int socket);
