/* Every file that Debian's golly package installs under Patterns. */
#include "tests/golly/peers.h"

#include <glob.h>
#include <inttypes.h>

enum {
    /* As docs/formats.md states. */
    PATTERN_FILES = 341,
    FILES_THAT_RUN = 323,

    SHARES = 32,
    SMALL = 13,
    LISTED_MAX = 100000,
    GOLLY_RLE_REACH = 1000000000,
};

/* The large generation, by the first part of a path that fits. It is as far as bgolly soon gets. */
static const struct {
    const char *part;
    uint64_t generations;
} horizons[] = {
    {"lightspeed-bubble", 1 << 6},
    {"HPP", 1 << 5},
    {"triple-Snark", 1 << 9},
    {"telegraph", 1 << 8},
    {"hashlife-oddity", 1 << 12},
    {"mosquito5", 1 << 12},
    {"/HashLife/puzzle", 1 << 12},
    {"hexadecimal", 1 << 12},
    {"unlimited-novelty", 1 << 12},
    {"/HashLife/", 1 << 14},
    {"/Life-Like/", 1 << 9},
    {"/Generations/", 1 << 7},
    {"/Larger-than-Life/", 1 << 5},
    {"/Margolus/", 1 << 6},
    {"/Other-Rules/", 1 << 7},
    {"/Self-Rep/", 1 << 8},
    {"/Loops/", 1 << 9},
    {"", 1 << 10},
};

static uint64_t horizon_of(const char *path)
{
    size_t i = 0;
    while (!strstr(path, horizons[i].part))
        i++;
    return horizons[i].generations;
}

/* Folders are listed too, with a slash at the end. */
static glob_t find_collection(void)
{
    glob_t found;
    ck_assert_msg(glob(GOLLY_HOME "/Patterns/{*,*/*,*/*/*,*/*/*/*}", GLOB_BRACE | GLOB_MARK, NULL,
                       &found) == 0,
                  "Golly's collection is missing: install the golly package");
    return found;
}

static bool ends_with(const char *path, const char *end)
{
    return strlen(path) >= strlen(end) && strcmp(path + strlen(path) - strlen(end), end) == 0;
}

static bool is_pattern_file(const char *path)
{
    return !ends_with(path, ".lua") && !ends_with(path, ".zip");
}

static json_int_t integer_of(const json_t *object, const char *member)
{
    return json_integer_value(json_object_get(object, member));
}

/* The file's summary as it stands, or NULL if it is unsupported. */
static const json_t *summary_of(const char *path, Text file)
{
    const HttpReply *reply = ask_grove(file, 0, "summary");
    if (reply->status == 200)
        return reply->json;
    ck_assert_msg(strcmp(http_string(reply, "code"), "unsupported") == 0, "%s: %s", path,
                  reply->body.bytes);
    if (is_pattern_file(path))
        assert_contains(http_string(reply, "detail"), "von Neumann family");
    return NULL;
}

/* As bgolly counts them: with those that are dead but marked. */
static json_int_t count_listed(const json_t *reply)
{
    const json_t *states = json_object_get(reply, "states");
    json_int_t count = states ? 0 : integer_of(reply, "population");
    for (size_t i = 0; i < json_array_size(states); i++)
        count += json_integer_value(json_array_get(states, i));
    return count;
}

static bool is_listable(const json_t *summary)
{
    const json_t *bounds = json_object_get(summary, "bounds");
    return count_listed(summary) <= LISTED_MAX &&
           MAX(integer_of(bounds, "width"), integer_of(bounds, "height")) < GOLLY_RLE_REACH;
}

typedef struct {
    const char *path;
    Text text;
    uint64_t start;
    const char *flat_algorithm; /* If bgolly needs one that has no macrocell. */
} File;

/* Returns bgolly's result. */
static Fingerprint compare_after(File file, uint64_t generations)
{
    Fingerprint golly =
        file.flat_algorithm
            ? bgolly_run_flat_path(file.flat_algorithm, file.path, file.start, generations)
            : fingerprint_of_macrocell(bgolly_run_path(file.path, file.start + generations, NULL));
    assert_same_cells(fingerprint_of_macrocell(grove_file(file.text, generations, "macrocell")),
                      golly, printed("%s after %" PRIu64, file.path, generations));
    return golly;
}

/* Grove takes the first step, and bgolly the rest from the file that Grove wrote. */
static void hand_over(File file, const char *format, Fingerprint expected)
{
    const char *written = grove_file(file.text, 1, format);
    Fingerprint result =
        file.flat_algorithm
            ? bgolly_run_flat_text(file.flat_algorithm, written, file.start + 1, SMALL - 1)
            : fingerprint_of_macrocell(bgolly_run_text(written, file.start + SMALL, NULL));
    assert_same_cells(result, expected, printed("%s through %s", file.path, format));
}

static void compare_file(const char *path)
{
    File file = {path, file_contents(path), .start = 0};
    const json_t *summary = summary_of(path, file.text);
    if (!summary)
        return;
    const char *rule = json_string_value(json_object_get(summary, "rule"));
    file.start = (uint64_t)integer_of(summary, "generation");
    if (rule[0] == 'R' && is_digit(rule[1]))
        file.flat_algorithm = "Larger than Life";
    else if (json_object_get(summary, "background"))
        file.flat_algorithm = "QuickLife";
    Fingerprint soon = compare_after(file, SMALL);
    if (!file.flat_algorithm)
        hand_over(file, "macrocell", soon);
    if (is_listable(summary)) {
        hand_over(file, "rle", soon);
        json_t *reply = json_loads(ask_grove(file.text, SMALL, "cells")->body.bytes, 0, NULL);
        assert_same_cells(fingerprint_of_cells(json_object_get(reply, "cells")), soon, path);
        ck_assert(count_listed(reply) == soon.population);
        json_decref(reply);
    }
    compare_after(file, horizon_of(path));
}

HTTP_TEST_EACH(grove_and_bgolly_agree, SHARES)
{
    serve_with_rules();
    glob_t found = find_collection();
    for (size_t i = (size_t)_i; i < found.gl_pathc; i += SHARES)
        if (!ends_with(found.gl_pathv[i], "/"))
            compare_file(found.gl_pathv[i]);
    globfree(&found);
}

HTTP_TEST(as_many_files_run_as_the_docs_say)
{
    serve_with_rules();
    glob_t found = find_collection();
    int patterns = 0, running = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        if (ends_with(path, "/"))
            continue;
        bool runs = summary_of(path, file_contents(path)) != NULL;
        bool is_pattern = is_pattern_file(path);
        ck_assert_msg(is_pattern || !runs, "%s was taken for a pattern", path);
        patterns += is_pattern;
        running += runs;
    }
    globfree(&found);
    ck_assert_int_eq(patterns, PATTERN_FILES);
    ck_assert_int_eq(running, FILES_THAT_RUN);
    assert_contains(file_contents("docs/formats.md").bytes,
                    printed("%d of the %d", FILES_THAT_RUN, PATTERN_FILES));
}

HTTP_TEST(rule_tables_scripts_and_images_are_refused)
{
    glob_t found;
    ck_assert_int_eq(glob(GOLLY_HOME "/{Rules/*.rule,Scripts/*/*.{lua,py},Help/images/*.png}",
                          GLOB_BRACE, NULL, &found),
                     0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const HttpReply *reply = ask_grove(file_contents(found.gl_pathv[i]), 0, "summary");
        ck_assert_msg(reply->status == 400 || reply->status == 422, "%s: %s", found.gl_pathv[i],
                      reply->body.bytes);
    }
    globfree(&found);
}
