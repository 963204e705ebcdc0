/* Turns a posted form into an ordinary request: its fields as parameters, its file as the body. */
#pragma once

#include "server/api/options.h"

/* The memory that the rewritten request points into. It starts zeroed. */
typedef struct {
    QueryParameter *parameters; /* The query's, and then the form's fields. */
    size_t count, capacity;
    Buffer decoded;
} Form;

/*
 * If request->body is a form, adds its fields to request->query, and leaves its file as the body.
 * Fields that were left blank count as not given. The request is valid until form_free().
 */
MUST_CHECK Status form_read(Job *job, const RouteOptions route[], Request *request, Form *form);
void form_free(Job *job, Form *form);
