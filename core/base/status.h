/* How a call ended, and the record that tells the user why. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    STATUS_OK,
    STATUS_MALFORMED,   /* The text cannot be read. */
    STATUS_INVALID,     /* It can be read, but a value or a shape is wrong. */
    STATUS_AMBIGUOUS,   /* It can be read in two ways. */
    STATUS_UNSUPPORTED, /* It asks for a feature that Grove lacks. */
    STATUS_NO_MEMORY,   /* The job's budget, or its host, refused an allocation. */
    STATUS_TOO_LARGE,   /* The output outgrew its limit. */
    STATUS_STOPPED,     /* The host asked the job to stop. */
} Status;

/* Whether the input was refused, as opposed to the work being stopped by a limit. */
static inline bool status_blames_input(Status status)
{
    return status >= STATUS_MALFORMED && status <= STATUS_UNSUPPORTED;
}

/* A place in a text, counted from 1. Zero means unknown. */
typedef struct {
    uint64_t line, column;
} Position;

/* One of the constants in cause.h, or 0. */
typedef unsigned Cause;

typedef struct {
    Status status;
    Cause cause;
    char detail[512];  /* What is wrong and where, in whole sentences. */
    char pointer[128]; /* A JSON Pointer into the input, or empty. */
    Position position;
} Error;

#define MUST_CHECK __attribute__((warn_unused_result))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Passes a failure up. A function that owns something leaves its TRYs to an inner function. */
#define TRY(call)                \
    do {                         \
        Status tried_ = (call);  \
        if (tried_ != STATUS_OK) \
            return tried_;       \
    } while (0)

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
