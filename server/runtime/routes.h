/* The routes, each declared once. */
#pragma once

#include "server/api/options.h"
#include "server/runtime/assets.h"

typedef enum {
    ROUTE_LIFE,
    ROUTE_FRAMES,
    ROUTE_ANALYZE,
    ROUTE_SOUPS,
    ROUTE_ORANGES,
    ROUTE_ROUTES,
    ROUTE_PATTERNS,
    ROUTE_HEALTH,
    ROUTE_METRICS,
    ROUTE_OPENAPI,
    ROUTE_PLAYGROUND, /* The page, and every file beside it. */
    ROUTE_UNKNOWN,
    ROUTES,
} RouteId;

typedef struct {
    const char *path;   /* Also its label in the metrics. */
    Endpoint *endpoint; /* Every route takes GET and HEAD, and one that computes takes POST. */
    const RouteOptions *options;   /* The endpoint's. */
    const char *command, *summary; /* Its word on the command line, and what it does. */
} Route;

extern const Route routes[ROUTES];

RouteId route_find(const char *path);

/* The built-in file at this path, or NULL. */
const Asset *route_asset(const char *path);

/* The value of an Allow header. */
const char *route_methods(RouteId route);
