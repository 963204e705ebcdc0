#include "server/command/arguments.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const Route *route;
    OptionSet options;
    char *const *words; /* Those that are left. */
    Arguments *arguments;
    size_t setting_count;
    Error *error;
} Parser;

/* The extensions by which the file of -o chooses the form of the reply. */
typedef struct {
    const char *extension, *form;
    unsigned routes; /* A bit for each route that writes a file of this form. */
    bool has_json;   /* The form can also stand inside a JSON reply. */
} FileType;

#define BY(route) (1U << ROUTE_##route)

static const FileType file_types[] = {
    {".rle", "rle", BY(LIFE), true},
    {".cells", "plaintext", BY(LIFE), true},
    {".mc", "macrocell", BY(LIFE), true},
    {".png", "png", BY(LIFE) | BY(ORANGES), false},
    {".svg", "svg", BY(LIFE), false},
    {".gif", "gif", BY(FRAMES) | BY(ORANGES), false},
    {".csv", "csv", BY(ORANGES), false},
    {".asc", "asc", BY(ORANGES), false},
    {".tif", "geotiff", BY(ORANGES), false},
    {".tiff", "geotiff", BY(ORANGES), false},
    {".geojson", "geojson", BY(ORANGES) | BY(ROUTES), true},
};

/* Each plainly names a format that no command writes. A reply under such a name would mislead. */
static const char foreign_extensions[] =
    ".lif .life .mcl .rle3 .rule "
    ".apng .avif .bmp .eps .heic .ico .jp2 .jpeg .jpg .jxl .pbm .pgm .pnm .ppm .ps .svgz .tga "
    ".webp .avi .mkv .mov .mp4 .webm "
    ".docx .htm .html .pdf .toml .xml .yaml .yml "
    ".h5 .mat .npy .npz .ods .parquet .tsv .xls .xlsx "
    ".gpkg .gpx .kml .kmz .nc .shp .xyz "
    ".7z .br .bz2 .lz4 .rar .tar .tgz .xz .zip .zst";

FlagName flag_name(const char *option)
{
    FlagName flag;
    snprintf(flag.string, sizeof flag.string, "--%s", option);
    for (char *p = flag.string; (p = strchr(p, '_'));)
        *p = '-';
    return flag;
}

static const Option *find_option(const OptionSet *options, Text flag)
{
    for (size_t i = 0; i < options->count; i++) {
        const Option *option = options->slots[i].option;
        Text name = flag;
        if (text_equals(flag, flag_name(option->name).string) ||
            (text_take_prefix(&name, "--") && text_equals(name, option->name)))
            return option->traits & OPTION_ECHO ? NULL : option;
    }
    return NULL;
}

static bool fail_unknown(const Parser *parser, Text flag)
{
    Text name = flag;
    while (text_take_prefix(&name, "-"))
        continue;
    const char *nearest = option_set_nearest(&parser->options, name);
    return error_set(parser->error, "%s is not a flag of grove %s.%s%s%s See grove %s --help.",
                     text_quote(flag).string, parser->route->command,
                     nearest ? " Did you mean " : "", nearest ? flag_name(nearest).string : "",
                     nearest ? "?" : "", parser->route->command);
}

/* The value follows an equals sign, or is the next word. */
static bool take_value(Parser *parser, Text flag, const char **value)
{
    *value = *text_end(flag) ? text_end(flag) + 1 : *parser->words;
    if (!*value)
        return error_set(parser->error, "%.*s needs a value. See grove %s --help.",
                         (int)flag.length, flag.bytes, parser->route->command);
    parser->words += !*text_end(flag);
    return true;
}

/* Any other word after a switch is the next argument. */
static bool is_value_of_switch(const Option *option, Text word)
{
    bool truth = false;
    for (size_t i = 0; option->value.type == TYPE_SWITCH_OR && option->value.choice.names[i]; i++)
        if (text_equals_any_case(word, option->value.choice.names[i]))
            return true;
    return text_is_boolean(word, &truth);
}

static bool take_option(Parser *parser, Text flag, const Option *option)
{
    GivenOption *given = &parser->arguments->options[parser->arguments->option_count++];
    *given = (GivenOption){option, "true"};
    bool is_switch = option->value.type == TYPE_SWITCH || option->value.type == TYPE_SWITCH_OR;
    bool has_value = *text_end(flag) || !is_switch ||
                     (*parser->words && is_value_of_switch(option, text_of(*parser->words)));
    return !has_value || take_value(parser, flag, &given->value);
}

static bool take_flag(Parser *parser, char *word)
{
    Arguments *arguments = parser->arguments;
    Text flag = {word, strcspn(word, "=")};
    const Option *option = find_option(&parser->options, flag);
    const char *value = NULL;
    if (option)
        return take_option(parser, flag, option);
    if (text_equals(flag, "--help") || text_equals(flag, "-h"))
        return arguments->wants_help = true;
    if (text_equals(flag, "-o") && arguments->output)
        return error_set(parser->error, "-o is given twice. A command writes one file.");
    if (text_equals(flag, "-o"))
        return take_value(parser, flag, &arguments->output);
    if (!config_is_command_flag(flag))
        return fail_unknown(parser, flag);
    arguments->settings[parser->setting_count++] = word;
    if (!*text_end(flag) && *parser->words)
        arguments->settings[parser->setting_count++] = *parser->words;
    return take_value(parser, flag, &value);
}

static bool takes_input(const OptionSet *options)
{
    for (size_t i = 0; i < options->count; i++)
        if (options->slots[i].option->traits & OPTION_INPUT)
            return true;
    return false;
}

static bool option_gives_input(const Arguments *arguments)
{
    for (size_t i = 0; i < arguments->option_count; i++)
        if (arguments->options[i].option->traits & OPTION_INPUT)
            return true;
    return false;
}

static bool take_file(Parser *parser, const char *path)
{
    if (parser->arguments->input)
        return error_set(
            parser->error, "grove %s takes one file, not both %s and %s.", parser->route->command,
            text_quote(text_of(parser->arguments->input)).string, text_quote(text_of(path)).string);
    parser->arguments->input = path;
    return true;
}

static bool take_extension(Text *name, Text extension)
{
    size_t length = extension.length;
    bool found = name->length >= length &&
                 strncasecmp(text_end(*name) - length, extension.bytes, length) == 0;
    name->length -= found ? length : 0;
    return found;
}

/* The value of --output, or NULL. */
static const char *given_form(const Arguments *arguments)
{
    for (size_t i = 0; i < arguments->option_count; i++)
        if (strcmp(arguments->options[i].option->name, "output") == 0)
            return arguments->options[i].value;
    return NULL;
}

static bool is_written_by(const FileType *type, const Route *route)
{
    return type->routes >> (route - routes) & 1;
}

static bool refuse_extension(const Parser *parser, Text extension)
{
    char list[128] = "";
    for (const FileType *type = file_types; type < file_types + COUNT_OF(file_types); type++)
        if (is_written_by(type, parser->route))
            snprintf(list + strlen(list), sizeof list - strlen(list), "%s, ", type->extension);
    return error_set(parser->error, "grove %s writes no %.*s file. It writes %s.json.",
                     parser->route->command, (int)extension.length, extension.bytes, list);
}

static bool choose_file_type(Parser *parser, const FileType *type)
{
    const char *given = given_form(parser->arguments);
    if (!is_written_by(type, parser->route))
        return refuse_extension(parser, text_of(type->extension));
    if (given && strcasecmp(given, type->form) != 0)
        return error_set(parser->error, "A %s file holds %s, but --output is %s. Change one.",
                         type->extension, type->form, text_quote(text_of(given)).string);
    parser->arguments->form = type->form;
    return true;
}

static bool choose_json(Parser *parser)
{
    const char *given = given_form(parser->arguments);
    for (const FileType *type = file_types; type < file_types + COUNT_OF(file_types); type++)
        if (given && strcasecmp(given, type->form) == 0 && !type->has_json)
            return error_set(parser->error,
                             "A .json file cannot hold the %s that --output asks for. Use %s.",
                             type->form, type->extension);
    parser->arguments->wants_json = true;
    return true;
}

bool given_option_names_file(const GivenOption *given)
{
    Text name = text_of(given->value);
    if (given->option->traits & OPTION_FILE)
        return true;
    return given->option->traits & OPTION_LIST &&
           (take_extension(&name, text_of(".json")) || take_extension(&name, text_of(".geojson")));
}

static bool read_extensions(Parser *parser)
{
    Text name = text_of(parser->arguments->output);
    parser->arguments->wants_gzip = take_extension(&name, text_of(".gz"));
    if (take_extension(&name, text_of(".json")) || take_extension(&name, text_of(".jsonl")) ||
        take_extension(&name, text_of(".ndjson")))
        return choose_json(parser);
    for (const FileType *type = file_types; type < file_types + COUNT_OF(file_types); type++)
        if (take_extension(&name, text_of(type->extension)))
            return choose_file_type(parser, type);
    for (Text rest = text_of(foreign_extensions), foreign; text_take_field(&rest, ' ', &foreign);)
        if (take_extension(&name, foreign))
            return refuse_extension(parser, foreign);
    return true;
}

bool arguments_read(const Route *route, char *const *words, Arguments *arguments, Error *error)
{
    size_t count = 0;
    while (words[count])
        count++;
    *arguments = (Arguments){.options = calloc(count + 1, sizeof *arguments->options),
                             .settings = calloc(count + 1, sizeof *arguments->settings)};
    if (!arguments->options || !arguments->settings)
        return error_set(error, "There is no memory for the arguments.");
    Parser parser = {.route = route, .words = words, .arguments = arguments, .error = error};
    option_set_init(&parser.options, route->options);

    for (bool only_files = false; *parser.words;) {
        char *word = *parser.words++;
        bool is_flag = !only_files && word[0] == '-' && word[1];
        if (is_flag && strcmp(word, "--") == 0)
            only_files = true;
        else if (!(is_flag ? take_flag(&parser, word) : take_file(&parser, word)))
            return false;
    }
    if (!arguments->input && takes_input(&parser.options) && !option_gives_input(arguments))
        arguments->input = "-";
    if (arguments->output && strcmp(arguments->output, "-") == 0)
        arguments->output = NULL;
    return !arguments->output || read_extensions(&parser);
}

void arguments_free(Arguments *arguments)
{
    free(arguments->options);
    free(arguments->settings);
}

bool arguments_include_input(const Route *route)
{
    OptionSet options;
    option_set_init(&options, route->options);
    return takes_input(&options);
}
