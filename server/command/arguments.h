/* A command's arguments, sorted by what they are for. The option tables read their values. */
#pragma once

#include "server/base/config.h"
#include "server/runtime/routes.h"

typedef struct {
    const Option *option;
    const char *value;
} GivenOption;

/* Whether the file's text stands for the value. No list that is spelt out ends as JSON's files do.
 */
bool given_option_names_file(const GivenOption *given);

typedef struct {
    GivenOption *options;
    size_t option_count;
    char **settings;    /* Such as --timeout, with their values, for config.h. Ends in NULL. */
    const char *input;  /* A path, "-" for standard input, or NULL if there is no body. */
    const char *output; /* A path, or NULL for standard output. */
    /* What the extensions of `output` ask for. */
    const char *form; /* A value of the option `output`, or NULL. */
    bool wants_json, wants_gzip;
    bool wants_help;
} Arguments;

/* On failure, error->detail says what is wrong. Call arguments_free() either way. */
bool arguments_read(const Route *route, char *const *words, Arguments *arguments, Error *error);
void arguments_free(Arguments *arguments);

/* Whether the command takes a FILE. */
bool arguments_include_input(const Route *route);

/* "--rule-file" for the option `rule_file`. */
typedef struct {
    char string[48];
} FlagName;
FlagName flag_name(const char *option);
