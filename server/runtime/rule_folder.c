#include "server/runtime/rule_folder.h"

#include "core/base/fnv.h"
#include "core/format/rule/rule_file.h"
#include "server/base/clock.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <strings.h>

enum { CHUNK = 64 << 10 };

static RuleLibrary library;
static uint64_t digest = FNV_START;

/* The tables belong to no request, so they stand outside the requests' budget. */
static void *resize(void *context, void *block, size_t old_size, size_t new_size)
{
    (void)context;
    void *moved = NULL;
    if (new_size && posix_memalign(&moved, JOB_ALIGNMENT, new_size) != 0)
        return NULL;
    if (moved && block)
        memcpy(moved, block, MIN(old_size, new_size));
    free(block);
    return moved;
}

static bool is_late(void *deadline)
{
    return clock_now() > *(const uint64_t *)deadline;
}

/* Stops past the limit, which the rule's reader then states. */
static Status read_all(Job *job, FILE *file, Buffer *text)
{
    while (!feof(file) && text->length <= RULE_FILE_BYTES_MAX) {
        TRY(buffer_reserve(job, text, CHUNK));
        text->length += fread(buffer_end(text), 1, CHUNK, file);
        if (ferror(file))
            return job_fail(job, STATUS_INVALID, "%s.", strerror(errno));
    }
    return STATUS_OK;
}

/* Golly keeps files of only colours and icons beside its rules. */
static bool is_only_decoration(Text text)
{
    return text_starts_with(text_without_bom(text), "@RULE") &&
           !memmem(text.bytes, text.length, "@TABLE", strlen("@TABLE")) &&
           !memmem(text.bytes, text.length, "@TREE", strlen("@TREE"));
}

static Status load_file(Job *job, const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return job_fail(job, STATUS_INVALID, "%s.", strerror(errno));
    Buffer bytes = {0};
    Status status = read_all(job, file, &bytes);
    fclose(file);
    Text text = buffer_text(&bytes);
    digest = fnv_add(fnv_add(digest, text), (Text){"", 1}); /* A NUL marks where each file ends. */
    if (status == STATUS_OK && !is_only_decoration(text))
        status = rule_library_add(job, &library, text);
    buffer_free(job, &bytes);
    return status;
}

static int is_rule_file(const struct dirent *entry)
{
    const char *dot = strrchr(entry->d_name, '.');
    return entry->d_name[0] != '.' && dot && strcasecmp(dot, ".rule") == 0;
}

bool rule_folder_load(const Config *config, Error *error)
{
    if (!config->rules)
        return true;
    struct dirent **entries = NULL;
    int count = scandir(config->rules, &entries, is_rule_file, alphasort);
    if (count < 0)
        return error_set(error, "The folder of --rules, %s, cannot be read: %s.",
                         text_quote(text_of(config->rules)).string, strerror(errno));
    static const JobHost host = {.resize = resize, .should_stop = is_late};
    Job job;
    uint64_t deadline = 0;
    job_init(&job, &host, &deadline, config->max_memory);
    bool loaded = true;
    for (int i = 0; i < count; i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", config->rules, entries[i]->d_name);
        deadline = clock_now() + config->timeout;
        if (loaded && load_file(&job, path) != STATUS_OK)
            loaded = error_set(error, "%s of --rules: %s%s",
                               text_quote(text_of(entries[i]->d_name)).string, job.error.detail,
                               job.error.status == STATUS_STOPPED ? " Raise --timeout." : "");
        free(entries[i]);
    }
    free(entries);
    if (!loaded)
        rule_library_free(&job, &library);
    return loaded;
}

const RuleLibrary *rule_folder_library(void)
{
    return &library;
}

uint64_t rule_folder_digest(void)
{
    return digest;
}
