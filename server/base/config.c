#include "server/base/config.h"

#include "core/base/number.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct Flag Flag;

typedef struct {
    const char *placeholder;
    bool (*read)(const Flag *flag, const char *value, void *field);
    const char *expected; /* For an error message. NULL for a range of whole numbers. */
} FlagType;

struct Flag {
    const char *name;
    const FlagType *type;
    size_t offset;
    uint64_t least, most;
    const char *meaning;
    const char *fixed_default;   /* It is parsed as a user's value would be. */
    const char *derived_default; /* For the help: what derive_defaults() does. */
};

static bool store_in_range(const Flag *flag, Text digits, uint64_t unit, uint64_t *field)
{
    Wide number = 0;
    if (number_read(digits, &number) != NUMBER_WHOLE || number < 0 || number > flag->most / unit)
        return false;
    *field = (uint64_t)number * unit;
    return *field >= flag->least;
}

static bool read_count(const Flag *flag, const char *value, void *field)
{
    return store_in_range(flag, text_of(value), 1, field);
}

static bool read_size(const Flag *flag, const char *value, void *field)
{
    static const char units[] = "kmg";
    Text digits = {value, strcspn(value, "kmgKMG")};
    Text suffix = text_of(text_end(digits));
    uint64_t unit = 1;
    if (suffix.length) {
        unit <<= 10 * (strchr(units, to_lower(suffix.bytes[0])) - units + 1);
        suffix = text_of(suffix.bytes + 1);
        text_take_prefix(&suffix, "i");
        text_take_prefix(&suffix, "B");
    }
    return !suffix.length && store_in_range(flag, digits, unit, field);
}

static bool read_seconds(const Flag *flag, const char *value, void *field)
{
    char *end = NULL;
    double nanoseconds = strtod(value, &end) * (double)SECOND;
    bool valid = end != value && !*end && nanoseconds >= (double)flag->least &&
                 nanoseconds <= (double)flag->most;
    if (valid)
        *(uint64_t *)field = (uint64_t)nanoseconds;
    return valid;
}

static bool read_name(const Flag *flag, const char *value, void *field)
{
    (void)flag;
    *(const char **)field = value;
    return *value;
}

/* An origin with a path or without a scheme would never match, and nobody would know why. */
static bool is_origin(Text origin)
{
    const char *mark = memmem(origin.bytes, origin.length, "://", 3);
    if (!mark || mark == origin.bytes || mark + 3 == text_end(origin))
        return false;
    for (const char *p = mark + 3; p < text_end(origin); p++)
        if (*p == '/' || *p == '*' || !isgraph((unsigned char)*p))
            return false;
    return true;
}

static bool read_origins(const Flag *flag, const char *value, void *field)
{
    (void)flag;
    *(const char **)field = value;
    if (!*value || strcmp(value, "*") == 0)
        return true;
    for (Text rest = text_of(value), origin; text_take_field(&rest, ',', &origin);)
        if (!is_origin(text_trim(origin)))
            return false;
    return true;
}

static const char *const log_formats[] = {
    [LOG_TEXT] = "text", [LOG_JSON] = "json", [LOG_OFF] = "off", NULL};

static bool read_log_format(const Flag *flag, const char *value, void *field)
{
    (void)flag;
    for (size_t i = 0; log_formats[i]; i++) {
        if (strcmp(value, log_formats[i]) == 0) {
            *(LogFormat *)field = (LogFormat)i;
            return true;
        }
    }
    return false;
}

static const FlagType COUNT = {"N", read_count, NULL};
static const FlagType SIZE = {"SIZE", read_size, "a size such as 512K, 64M or 2G"};
static const FlagType SECONDS = {"SECONDS", read_seconds, "a number of seconds such as 30 or 0.5"};
static const FlagType ADDRESS = {"ADDRESS", read_name,
                                 "an address such as 127.0.0.1, 0.0.0.0 or ::"};
static const FlagType FOLDER = {"DIR", read_name, "a folder"};
static const FlagType ORIGINS = {"LIST", read_origins,
                                 "* or origins such as https://example.com,http://localhost:5173"};
static const FlagType FORMAT = {"FORMAT", read_log_format, "text, json or off"};

#define FIELD(name) offsetof(Config, name)
#define SIZE_MOST (UINT64_C(1) << 46)
#define TIME_MOST (SECOND * 1000000)

static const Flag flags[] = {
    {"host", &ADDRESS, FIELD(host), 0, 0, "Where to listen", "127.0.0.1", NULL},
    {"port", &COUNT, FIELD(port), 0, 65535, "The port; 0 picks a free one", "8080", NULL},
    {"workers", &COUNT, FIELD(workers), 1, 1024, "Requests that may compute at once", NULL,
     "the CPUs that the process may use"},
    {"queue", &COUNT, FIELD(queue), 0, 1000000, "More requests that may take turns with those",
     NULL, "32 for each worker"},
    {"timeout", &SECONDS, FIELD(timeout), 1, TIME_MOST, "How long one request may compute", "30",
     NULL},
    {"guest-timeout", &SECONDS, FIELD(guest_timeout), 0, TIME_MOST,
     "Under a token: how long a call without one may compute", NULL, "0, which lets no guest in"},
    {"max-body", &SIZE, FIELD(max_body), 1, SIZE_MOST, "A request, also after gunzip", "64M", NULL},
    {"max-reply", &SIZE, FIELD(max_reply), 1, SIZE_MOST, "A reply, or one line of a stream", "256M",
     NULL},
    {"max-memory", &SIZE, FIELD(max_memory), 1, SIZE_MOST,
     "All requests together: bodies, work and replies", NULL,
     "half of the container's limit or of RAM, at most 4G"},
    {"max-connections", &COUNT, FIELD(max_connections), 1, 1000000, "Connections open at once",
     NULL, "8 for each M of --max-memory, from 1024 to 8192"},
    {"upload-timeout", &SECONDS, FIELD(upload_timeout), 1, TIME_MOST,
     "How long a request may stall or trickle as it arrives", "10", NULL},
    {"idle-timeout", &SECONDS, FIELD(idle_timeout), 1, TIME_MOST,
     "How long a client may stay silent, or leave a reply unread", "75", NULL},
    {"grace", &SECONDS, FIELD(grace), 0, TIME_MOST,
     "How long running work may go on after SIGTERM or SIGINT", "8", NULL},
    {"cors-origin", &ORIGINS, FIELD(cors_origin), 0, 0, "Origins allowed, comma-separated", "*",
     NULL},
    {"rules", &FOLDER, FIELD(rules), 0, 0, "A folder of Golly's .rule files to load", NULL, "none"},
    {"log", &FORMAT, FIELD(log), 0, 0, "The log on standard error: text, json or off", NULL,
     "text on a terminal, else json"},
};

static const struct {
    const char *name;
    Action action;
    const char *meaning;
} actions[] = {
    {"--health", ACTION_HEALTH, "Ask the running service how it is, and exit with 0 or 1"},
    {"--container-health", ACTION_CONTAINER_HEALTH,
     "The same, with the flags of the service in this container"},
    {"--version", ACTION_VERSION, "Print the version"},
    {"--man-page", ACTION_MAN_PAGE, "Print the man page"},
    {"--bash-completion", ACTION_BASH_COMPLETION, "Print the script that completes flags in bash"},
    {"--help", ACTION_HELP, "Print the commands and the service's flags"},
    {"-h", ACTION_HELP, NULL},
};

#define UNSET UINT64_MAX
#define NO_TIMEOUT (UINT64_C(1) << 62) /* Over a century, and safe to add to a clock. */

static void derive_defaults(Config *config, Machine machine)
{
    if (config->workers == UNSET)
        config->workers = machine.cpus;
    if (config->queue == UNSET)
        config->queue = 32 * config->workers;
    if (config->max_memory == UNSET)
        config->max_memory = MIN(machine.memory / 2, UINT64_C(4) << 30);
    if (config->max_connections == UNSET)
        config->max_connections = MIN(MAX(8 * (config->max_memory >> 20), 1024), 8192);
}

typedef struct {
    char string[32];
} EnvironmentName;

static EnvironmentName environment_name(const Flag *flag)
{
    EnvironmentName variable;
    snprintf(variable.string, sizeof variable.string, "GROVE_%s", flag->name);
    for (char *p = variable.string; *p; p++)
        *p = (char)(*p == '-' ? '_' : toupper((unsigned char)*p));
    return variable;
}

/* An empty variable counts as unset, since that is how Compose passes on one that is. */
static const char *environment(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

bool error_set(Error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->detail, sizeof error->detail, format, arguments);
    va_end(arguments);
    return false;
}

static bool apply(Config *config, const Flag *flag, const char *given, Error *error)
{
    EnvironmentName variable = environment_name(flag);
    const char *source = given ? flag->name : variable.string;
    const char *value = given ? given : environment(source);
    if (!value && flag->offset == FIELD(cors_origin))
        value = getenv(source); /* An empty list allows no origin, and the default allows all. */
    if (!value && flag->offset == FIELD(port)) {
        source = "PORT";
        value = environment(source);
    }
    value = value ? value : flag->fixed_default;
    if (!value || flag->type->read(flag, value, (char *)config + flag->offset))
        return true;

    char range[80];
    snprintf(range, sizeof range, "a whole number from %" PRIu64 " to %" PRIu64, flag->least,
             flag->most);
    return error_set(error, "%s%s must be %s, not %s.", given ? "--" : "", source,
                     flag->type->expected ? flag->type->expected : range,
                     text_quote(text_of(value)).string);
}

static Action find_action(const char *argument)
{
    for (size_t i = 0; i < COUNT_OF(actions); i++)
        if (strcmp(argument, actions[i].name) == 0)
            return actions[i].action;
    return ACTION_SERVE;
}

static const Flag *find_flag(Text name)
{
    if (text_take_prefix(&name, "--"))
        for (size_t i = 0; i < COUNT_OF(flags); i++)
            if (text_equals(name, flags[i].name))
                return &flags[i];
    return NULL;
}

static bool read_arguments(Config *config, char *const *arguments, const char **given, Error *error)
{
    for (const char *argument; (argument = *arguments++);) {
        if (find_action(argument) != ACTION_SERVE) {
            config->action = find_action(argument);
            continue;
        }
        Text name = {argument, strcspn(argument, "=")};
        const Flag *flag = find_flag(name);
        if (!flag)
            return error_set(error, "%s is not a flag or a command. See grove --help.",
                             text_quote(name).string);
        given[flag - flags] = argument[name.length] ? text_end(name) + 1 : *arguments++;
        if (!given[flag - flags])
            return error_set(error, "--%s needs a value. See grove --help.", flag->name);
    }
    return true;
}

/* The settings that a command takes too. The others are the service's alone. */
static bool is_for_commands(const Flag *flag)
{
    static const char *const names[] = {"workers",   "timeout",    "max-body",
                                        "max-reply", "max-memory", "rules"};
    for (size_t i = 0; flag && i < COUNT_OF(names); i++)
        if (strcmp(flag->name, names[i]) == 0)
            return true;
    return false;
}

bool config_is_command_flag(Text name)
{
    return is_for_commands(find_flag(name));
}

/* A command shares its memory with no one, and a large raster and its times must fit. */
static Flag flag_for_commands(const Flag *flag)
{
    Flag own = *flag;
    if (flag->offset == FIELD(max_body) || flag->offset == FIELD(max_reply))
        own.fixed_default = "1G";
    return own;
}

static Config unset_config(void)
{
    return (Config){
        .workers = UNSET,
        .queue = UNSET,
        .max_connections = UNSET,
        .max_memory = UNSET,
        .log = isatty(STDERR_FILENO) ? LOG_TEXT : LOG_JSON,
    };
}

/* Here empty is not unset, since a secret that got lost must not open the service. */
static bool read_token_variables(Config *config, Error *error)
{
    const char *token = getenv("GROVE_TOKEN");
    config->token = text_trim(text_of(token ? token : ""));
    config->token_file = getenv("GROVE_TOKEN_FILE");
    if (token && !config->token.length)
        return error_set(error, "GROVE_TOKEN is set but blank. Give it a secret, or unset it.");
    if (config->token_file && !*config->token_file)
        return error_set(error, "GROVE_TOKEN_FILE is set but blank. Give it a path, or unset it.");
    return true;
}

static bool check_guests(const Config *config, Error *error)
{
    if (config->guest_timeout && !config_has_tokens(config))
        return error_set(error, "--guest-timeout needs GROVE_TOKEN or GROVE_TOKEN_FILE. Without "
                                "a token, every caller would have the full limits.");
    if (config->guest_timeout > config->timeout)
        return error_set(error, "--guest-timeout must not be longer than --timeout, which is %s.",
                         spell_seconds(config->timeout).string);
    return true;
}

bool config_read(Config *config, char *const *arguments, Machine machine, Error *error)
{
    *config = unset_config();
    const char *given[COUNT_OF(flags)] = {0};
    if (!read_arguments(config, arguments, given, error))
        return false;
    if (config->action == ACTION_CONTAINER_HEALTH) {
        if (!read_arguments(config, machine_service_arguments(), given, error))
            return false;
        config->action = ACTION_HEALTH;
    }
    if (config->action != ACTION_SERVE && config->action != ACTION_HEALTH)
        return true;
    if (!read_token_variables(config, error))
        return false;
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (!apply(config, &flags[i], given[i], error))
            return false;
    derive_defaults(config, machine);
    return config->action == ACTION_HEALTH || check_guests(config, error);
}

bool config_read_for_command(Config *config, char *const *arguments, Machine machine, Error *error)
{
    *config = unset_config();
    config->timeout = NO_TIMEOUT;
    const char *given[COUNT_OF(flags)] = {0};
    if (!read_arguments(config, arguments, given, error))
        return false;
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        bool applies =
            is_for_commands(&flags[i]) && (given[i] || flags[i].offset != FIELD(timeout));
        Flag flag = flag_for_commands(&flags[i]);
        if (applies && !apply(config, &flag, given[i], error))
            return false;
    }
    derive_defaults(config, machine);
    return true;
}

/* Rounded up, since a limit of 0 would mean none. */
static uint64_t sixteenth(uint64_t size)
{
    return (size + 15) / 16;
}

Limits config_limits(const Config *config, bool for_guest)
{
    if (for_guest)
        return (Limits){config->guest_timeout, sixteenth(config->max_body),
                        sixteenth(config->max_reply), sixteenth(config->max_memory)};
    return (Limits){config->timeout, config->max_body, config->max_reply, config->max_memory};
}

static void visit_setting(FlagVisitor *visit, const Flag *flag, const char *other_default)
{
    char name[32];
    snprintf(name, sizeof name, "--%s", flag->name);
    const char *usual = flag->fixed_default ? flag->fixed_default : flag->derived_default;
    visit(&(FlagHelp){name, flag->type->placeholder, flag->meaning,
                      other_default ? other_default : usual,
                      .choices = flag->type == &FORMAT ? log_formats : NULL});
}

void config_list_command_flags(FlagVisitor *visit)
{
    for (const Flag *flag = flags; flag < flags + COUNT_OF(flags); flag++)
        if (is_for_commands(flag))
            visit_setting(visit, flag,
                          flag->offset == FIELD(timeout) ? "no limit"
                                                         : flag_for_commands(flag).fixed_default);
}

void config_list_flags(FlagVisitor *visit)
{
    for (const Flag *flag = flags; flag < flags + COUNT_OF(flags); flag++)
        visit_setting(visit, flag, NULL);
    for (size_t i = 0; i < COUNT_OF(actions); i++)
        if (actions[i].meaning)
            visit(
                &(FlagHelp){actions[i].name, .meaning = actions[i].meaning, .stands_alone = true});
}

Quantity spell_size(uint64_t bytes)
{
    static const char *const units[] = {" bytes", "K", "M", "G"};
    size_t unit = 0;
    for (; bytes % 1024 == 0 && unit + 1 < COUNT_OF(units); unit++)
        bytes /= 1024;
    Quantity spelling;
    snprintf(spelling.string, sizeof spelling.string, "%" PRIu64 "%s", bytes, units[unit]);
    return spelling;
}

Quantity spell_seconds(uint64_t nanoseconds)
{
    Quantity spelling;
    snprintf(spelling.string, sizeof spelling.string, "%g s", (double)nanoseconds / SECOND);
    return spelling;
}
