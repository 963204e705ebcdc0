/*
 * Runs the `console` blocks of the docs in a shell, against the real binary. A command opens with
 * "$ " and goes on past a backslash. Its output must be as shown, except for white space, and for
 * "..." which stands for anything.
 */
#include "tests/http/harness/fixture.h"

#include <ftw.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { PAGES_MAX = 32 };

static char *without_spaces(Text text)
{
    char *squeezed = keep(calloc(text.length + 1, 1)), *end = squeezed;
    for (size_t i = 0; i < text.length; i++)
        if (!is_space(text.bytes[i]))
            *end++ = text.bytes[i];
    return squeezed;
}

static bool matches(const char *shown, const char *actual)
{
    while (strncmp(shown, "...", 3) != 0) {
        if (*shown != *actual++)
            return false;
        if (!*shown++)
            return true;
    }
    do {
        if (matches(shown + 3, actual))
            return true;
    } while (*actual++);
    return false;
}

static void run_example(Text command, Text shown)
{
    /* These wrappers send every call to the test's own service and binary. */
    char *script = NULL;
    ck_assert_int_gt(asprintf(&script,
                              "curl() { command curl -q -sS --noproxy '*' --connect-to "
                              "::127.0.0.1:%u \"$@\"; }\ngrove() { \"$GROVE\" \"$@\"; }\n%.*s",
                              service()->port, (int)command.length, command.bytes),
                     0);
    const char *output = run_shell(keep(script));
    ck_assert_msg(matches(without_spaces(shown), without_spaces(text_of(output))),
                  "%.*s printed: %.900s", (int)command.length, command.bytes, output);
}

/* Takes one command and its output from the front of a block. */
static void run_next_example(Text *block)
{
    Text line;
    ck_assert_msg(text_take_prefix(block, "$ "), "no command opens: %.80s", block->bytes);
    const char *start = block->bytes;
    while (text_take_line(block, &line) && line.length && text_end(line)[-1] == '\\')
        continue;
    const char *middle = block->bytes;
    while (!text_starts_with(*block, "$ ") && text_take_line(block, &line))
        continue;
    run_example(text_between(start, middle), text_between(middle, block->bytes));
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

/* The README, and then the pages of docs/. NULL after the last. */
static const char *page_path(size_t index)
{
    glob_t pages;
    ck_assert(glob("README.md", 0, NULL, &pages) == 0 &&
              glob("docs/*.md", GLOB_APPEND, NULL, &pages) == 0 &&
              glob("docs/internals/*.md", GLOB_APPEND, NULL, &pages) == 0);
    ck_assert_uint_le(pages.gl_pathc, PAGES_MAX);
    const char *path = index < pages.gl_pathc ? keep(strdup(pages.gl_pathv[index])) : NULL;
    globfree(&pages);
    return path;
}

static const char *read_path(const char *path)
{
    FILE *file = fopen(path, "r");
    ck_assert_msg(file, "%s cannot be read", path);
    const char *text = read_all(file);
    fclose(file);
    return text;
}

static const char *read_page(size_t index)
{
    const char *path = page_path(index);
    return path ? read_path(path) : NULL;
}

HTTP_TEST_EACH(the_examples_print_what_they_show, PAGES_MAX)
{
    static const char fence[] = "```console\n";
    const char *page = read_page((size_t)_i);
    if (_i > 0 && (!page || !strstr(page, fence)))
        return;

    const char *binary = keep(realpath(getenv("GROVE"), NULL));
    ck_assert(page && binary && setenv("GROVE", binary, 1) == 0);
    char home[4096], scratch[] = "/tmp/grove-docs-XXXXXX";
    service();
    ck_assert(getcwd(home, sizeof home) && mkdtemp(scratch) && chdir(scratch) == 0);
    size_t count = 0;
    for (const char *start = page; (start = strstr(start, fence));) {
        start += strlen(fence);
        for (Text block = text_between(start, strstr(start, "```")); block.length; count++)
            run_next_example(&block);
    }
    ck_assert(chdir(home) == 0 && nftw(scratch, remove_entry, 4, FTW_DEPTH | FTW_PHYS) == 0);
    ck_assert_uint_gt(count, 0);
}

static void assert_paths_exist(const char *page)
{
    static const char *const roots[] = {"`core/", "`server/", "`tests/", "`docker/"};
    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        for (const char *start = page; (start = strstr(start, roots[i])); start++) {
            char *path = keep(strndup(start + 1, strcspn(start + 1, "` *")));
            ck_assert_msg(access(path, F_OK) == 0, "the docs name %s, which does not exist", path);
        }
    }
}

HTTP_TEST(the_files_that_the_docs_name_exist)
{
    const char *page = NULL;
    for (size_t index = 0; (page = read_page(index)); index++)
        assert_paths_exist(page);
}

/* As on GitHub: in lower case, with hyphens for spaces and without other punctuation. */
static const char *anchor_of(Text heading)
{
    char *anchor = keep(calloc(heading.length + 1, 1)), *end = anchor;
    for (size_t i = 0; i < heading.length; i++) {
        char c = heading.bytes[i];
        if (c == ' ')
            *end++ = '-';
        else if (is_letter(c) || is_digit(c) || is_one_of(c, "-_"))
            *end++ = to_lower(c);
    }
    return anchor;
}

static bool has_anchor(const char *page, Text anchor)
{
    for (Text rest = text_of(page), line; text_take_line(&rest, &line);) {
        if (!text_starts_with(line, "#"))
            continue;
        while (text_take_prefix(&line, "#"))
            continue;
        if (text_equals(anchor, anchor_of(text_trim(line))))
            return true;
    }
    return false;
}

static void assert_link_resolves(const char *from, const char *link)
{
    const char *slash = strrchr(from, '/');
    int folder = slash ? (int)(slash + 1 - from) : 0, name = (int)strcspn(link, "#");
    char path[4096];
    snprintf(path, sizeof path, "%.*s%.*s", folder, from, name, link);
    const char *target = name ? path : from;
    ck_assert_msg(access(target, F_OK) == 0, "%s links to %s, which does not exist", from, link);
    if (link[name])
        ck_assert_msg(has_anchor(read_path(target), text_of(link + name + 1)),
                      "%s links to %s, which is no heading", from, link);
}

HTTP_TEST(the_links_of_the_docs_resolve)
{
    size_t count = 0;
    const char *path = NULL;
    for (size_t index = 0; (path = page_path(index)); index++) {
        for (const char *start = read_path(path); (start = strstr(start, "](")); count++) {
            start += strlen("](");
            const char *link = keep(strndup(start, strcspn(start, ")")));
            if (!strstr(link, "://"))
                assert_link_resolves(path, link);
        }
    }
    ck_assert_uint_gt(count, 0);
}
