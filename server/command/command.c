#include "server/command/command.h"

#include "server/base/config.h"
#include "server/command/arguments.h"
#include "server/command/destination.h"
#include "server/command/help.h"
#include "server/runtime/call.h"
#include "server/runtime/rule_folder.h"
#include "server/runtime/workers.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK = 16 << 10 };

typedef struct {
    const Arguments *arguments;
    Call call;
    QueryParameter *query;
    Buffer *files; /* For each option: the text of the file that it names, if it does. */
} Invocation;

enum { QUIET_TIME = SECOND / 2, REDRAW_TIME = SECOND / 10 };

static const char erase_line[] = "\r\033[K";

/* A line on the terminal that says how far long work has got. */
static struct {
    const Job *job;
    JobHost host; /* A copy of the job's host, with should_stop replaced. */
    bool (*should_stop)(void *context);
    uint64_t started, next_drawing;
    volatile sig_atomic_t is_shown;
} progress_line;

static void progress_draw(uint64_t now)
{
    const Progress *progress = &progress_line.job->progress;
    progress_line.is_shown = true;
    fprintf(stderr, "%s%" PRIu64 " s", erase_line, (now - progress_line.started) / SECOND);
    if (progress->unit != PROGRESS_NONE)
        fprintf(stderr, ", %s %s of %s", progress_unit_name(progress->unit),
                decimal(progress->done).string, decimal(progress->goal).string);
}

static bool draw_and_ask_host(void *context)
{
    uint64_t now = clock_now();
    if (now >= progress_line.next_drawing) {
        progress_line.next_drawing = now + REDRAW_TIME;
        progress_draw(now);
    }
    return progress_line.should_stop(context);
}

/* Makes way for other output, until a later poll draws it again. It is safe in a signal handler. */
static void progress_clear(void)
{
    if (progress_line.is_shown)
        progress_line.is_shown = write(STDERR_FILENO, erase_line, sizeof erase_line - 1) < 0;
}

/* If standard error is a terminal, the job's polls draw the line from now on. */
static void progress_show(Job *job)
{
    if (!isatty(STDERR_FILENO))
        return;
    progress_line.job = job;
    progress_line.host = *job->host;
    progress_line.should_stop = progress_line.host.should_stop;
    progress_line.host.should_stop = draw_and_ask_host;
    progress_line.started = clock_now();
    progress_line.next_drawing = progress_line.started + QUIET_TIME;
    job->host = &progress_line.host;
}

const Route *command_find(const char *word)
{
    for (const Route *route = routes; route < routes + ROUTES; route++)
        if (route->command && strcmp(word, route->command) == 0)
            return route;
    return NULL;
}

int command_fail(int exit_status, const char *format, ...)
{
    progress_clear();
    va_list arguments;
    va_start(arguments, format);
    fputs("grove: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return exit_status;
}

static bool fail_at_file(const char *action, const char *path)
{
    const char *reason = strerror(errno);
    command_fail(EXIT_FAILURE, "Cannot %s %s: %s.", action, text_quote(text_of(path)).string,
                 reason);
    return false;
}

/* Reads into `text`, or into the call's body if that is NULL. A limit gives the call a problem. */
static bool read_file(Call *call, const char *path, Buffer *text)
{
    bool is_standard = strcmp(path, "-") == 0;
    FILE *file = is_standard ? stdin : fopen(path, "rb");
    if (!file)
        return fail_at_file("read", path);
    if (is_standard && isatty(STDIN_FILENO))
        fputs("Type or paste the input, and end it with Ctrl-D.\n", stderr);
    char chunk[CHUNK];
    for (size_t length; !call->problem && (length = fread(chunk, 1, sizeof chunk, file));) {
        if (!text)
            call_receive(call, (Text){chunk, length});
        else if (text->length + length > call->limits.max_body)
            call_fail(call, PROBLEM_BODY_LIMIT);
        else
            call_settle(call, buffer_append(&call->job, text, chunk, length));
    }
    bool whole = !ferror(file) || fail_at_file("read", path);
    if (!is_standard)
        fclose(file);
    return whole;
}

static bool replaces_input(const Arguments *arguments)
{
    struct stat input, output;
    if (!arguments->input || !arguments->output || stat(arguments->output, &output) != 0)
        return false;
    bool is_standard = strcmp(arguments->input, "-") == 0;
    return (is_standard ? fstat(STDIN_FILENO, &input) : stat(arguments->input, &input)) == 0 &&
           input.st_dev == output.st_dev && input.st_ino == output.st_ino;
}

static bool read_request(Invocation *invocation)
{
    const Arguments *arguments = invocation->arguments;
    Call *call = &invocation->call;
    for (size_t i = 0; i < arguments->option_count; i++) {
        const GivenOption *given = &arguments->options[i];
        bool names_file = given_option_names_file(given);
        if (names_file && !read_file(call, given->value, &invocation->files[i]))
            return false;
        if (names_file && !call->problem && invocation->files[i].length == 0) {
            command_fail(EXIT_FAILURE, "%s is empty.", text_quote(text_of(given->value)).string);
            return false;
        }
        invocation->query[i] = (QueryParameter){
            text_of(given->option->name),
            names_file ? buffer_text(&invocation->files[i]) : text_of(given->value),
        };
    }
    call->request.query = invocation->query;
    call->request.query_count = arguments->option_count;
    call->request.prefers_text = !arguments->wants_json;
    call->request.file_form = arguments->form;
    call->request.replaces_input = replaces_input(arguments);
    return !arguments->input || read_file(call, arguments->input, NULL);
}

static bool fail_to_write(const Invocation *invocation)
{
    const char *path = invocation->arguments->output;
    return fail_at_file("write", path ? path : "standard output");
}

static bool write_output(const Invocation *invocation, Text bytes)
{
    progress_clear();
    return destination_write(bytes) || fail_to_write(invocation);
}

static bool write_stream(Invocation *invocation)
{
    Call *call = &invocation->call;
    Buffer line = {.limit = call->reply.body.limit};
    bool written = true;
    for (bool done = false; written && !done && !call->problem; line.length = 0) {
        call_next_line(call, &line, &done);
        written = call->problem || write_output(invocation, buffer_text(&line));
    }
    buffer_free(&call->job, &line);
    return written;
}

static bool write_reply(Invocation *invocation)
{
    const Reply *reply = &invocation->call.reply;
    if (reply->stream)
        return write_stream(invocation);
    if (invocation->arguments->wants_json && !strstr(reply->content_type, "json")) {
        command_fail(EXIT_FAILURE, "A .json file cannot hold the %s that `output` asks for.",
                     reply->content_type);
        return false;
    }
    Text body = buffer_text(&reply->body);
    if (!invocation->arguments->output && isatty(STDOUT_FILENO) &&
        memchr(body.bytes, 0, body.length)) {
        command_fail(
            EXIT_FAILURE,
            "The reply is a picture or a GeoTIFF, which a terminal cannot show. Use -o FILE.");
        return false;
    }
    return write_output(invocation, body);
}

/* An option that was given as a flag is named as one. */
static void report_problem(const Invocation *invocation)
{
    const Arguments *arguments = invocation->arguments;
    Detail detail = problem_detail(&invocation->call.job.error, FRONT_END_COMMAND);
    for (size_t i = 0; i < arguments->option_count; i++) {
        const char *name = arguments->options[i].option->name;
        Text rest = text_of(detail.string);
        if (text_take_prefix(&rest, "`") && text_take_prefix(&rest, name) &&
            text_take_prefix(&rest, "`")) {
            command_fail(EXIT_FAILURE, "%s%s", flag_name(name).string, rest.bytes);
            return;
        }
    }
    command_fail(EXIT_FAILURE, "%s", detail.string);
}

static bool answer(Invocation *invocation)
{
    Call *call = &invocation->call;
    if (!read_request(invocation))
        return false;
    /* Before the work, which a file that cannot be written would waste. */
    if (!destination_open(invocation->arguments->output, invocation->arguments->wants_gzip))
        return fail_to_write(invocation);
    progress_show(&call->job);
    if (!call->problem)
        call_run(call);
    if (!call->problem && !write_reply(invocation))
        return false;
    if (call->problem)
        report_problem(invocation);
    return !call->problem && (destination_commit() || fail_to_write(invocation));
}

static bool invoke(const Route *route, const Arguments *arguments, const Config *config)
{
    size_t count = arguments->option_count;
    Invocation invocation = {.arguments = arguments,
                             .query = calloc(count + 1, sizeof *invocation.query),
                             .files = calloc(count + 1, sizeof *invocation.files)};
    call_init(&invocation.call, config, false);
    invocation.call.endpoint = route->endpoint;
    invocation.call.options = route->options;
    bool has_room = invocation.query && invocation.files;
    if (!has_room)
        command_fail(EXIT_FAILURE, "There is no memory for the arguments.");
    bool answered = has_room && answer(&invocation);

    destination_abandon();
    for (size_t i = 0; has_room && i < count; i++)
        buffer_free(&invocation.call.job, &invocation.files[i]);
    call_free(&invocation.call);
    free(invocation.files);
    free(invocation.query);
    return answered;
}

static int run(const Route *route, const Arguments *arguments)
{
    Config config;
    Error error;
    if (arguments->wants_help) {
        help_print_for_command(route);
        return EXIT_SUCCESS;
    }
    if (!config_read_for_command(&config, arguments->settings, machine_measure(), &error))
        return command_fail(EXIT_USAGE, "%s", error.detail);
    if (!rule_folder_load(&config, &error))
        return command_fail(EXIT_FAILURE, "%s", error.detail);
    memory_init(config.max_memory);
    /* This thread computes too, and the workers only lend themselves to its parallel loops. */
    if (!workers_start((unsigned)config.workers - 1, 0))
        return command_fail(EXIT_FAILURE, "The system refused a thread. Lower --workers.");
    bool answered = invoke(route, arguments, &config);
    workers_stop();
    return answered ? EXIT_SUCCESS : EXIT_FAILURE;
}

static void clean_up_and_die(int number)
{
    progress_clear();
    destination_remove_draft();
    signal(number, SIG_DFL);
    raise(number);
    _exit(128 + number); /* A container's first process survives its own signal. */
}

/* A signal that the caller ignores, as nohup does SIGHUP, stays ignored. */
static void catch_fatal_signals(void)
{
    static const int numbers[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGPIPE, SIGALRM,
                                  SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU};
    const struct sigaction action = {.sa_handler = clean_up_and_die, .sa_flags = SA_NODEFER};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction inherited;
        if (sigaction(numbers[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
            sigaction(numbers[i], &action, NULL);
    }
    signal(SIGXFSZ, SIG_IGN); /* A write past `ulimit -f` then fails, and is reported. */
}

int command_run(const Route *route, char *const *words)
{
    catch_fatal_signals();
    Arguments arguments;
    Error error;
    int status = arguments_read(route, words, &arguments, &error)
                     ? run(route, &arguments)
                     : command_fail(EXIT_USAGE, "%s", error.detail);
    arguments_free(&arguments);
    return status;
}
