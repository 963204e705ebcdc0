/* The settings, from flags, the environment and the machine. */
#pragma once

#include "core/base/text.h"
#include "server/base/clock.h"
#include "server/base/machine.h"

#include <stdio.h>

/* What `grove` does when it is given no command such as `life`. */
typedef enum {
    ACTION_SERVE,
    ACTION_HELP,
    ACTION_VERSION,
    ACTION_MAN_PAGE,
    ACTION_BASH_COMPLETION,
    ACTION_HEALTH,
    ACTION_CONTAINER_HEALTH
} Action;
typedef enum { LOG_TEXT, LOG_JSON, LOG_OFF } LogFormat;

typedef struct {
    Action action;
    const char *host;
    uint64_t port;
    uint64_t workers, queue, max_connections;
    uint64_t timeout, guest_timeout, upload_timeout, idle_timeout, grace; /* Nanoseconds. */
    uint64_t max_body, max_reply, max_memory;
    const char *cors_origin;
    const char *rules; /* A folder, or NULL. */
    LogFormat log;
    Text token;             /* GROVE_TOKEN, or empty. */
    const char *token_file; /* GROVE_TOKEN_FILE, or NULL. */
} Config;

static inline bool config_has_tokens(const Config *config)
{
    return config->token.length || config->token_file;
}

/* What one call may take. */
typedef struct {
    uint64_t timeout, max_body, max_reply, max_memory;
} Limits;

/* A guest is a caller without a token, whom --guest-timeout lets in. */
Limits config_limits(const Config *config, bool for_guest);

/* On failure, error->detail says what is wrong, in one line. */
bool config_read(Config *config, char *const *arguments, Machine machine, Error *error);

/* The same for a command, which takes only the limits, and has no time limit without its flag. */
bool config_read_for_command(Config *config, char *const *arguments, Machine machine, Error *error);
bool config_is_command_flag(Text name);

/* Sets error->detail, and returns false. */
PRINTF_LIKE(2) bool error_set(Error *error, const char *format, ...);

/* A flag, as the help, the man page and the completion show it. */
typedef struct {
    const char *name, *placeholder, *meaning; /* The placeholder may be NULL. */
    const char *usual;                        /* Its default, or NULL. */
    bool stands_alone;                        /* It needs no value. */
    const char *const *choices;               /* NULL, or its values and then NULL. */
    unsigned unlisted;                        /* A bit for each choice that is not to be offered. */
} FlagHelp;

typedef void FlagVisitor(const FlagHelp *flag);
void config_list_flags(FlagVisitor *visit);
void config_list_command_flags(FlagVisitor *visit);

/* A setting for a message, such as "64M" or "0.5 s". */
typedef struct {
    char string[24];
} Quantity;
Quantity spell_size(uint64_t bytes);
Quantity spell_seconds(uint64_t nanoseconds);
