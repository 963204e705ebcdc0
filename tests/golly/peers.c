#include "tests/golly/peers.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

const char *printed(const char *format, ...)
{
    char *string = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&string, format, arguments);
    va_end(arguments);
    ck_assert_int_ge(length, 0);
    return keep(string);
}

Text file_contents(const char *path)
{
    int file = open(path, O_RDONLY);
    ck_assert_msg(file >= 0, "%s cannot be opened", path);
    Text text = {keep(grove_read(file)), (size_t)lseek(file, 0, SEEK_END)};
    close(file);
    return text;
}

static HttpRequest life_request(Text body, uint64_t generations, const char *output)
{
    return (HttpRequest){
        .target = printed("/life?generations=%" PRIu64 "&output=%s", generations, output),
        .body = body,
    };
}

const HttpReply *ask_grove(Text body, uint64_t generations, const char *output)
{
    return ask(life_request(body, generations, output));
}

const char *grove_file(Text body, uint64_t generations, const char *format)
{
    HttpRequest request = life_request(body, generations, format);
    request.headers[0] = "Accept: text/plain";
    const HttpReply *reply = ask(request);
    assert_reply_status(reply, 200);
    return reply->body.bytes;
}

static const char *temporary_file(const char *contents)
{
    char *path = keep(strdup(P_tmpdir "/grove-golly-XXXXXX.mc"));
    int file = mkstemps(path, strlen(".mc"));
    ck_assert(file >= 0 && write(file, contents, strlen(contents)) == (ssize_t)strlen(contents));
    close(file);
    return path;
}

static bool bgolly_succeeds(const char *algorithm, const char *path, uint64_t generation,
                            const char *rule, const char *result)
{
    const char *last = printed("%" PRIu64, generation);
    pid_t child = fork();
    if (child == 0) {
        int nowhere = open("/dev/null", O_WRONLY);
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
        execlp("bgolly", "bgolly", "-q", "-q", "-a", algorithm, "-s", GOLLY_HOME "/Rules/", "-M",
               "1024", "-m", last, "-o", result, rule ? "-r" : path, rule, path, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    int status = 0;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

const char *bgolly_run_path(const char *path, uint64_t generation, const char *rule)
{
    const char *result = temporary_file("");
    /* Only RuleLoader knows LifeHistory. */
    bool ran = bgolly_succeeds("HashLife", path, generation, rule, result) ||
               bgolly_succeeds("RuleLoader", path, generation, rule, result);
    const char *macrocell = file_contents(result).bytes;
    unlink(result);
    ck_assert_msg(ran && *macrocell, "bgolly did not run %s", path);
    return macrocell;
}

const char *bgolly_run_text(const char *file, uint64_t generation, const char *rule)
{
    const char *path = temporary_file(file);
    const char *macrocell = bgolly_run_path(path, generation, rule);
    unlink(path);
    return macrocell;
}
