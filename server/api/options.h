/* Reads a request, body and query alike, by an endpoint's table of options. */
#pragma once

#include "server/api/endpoint.h"
#include "server/api/value.h"

typedef struct {
    const char *name;
    ValueReader *read; /* Gets the target of its table. */
} Option;

typedef struct {
    const Option *options; /* Ends with a nameless one. */
    void *target;
    /* In the first table: takes a body that is no JSON object, which is a bare array or a file. */
    ValueReader *read_body;
} OptionTable;

/*
 * Calls the reader of each option that is given, in the order given, and refuses unknown and
 * repeated ones. Text that a reader keeps stays valid until the caller frees `transcoded`.
 */
MUST_CHECK Status options_read(Job *job, const Request *request, const OptionTable tables[],
                               size_t table_count, Buffer *transcoded);

/* Refuses a request that lacks its input. `names` is such as "`grid`". */
Status options_fail_missing(Job *job, const Request *request, const char *names);

/* Refuses an option that was read well, but does not go with the rest. */
Status options_refuse(Job *job, const char *name, const char *detail);

/* Indexed by Topology; ends in NULL. */
extern const char *const topology_names[];

/* Pixels a cell, for both routes' pictures. */
MUST_CHECK Status value_scale(Value *value, unsigned *scale);
