/*
 * Runs the `console` blocks of the docs in a shell, against the real binary. A command opens with
 * "$ " and goes on past a backslash. Its output must be as shown, except for white space, and for
 * "..." which stands for anything.
 */
#include "tests/http/harness/fixture.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char *const pages[] = {"README.md", "docs/api.md", "docs/analysis.md",
                                    "docs/formats.md", "docs/grids.md"};

static char *read_all(FILE *file)
{
    char *text = NULL;
    size_t capacity = 0;
    if (getdelim(&text, &capacity, '\0', file) < 0) {
        free(text);
        return keep(strdup(""));
    }
    return keep(text);
}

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
    /* The wrapper sends every call to the test's own service, whatever address the page gives. */
    char *script = NULL;
    ck_assert_int_gt(asprintf(&script,
                              "curl() { command curl -q -sS --noproxy '*' --connect-to "
                              "::127.0.0.1:%u \"$@\"; }\n%.*s",
                              service()->port, (int)command.length, command.bytes),
                     0);
    FILE *shell = popen(keep(script), "r"); /* NOLINT(cert-env33-c): the shell is the point. */
    ck_assert_ptr_nonnull(shell);
    const char *output = read_all(shell);
    ck_assert_msg(pclose(shell) == 0 &&
                      matches(without_spaces(shown), without_spaces(text_of(output))),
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

HTTP_TEST_EACH(the_examples_print_what_they_show, COUNT_OF(pages))
{
    static const char fence[] = "```console\n";
    FILE *file = fopen(pages[_i], "r");
    ck_assert_msg(file, "cannot open %s", pages[_i]);
    const char *page = read_all(file);
    fclose(file);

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
