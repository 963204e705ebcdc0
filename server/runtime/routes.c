#include "server/runtime/routes.h"

#include <string.h>

const Route routes[ROUTES] = {
    [ROUTE_LIFE] = {"/life", life_endpoint, life_options, "life", "Advances a Life pattern"},
    [ROUTE_FRAMES] = {"/life/frames", frames_endpoint, frames_options, "frames",
                      "Shows a run frame by frame"},
    [ROUTE_ANALYZE] = {"/life/analyze", analyze_endpoint, analyze_options, "analyze",
                       "Tells what becomes of a pattern"},
    [ROUTE_SOUPS] = {"/life/soups", soups_endpoint, soups_options, "soups",
                     "Searches random soups"},
    [ROUTE_ORANGES] = {"/oranges", oranges_endpoint, oranges_options, "oranges",
                       "Spreads rot through a grid"},
    [ROUTE_ROUTES] = {"/oranges/routes", routes_endpoint, routes_options, "routes",
                      "Finds the quickest ways between cells"},
    [ROUTE_PATTERNS] = {.path = "/life/patterns"},
    [ROUTE_HEALTH] = {.path = "/healthz"},
    [ROUTE_METRICS] = {.path = "/metrics"},
    [ROUTE_OPENAPI] = {.path = "/openapi.yaml"},
    [ROUTE_PLAYGROUND] = {.path = "/"},
    [ROUTE_UNKNOWN] = {.path = "other"},
};

RouteId route_find(const char *path)
{
    for (RouteId route = 0; route < ROUTE_UNKNOWN; route++)
        if (strcmp(path, routes[route].path) == 0)
            return route;
    return route_asset(path) ? ROUTE_PLAYGROUND : ROUTE_UNKNOWN;
}

const Asset *route_asset(const char *path)
{
    if (path[0] != '/')
        return NULL;
    const char *name = path[1] ? path + 1 : "index.html";
    for (const Asset *asset = assets; asset->name; asset++)
        if (strcmp(name, asset->name) == 0)
            return asset;
    return NULL;
}

const char *route_methods(RouteId route)
{
    return routes[route].endpoint ? "GET, HEAD, POST, OPTIONS" : "GET, HEAD, OPTIONS";
}
