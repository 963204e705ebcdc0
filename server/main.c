#include "server/base/config.h"
#include "server/command/command.h"
#include "server/command/help.h"
#include "server/http/server.h"
#include "server/http/socket.h"
#include "server/runtime/log.h"
#include "server/runtime/memory.h"
#include "server/runtime/rule_folder.h"
#include "server/runtime/tokens.h"
#include "server/runtime/workers.h"

#include <jansson.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { SLEEP_INTERVAL = SECOND / 40 };

/* After the grace time, replies get CANCEL_TIME to leave, and then work gets CLOSE_TIME to end. */
#define CANCEL_TIME SECOND
#define CLOSE_TIME (5 * SECOND)

static sigset_t signals;
static bool began_on_terminal;

/* Every thread inherits the mask, so the signals arrive only in sleep_until_stopped(). */
static void take_over_signals(void)
{
    signal(SIGPIPE, SIG_IGN);
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    began_on_terminal = isatty(STDERR_FILENO);
}

static void reload_tokens(const Config *config)
{
    Error error;
    if (!config->token_file)
        log_notice("SIGHUP changes nothing, since GROVE_TOKEN_FILE is not set.");
    else if (tokens_load(config, &error))
        log_notice("GROVE_TOKEN_FILE was read again.");
    else
        log_notice("%s The old tokens stay in force.", error.detail);
}

/* Sleeps for one interval at most, and returns whether the service was told to stop. */
static bool sleep_until_stopped(const Config *config)
{
    int number = sigtimedwait(&signals, NULL, &(struct timespec){.tv_nsec = SLEEP_INTERVAL});
    if (number != SIGHUP)
        return number > 0;
    /* The signal has its first meaning too: a terminal that was closed is no longer a terminal. */
    if (began_on_terminal && !isatty(STDERR_FILENO)) {
        began_on_terminal = false; /* The kernel and the shell each send one. */
        return true;
    }
    reload_tokens(config);
    return false;
}

static void run_until_stopped(const Config *config)
{
    for (uint64_t next_trim = 0; !sleep_until_stopped(config);) {
        if (clock_now() >= next_trim) {
            memory_trim();
            next_trim = clock_now() + SECOND;
        }
    }
}

/* Returns true once no request is in flight, and false when the time is up. */
static bool drain(const Config *config, Drain how, uint64_t time)
{
    for (uint64_t end = clock_now() + time; clock_now() < end;) {
        if (sleep_until_stopped(config) && how == DRAIN_WAIT)
            break; /* A second signal cuts the grace time short. */
        if (server_drain(how) == 0)
            return true;
    }
    return false;
}

static const char *describe_access(const Config *config)
{
    if (!config_has_tokens(config))
        return "needs no token";
    return config->guest_timeout ? "takes a token or guests" : "needs a token";
}

static int serve(const Config *config)
{
    Error error;
    Listener listener;
    if (!tokens_load(config, &error) || !rule_folder_load(config, &error))
        return command_fail(EXIT_USAGE, "%s", error.detail);
    if (!socket_listen(config, &listener, &error))
        return command_fail(EXIT_FAILURE, "%s", error.detail);
    take_over_signals();
    memory_init(config->max_memory);
    if (!log_start(config->log) || !workers_start((unsigned)config->workers, config->queue) ||
        !server_start(config, listener.socket))
        return command_fail(EXIT_FAILURE,
                            "The system refused a thread or a descriptor. Lower --workers.");
    printf("Grove %s %s and is listening on %s\n", GROVE_VERSION, describe_access(config),
           listener.url);
    fflush(stdout);

    run_until_stopped(config);

    server_refuse_new_work();
    if (!drain(config, DRAIN_WAIT, config->grace) && !drain(config, DRAIN_CANCEL, CANCEL_TIME) &&
        !drain(config, DRAIN_CLOSE, CLOSE_TIME))
        exit(command_fail(EXIT_FAILURE, "Some work would not stop. This is a bug."));
    server_stop();
    workers_stop();
    log_stop();
    /* Leak checkers do not see mapped memory, so the budget is checked here. */
    return memory_in_use()
               ? command_fail(EXIT_FAILURE, "Some memory was never freed. This is a bug.")
               : EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    json_object_seed(0);
    const Route *command = argc > 1 ? command_find(argv[1]) : NULL;
    if (command)
        return command_run(command, argv + 2);
    Config config;
    Error error;
    if (!config_read(&config, argv + MIN(argc, 1), machine_measure(), &error))
        return command_fail(EXIT_USAGE, "%s", error.detail);
    switch (config.action) {
    case ACTION_HELP:
        help_print_for_service();
        return EXIT_SUCCESS;
    case ACTION_MAN_PAGE:
        help_print_man_page();
        return EXIT_SUCCESS;
    case ACTION_BASH_COMPLETION:
        help_print_bash_completion();
        return EXIT_SUCCESS;
    case ACTION_VERSION:
        puts("grove " GROVE_VERSION);
        return EXIT_SUCCESS;
    case ACTION_HEALTH:
        return socket_ask_health(&config, &error) ? EXIT_SUCCESS
                                                  : command_fail(EXIT_FAILURE, "%s", error.detail);
    default:
        return serve(&config);
    }
}
