#include "server/runtime/log.h"

#include "server/base/json_writer.h"
#include "server/base/thread.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { BATCH_SIZE = 1 << 20, BATCH_MICROSECONDS = 5000, LINE_SIZE = 2048 };

static struct {
    LogFormat format;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    char *filling; /* One of the batches. The thread writes out the other. */
    size_t length;
    bool stopping;
    _Atomic uint64_t dropped;
} sink = {.format = LOG_OFF, .lock = PTHREAD_MUTEX_INITIALIZER, .wake = PTHREAD_COND_INITIALIZER};

static char batches[2][BATCH_SIZE];

static void write_all(Text text)
{
    for (ssize_t count; text.length && (count = write(STDERR_FILENO, text.bytes, text.length)) > 0;)
        text = text_between(text.bytes + count, text_end(text));
    for (size_t i = 0; i < text.length; i++)
        sink.dropped += text.bytes[i] == '\n';
}

static void *write_batches(void *unused)
{
    for (bool last = false; !last; usleep(BATCH_MICROSECONDS)) {
        pthread_mutex_lock(&sink.lock);
        while (!sink.length && !sink.stopping)
            pthread_cond_wait(&sink.wake, &sink.lock);
        Text batch = {sink.filling, sink.length};
        sink.filling = batches[sink.filling == batches[0]];
        sink.length = 0;
        last = sink.stopping;
        pthread_mutex_unlock(&sink.lock);
        write_all(batch);
    }
    return unused;
}

bool log_start(LogFormat format)
{
    sink.format = format;
    sink.filling = batches[0];
    return format == LOG_OFF || thread_start(&sink.thread, "grove-log", write_batches, NULL);
}

void log_stop(void)
{
    if (sink.format == LOG_OFF)
        return;
    pthread_mutex_lock(&sink.lock);
    sink.stopping = true;
    pthread_mutex_unlock(&sink.lock);
    pthread_cond_signal(&sink.wake);
    struct timespec deadline = thread_deadline(SECOND);
    pthread_timedjoin_np(sink.thread, NULL, &deadline);
}

uint64_t log_dropped_lines(void)
{
    return sink.dropped;
}

static void append(Text line)
{
    pthread_mutex_lock(&sink.lock);
    if (line.length <= BATCH_SIZE - sink.length) {
        memcpy(sink.filling + sink.length, line.bytes, line.length);
        sink.length += line.length;
    } else {
        sink.dropped++;
    }
    pthread_mutex_unlock(&sink.lock);
    pthread_cond_signal(&sink.wake);
}

typedef struct {
    char string[128];
} LogField;

/* A client's text, percent-encoded and cut short: one harmless word in either format. */
static LogField field_of(Text text)
{
    LogField field;
    size_t used = 0, i = 0;
    for (; i < text.length && used + sizeof "%FF..." <= sizeof field.string; i++) {
        uint8_t byte = (uint8_t)text.bytes[i];
        if (byte > ' ' && byte < 0x7F && byte != '"' && byte != '\\' && byte != '%')
            field.string[used++] = (char)byte;
        else
            used += (size_t)snprintf(field.string + used, sizeof "%FF", "%%%02X", byte);
    }
    snprintf(field.string + used, sizeof "...", "%s", i < text.length ? "..." : "");
    return field;
}

static LogField timestamp(void)
{
    struct timespec now;
    struct tm parts;
    clock_gettime(CLOCK_REALTIME, &now);
    LogField field;
    size_t used =
        strftime(field.string, sizeof field.string, "%FT%T", gmtime_r(&now.tv_sec, &parts));
    snprintf(field.string + used, sizeof field.string - used, ".%03ldZ", now.tv_nsec / 1000000);
    return field;
}

static int format_text(char *line, const Outcome *outcome)
{
    const char *code = problem_kinds[outcome->problem].code;
    return snprintf(line, LINE_SIZE, "%s %s %s %u%s%s %sms in=%" PRIu64 " out=%" PRIu64 " id=%s\n",
                    timestamp().string, field_of(outcome->method).string,
                    field_of(outcome->path).string, outcome->status, code ? " " : "",
                    code ? code : "", milliseconds(outcome->nanoseconds).string, outcome->bytes_in,
                    outcome->bytes_out, outcome->id);
}

static Status write_milliseconds(Writer *writer, const char *name, uint64_t nanoseconds)
{
    TRY(writer_begin_value(writer, name));
    return buffer_append_string(writer->job, writer->out, milliseconds(nanoseconds).string);
}

static Status write_json(Writer *writer, const Outcome *outcome)
{
    const uint64_t *phases = outcome->stopwatch->nanoseconds;
    TRY(writer_open_object(writer, NULL));
    TRY(writer_string(writer, "time", timestamp().string));
    TRY(writer_string(writer, "id", outcome->id));
    TRY(writer_string(writer, "method", field_of(outcome->method).string));
    TRY(writer_string(writer, "path", field_of(outcome->path).string));
    TRY(writer_whole(writer, "status", outcome->status));
    TRY(writer_string(writer, "code", problem_kinds[outcome->problem].code));
    TRY(write_milliseconds(writer, "ms", outcome->nanoseconds));
    TRY(write_milliseconds(writer, "queue_ms", phases[PHASE_QUEUE]));
    TRY(write_milliseconds(writer, "compute_ms", phases[PHASE_COMPUTE]));
    TRY(writer_whole(writer, "bytes_in", outcome->bytes_in));
    TRY(writer_whole(writer, "bytes_out", outcome->bytes_out));
    return writer_finish(writer);
}

static int format_json(char *line, const Outcome *outcome)
{
    FixedOutput output;
    Writer writer = writer_start_fixed(&output, line, LINE_SIZE);
    if (write_json(&writer, outcome) == STATUS_OK)
        return (int)output.buffer.length;
    sink.dropped++;
    return 0;
}

void log_request(const Outcome *outcome)
{
    if (sink.format == LOG_OFF)
        return;
    char line[LINE_SIZE];
    int length = sink.format == LOG_JSON ? format_json(line, outcome) : format_text(line, outcome);
    append((Text){line, (size_t)MIN(length, LINE_SIZE - 1)});
}

static Status write_notice(Writer *writer, const char *message)
{
    TRY(writer_open_object(writer, NULL));
    TRY(writer_string(writer, "time", timestamp().string));
    TRY(writer_string(writer, "message", message));
    return writer_finish(writer);
}

void log_notice(const char *format, ...)
{
    char message[LINE_SIZE / 4], line[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    FixedOutput output;
    Writer writer = writer_start_fixed(&output, line, sizeof line);
    if (sink.format == LOG_TEXT) {
        snprintf(line, sizeof line, "%s %s\n", timestamp().string, message);
        append(text_of(line));
    } else if (sink.format == LOG_JSON && write_notice(&writer, message) == STATUS_OK) {
        append(buffer_text(&output.buffer));
    }
}
