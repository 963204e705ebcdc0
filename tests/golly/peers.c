#include "tests/golly/peers.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static const char rule_folder[] = GOLLY_HOME "/Rules/";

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

void serve_with_rules(void)
{
    serve(WORDS("--rules", rule_folder, "--timeout", "600"));
}

static const char *temporary_file(const char *contents, const char *ending)
{
    char *path = keep(strdup(printed(P_tmpdir "/grove-golly-XXXXXX%s", ending)));
    int file = mkstemps(path, (int)strlen(ending));
    ck_assert(file >= 0 && write(file, contents, strlen(contents)) == (ssize_t)strlen(contents));
    close(file);
    return path;
}

static const char *take_file(const char *path)
{
    const char *contents = file_contents(path).bytes;
    unlink(path);
    return contents;
}

/* The words start with its name. What it prints goes to the file at `report`. */
static bool bgolly_succeeds(const char *const *words, const char *report)
{
    pid_t child = fork();
    if (child == 0) {
        int output = open(report, O_WRONLY);
        dup2(output, STDOUT_FILENO);
        dup2(output, STDERR_FILENO);
        dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
        execvp("bgolly", (char *const *)words);
        _exit(EXIT_FAILURE);
    }
    int status = 0;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

/* Returns the file that it wrote, or NULL if the algorithm does not know the rule. */
static const char *bgolly_write(const char *algorithm, const char *path, uint64_t generation,
                                const char *rule, const char *ending)
{
    const char *result = temporary_file("", ending), *last = printed("%" PRIu64, generation);
    bool ran =
        bgolly_succeeds(WORDS("bgolly", "-q", "-q", "-a", algorithm, "-s", rule_folder, "-M",
                              "1024", "-m", last, "-o", result, rule ? "-r" : path, rule, path),
                        "/dev/null");
    const char *file = take_file(result);
    return ran && *file ? file : NULL;
}

const char *bgolly_run_path(const char *path, uint64_t generation, const char *rule)
{
    static const char *const algorithms[] = {"HashLife", "Generations", "RuleLoader"};
    const char *macrocell = NULL;
    for (size_t i = 0; i < COUNT_OF(algorithms) && !macrocell; i++)
        macrocell = bgolly_write(algorithms[i], path, generation, rule, ".mc");
    ck_assert_msg(macrocell, "bgolly did not run %s", path);
    return macrocell;
}

const char *bgolly_run_text(const char *file, uint64_t generation, const char *rule)
{
    const char *path = temporary_file(file, ".mc");
    const char *macrocell = bgolly_run_path(path, generation, rule);
    unlink(path);
    return macrocell;
}

/* Takes a number such as -1,436 and the space after it. */
static int64_t take_grouped_number(const char **text)
{
    int64_t number = 0, sign = **text == '-' ? -1 : 1;
    for (; **text != ' '; ++*text)
        if (is_digit(**text))
            number = number * 10 + (**text - '0');
    ++*text;
    return sign * number;
}

/* Its RLE has no position, so a second run, by its test script, tells the bounds. */
Fingerprint bgolly_run_flat_path(const char *algorithm, const char *path, uint64_t start,
                                 uint64_t generations)
{
    static const char label[] = "Bounding box ";
    const char *rle = bgolly_write(algorithm, path, start + generations, NULL, ".rle");
    ck_assert_msg(rle, "bgolly did not run %s", path);
    const char *script = temporary_file(printed("step %" PRIu64 "\nedges\n", generations), ".txt");
    const char *report = temporary_file("", ".txt");
    ck_assert(bgolly_succeeds(WORDS("bgolly", "-a", algorithm, "--exec", script, path), report));
    unlink(script);
    const char *bounds = strstr(take_file(report), label);
    ck_assert_ptr_nonnull(bounds);
    bounds += strlen(label);
    Point corner = {take_grouped_number(&bounds), 0};
    corner.y = take_grouped_number(&bounds);
    return fingerprint_of_rle(rle, corner);
}

Fingerprint bgolly_run_flat_text(const char *algorithm, const char *file, uint64_t start,
                                 uint64_t generations)
{
    const char *path = temporary_file(file, ".rle");
    Fingerprint result = bgolly_run_flat_path(algorithm, path, start, generations);
    unlink(path);
    return result;
}

const char *bgolly_run_quicklife(const char *file, uint64_t generation)
{
    const char *path = temporary_file(file, ".rle");
    const char *rle = bgolly_write("QuickLife", path, generation, NULL, ".rle");
    unlink(path);
    ck_assert_msg(rle, "bgolly did not run %s", file);
    return rle;
}
