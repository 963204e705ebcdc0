/* Only digests are kept. They have one length, so a comparison can take constant time. */
#include "server/runtime/tokens.h"

#include <ctype.h>
#include <errno.h>
#include <nettle/memops.h>
#include <nettle/sha2.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* Each request is compared with every token. */
enum { TOKENS_MAX = 1024, FILE_MAX = 1 << 20 };

typedef struct {
    uint8_t bytes[SHA256_DIGEST_SIZE];
} TokenDigest;

typedef struct {
    TokenDigest digests[TOKENS_MAX + 1]; /* The file's, and GROVE_TOKEN. */
    size_t count;
} TokenSet;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static TokenSet in_force;

static TokenDigest digest_of(Text token)
{
    struct sha256_ctx hash;
    TokenDigest digest;
    sha256_init(&hash);
    sha256_update(&hash, token.length, (const uint8_t *)token.bytes);
    sha256_digest(&hash, sizeof digest.bytes, digest.bytes);
    return digest;
}

static bool is_one_word(Text line)
{
    for (size_t i = 0; i < line.length; i++)
        if (!isgraph((unsigned char)line.bytes[i]))
            return false;
    return true;
}

/* A remark such as "# staging" must never become a token that anyone could guess. */
static bool add_lines(TokenSet *set, Text text, Error *error)
{
    text_take_prefix(&text, "\xEF\xBB\xBF");
    Text line;
    for (size_t number = 1; text_take_line(&text, &line); number++) {
        line = text_trim(line);
        if (!line.length || line.bytes[0] == '#')
            continue;
        if (!is_one_word(line))
            return error_set(error,
                             "Line %zu of GROVE_TOKEN_FILE is not one word of ASCII. Write one "
                             "token a line, and start a remark's line with #.",
                             number);
        if (set->count == TOKENS_MAX)
            return error_set(error, "GROVE_TOKEN_FILE holds more than %d tokens.", TOKENS_MAX);
        set->digests[set->count++] = digest_of(line);
    }
    return set->count || error_set(error, "GROVE_TOKEN_FILE holds no token. Write one a line.");
}

static bool add_file(TokenSet *set, const char *path, Error *error)
{
    char *bytes = malloc(FILE_MAX + 1);
    FILE *file = bytes ? fopen(path, "re") : NULL;
    size_t length = file ? fread(bytes, 1, FILE_MAX + 1, file) : 0;
    bool added = false;
    if (!file || ferror(file))
        error_set(error, "Cannot read GROVE_TOKEN_FILE: %s.", strerror(errno));
    else if (length > FILE_MAX)
        error_set(error, "GROVE_TOKEN_FILE is larger than %s.", spell_size(FILE_MAX).string);
    else
        added = add_lines(set, (Text){bytes, length}, error);
    if (file)
        fclose(file);
    free(bytes);
    return added;
}

bool tokens_load(const Config *config, Error *error)
{
    static TokenSet loaded; /* Too large for a stack. Only the main thread loads. */
    loaded.count = 0;
    if (config->token_file && !add_file(&loaded, config->token_file, error))
        return false;
    if (config->token.length)
        loaded.digests[loaded.count++] = digest_of(config->token);
    pthread_mutex_lock(&lock);
    in_force = loaded;
    pthread_mutex_unlock(&lock);
    return true;
}

bool tokens_include(Text token)
{
    if (!token.length)
        return false;
    TokenDigest given = digest_of(token);
    int found = 0;
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < in_force.count; i++)
        found |= memeql_sec(&given, &in_force.digests[i], sizeof given);
    pthread_mutex_unlock(&lock);
    return found;
}
