#include "server/api/options.h"

#include "core/base/geometry.h"
#include "core/format/foreign_file.h"
#include "core/format/utf16.h"

#include <string.h>

const char *const topology_names[] = {
    [TOPOLOGY_BOUNDED] = "bounded",
    [TOPOLOGY_TORUS] = "torus",
    [TOPOLOGY_INFINITE] = "infinite",
    [TOPOLOGY_KLEIN] = "klein",
    [TOPOLOGY_CROSS_SURFACE] = "cross-surface",
    [TOPOLOGY_SPHERE] = "sphere",
    NULL,
};

Status value_rect(Value *value, Rect *rect)
{
    static const Record record = {.fields = {{"x", -COORDINATE_MAX, COORDINATE_MAX},
                                             {"y", -COORDINATE_MAX, COORDINATE_MAX},
                                             {"width", 1, INT64_MAX},
                                             {"height", 1, INT64_MAX}},
                                  .separator = ','};
    int64_t fields[4];
    TRY(value_record(value, &record, fields));
    *rect = (Rect){fields[0], fields[1], fields[2], fields[3]};
    if (!coordinate_fits((Wide)rect->x + rect->width - 1) ||
        !coordinate_fits((Wide)rect->y + rect->height - 1))
        return value_fail(value, "reaches past 2^62 - 1, the last coordinate.");
    return STATUS_OK;
}

void option_set_init(OptionSet *set, const OptionTable tables[])
{
    name_set_init(&set->names);
    set->body.option = NULL;
    for (const OptionTable *table = tables; table->options; table++) {
        for (const Option *option = table->options; option->read; option++) {
            if (option->traits & OPTION_BODY) {
                set->body.option = option;
                set->body.offset = table->offset;
                continue;
            }
            size_t index = name_set_add(&set->names, option->name, option->synonyms,
                                        !(option->traits & OPTION_ECHO));
            set->rows[index].option = option;
            set->rows[index].offset = table->offset;
        }
    }
}

typedef struct {
    OptionSet set;
    char *target;
    const char *file_form; /* As in Request, until `output` has been read. */
} OptionReading;

/* Looks at `output` without taking it. */
static Status check_against_file_form(const Value *value, const char *file_form)
{
    Value copy = *value;
    Scanner scanner;
    if (value->source == FROM_JSON) {
        scanner = *value->scanner;
        copy.scanner = &scanner;
    }
    Word form = {0};
    TRY(value_word(&copy, &form));
    if (text_equals_any_case(word_text(&form), file_form))
        return STATUS_OK;
    return value_fail(value, "is %s, but the extension of -o asks for %s. Change one.",
                      text_quote(word_text(&form)).string, file_form);
}

static Status read_option(Value *value, size_t index, void *context)
{
    OptionReading *reading = context;
    const OptionSet *set = &reading->set;
    if (reading->file_form && strcmp(set->rows[index].option->name, "output") == 0) {
        TRY(check_against_file_form(value, reading->file_form));
        reading->file_form = NULL;
    }
    return set->rows[index].option->read(value, reading->target + set->rows[index].offset);
}

static Status read_query(Job *job, const Request *request, OptionReading *reading)
{
    OptionSet *set = &reading->set;
    Value query = {.job = job, .source = FROM_QUERY};
    for (size_t i = 0; i < request->query_count; i++) {
        size_t index = 0;
        TRY(name_set_find(&set->names, &query, request->query[i].name, &index));
        const Option *option = set->rows[index].option;
        Value parameter = value_member(&query, option->name);
        parameter.text = request->query[i].value;
        TRY(name_set_mark(&set->names, &parameter, index, option->traits & OPTION_LIST));
        TRY(read_option(&parameter, index, reading));
    }
    return STATUS_OK;
}

Status options_read_object(Value *value, const OptionTable tables[], void *target)
{
    if (value->source != FROM_JSON || scanner_peek(value->scanner) != '{')
        return value_fail_expecting(value, "an object");
    OptionReading reading;
    reading.target = target;
    reading.file_form = NULL;
    option_set_init(&reading.set, tables);
    return value_each_member(value, &reading.set.names, read_option, &reading);
}

/* Braces may also open a Java array or a Python dict. */
static bool opens_like_json_object(Scanner scanner)
{
    if (scanner_peek(&scanner) != '{')
        return false;
    scanner_enter(&scanner);
    return scanner_peek(&scanner) == '"' || scanner_peek(&scanner) == '}';
}

static Status read_object(Scanner *scanner, OptionReading *reading)
{
    Value object = {.job = scanner->job, .source = FROM_JSON, .scanner = scanner};
    TRY(value_each_member(&object, &reading->set.names, read_option, reading));
    return scanner_finish(scanner);
}

/* JSON whose very first member is no option may be another tool's file. */
static Status read_json_body(Scanner *scanner, OptionReading *reading)
{
    const NameSet *names = &reading->set.names;
    Scanner opening = *scanner;
    Status status = scanner_put_syntax_first(scanner, read_object(scanner, reading));
    if (status != STATUS_INVALID)
        return status;
    Text token;
    Word name;
    scanner_peek(&opening);
    scanner_enter(&opening);
    TRY(scanner_name(&opening, &token));
    bool is_option =
        word_from_token(token, &name) && name_set_index(names, word_text(&name)) < names->count;
    return is_option ? status : foreign_file_explain(scanner->job, scanner->document, status);
}

static Status read_body(Job *job, const Request *request, OptionReading *reading,
                        Buffer *transcoded)
{
    Text text = request->body;
    if (utf16_detect(text)) {
        TRY(utf16_decode(job, text, transcoded));
        text = buffer_text(transcoded);
    }
    text = text_without_bom(text);
    Scanner scanner = scanner_open(job, text);
    if (scanner_at_end(&scanner))
        return STATUS_OK;
    if (opens_like_json_object(scanner))
        return read_json_body(&scanner, reading);
    if (!reading->set.body.option)
        return job_fail(
            job, STATUS_INVALID,
            "The input must be a JSON object of options: no pattern or grid is read here.");
    Value body = {job, FROM_BODY, .text = text, .sent_as_form = request->sent_as_form};
    return reading->set.body.option->read(&body, reading->target + reading->set.body.offset);
}

Status options_read(Job *job, const Request *request, const OptionTable tables[], void *target,
                    Buffer *transcoded)
{
    OptionReading reading;
    reading.target = target;
    reading.file_form = request->file_form;
    option_set_init(&reading.set, tables);
    TRY(read_query(job, request, &reading));
    TRY(read_body(job, request, &reading, transcoded));
    if (!reading.file_form)
        return STATUS_OK;
    QueryParameter implied = {text_of("output"), text_of(reading.file_form)};
    return read_query(job, &(Request){.query = &implied, .query_count = 1}, &reading);
}

Status options_fail_missing(Job *job, const Request *request, const char *names)
{
    Scanner scanner = scanner_open(job, text_without_bom(request->body));
    if (!scanner_at_end(&scanner))
        return job_fail(job, STATUS_INVALID, "The request needs %s.", names);
    job_fail(job, STATUS_MALFORMED, "The input is empty: it needs %s, or a file.", names);
    return job_because(job, CAUSE_NO_INPUT);
}

Status options_refuse(Job *job, const char *name, const char *detail)
{
    job_fail(job, STATUS_INVALID, "%s", detail);
    return job_point_at(job, "/%s", name);
}
