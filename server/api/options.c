#include "server/api/options.h"

#include "core/format/foreign_file.h"
#include "core/format/utf16.h"
#include "server/api/hint.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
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

/* One value, by its type */

static Status read_multiple(Value *value, const OptionValue *takes, int64_t *integer)
{
    Text token;
    Wide whole = 0;
    TRY(value_token(value, &token));
    if (!value_is_whole(value, token, &whole) || whole < takes->whole.least ||
        whole > takes->whole.most || (int64_t)whole % takes->whole.step)
        return value_fail(value, "must be %s, not %s.", takes->whole.expected,
                          text_quote(token).string);
    *integer = (int64_t)whole;
    return STATUS_OK;
}

static Status read_whole(Value *value, const OptionValue *takes, void *member)
{
    int64_t integer = 0;
    TRY(takes->whole.step ? read_multiple(value, takes, &integer)
                          : value_integer(value, takes->whole.least, takes->whole.most, &integer));
    if (takes->whole.size == sizeof(int32_t))
        *(int32_t *)member = (int32_t)integer;
    else
        *(int64_t *)member = integer;
    return STATUS_OK;
}

typedef struct {
    const char *const *names;
    bool *chosen;
} Choices;

static Status read_one_of_choices(Value *item, void *context)
{
    const Choices *choices = context;
    unsigned choice = 0;
    TRY(value_choice(item, choices->names, 0, &choice));
    choices->chosen[choice] = true;
    return STATUS_OK;
}

Status option_read(const Option *option, Value *value, void *target)
{
    const OptionValue *takes = &option->value;
    void *member = (char *)target + takes->offset;
    if (option->given)
        ((bool *)target)[option->given - 1] = true;
    switch (takes->type) {
    case TYPE_WHOLE:
        return read_whole(value, takes, member);
    case TYPE_REAL:
        return value_real(value, takes->real.least, takes->real.most, member);
    case TYPE_SWITCH:
        return value_boolean(value, member);
    case TYPE_SWITCH_OR:
        return value_boolean_or_choice(value, takes->choice.names, member);
    case TYPE_CHOICE:
        return value_choice(value, takes->choice.names, takes->choice.unlisted, member);
    case TYPE_CHOICES:
        return value_each_item(value, read_one_of_choices, &(Choices){takes->choice.names, member});
    case TYPE_RECORD:
        return value_record(value, takes->record, member);
    case TYPE_RECT:
        return value_rect(value, member);
    case TYPE_WORD:
        return value_word(value, member);
    case TYPE_TEXT:
        return value_text(value, &((GivenText *)member)->storage, &((GivenText *)member)->text);
    default:
        return takes->read(value, member);
    }
}

/* Finding an option by its name */

static void add_options(OptionSet *set, const Option options[], size_t offset)
{
    for (const Option *option = options; option->value.type; option++) {
        OptionSlot slot = {option, offset, false};
        if (option->traits & OPTION_BODY)
            set->body = slot;
        else if (set->count < OPTIONS_MAX)
            set->slots[set->count++] = slot;
        else
            abort(); /* The tables are static, so every test of the route would end here. */
    }
}

/* The slots are left uninitialised, because a set is made for each place in a list of many. */
static void start_set(OptionSet *set, const Option options[], size_t offset)
{
    set->count = 0;
    set->body.option = NULL;
    add_options(set, options, offset);
}

void option_set_init(OptionSet *set, const RouteOptions route[])
{
    start_set(set, route->table->options, route->offset);
    while ((++route)->table)
        add_options(set, route->table->options, route->offset);
}

/* Returns set->count for an unknown name. */
static size_t index_of(const OptionSet *set, Text name)
{
    size_t index = 0;
    while (index < set->count && !text_equals(name, set->slots[index].option->name))
        index++;
    return index;
}

const Option *option_set_find(const OptionSet *set, Text name)
{
    size_t index = index_of(set, name);
    return index < set->count ? set->slots[index].option : NULL;
}

static void list_names(const OptionSet *set, const char *names[OPTIONS_MAX + 1])
{
    for (size_t i = 0; i < set->count; i++)
        if (!(set->slots[i].option->traits & OPTION_ECHO))
            *names++ = set->slots[i].option->name;
    *names = NULL;
}

const char *option_set_nearest(const OptionSet *set, Text name)
{
    for (size_t i = 0; i < set->count; i++)
        if (hint_is_synonym(name, set->slots[i].option->synonyms))
            return set->slots[i].option->name;
    const char *names[OPTIONS_MAX + 1];
    list_names(set, names);
    return hint_nearest(name, names);
}

/* Appends a name that the user wrote to the JSON Pointer, unless it is too long or not plain text.
 */
static void point_at_name(Error *error, Text name)
{
    char pointer[sizeof error->pointer];
    size_t used = (size_t)snprintf(pointer, sizeof pointer, "%s/", error->pointer);
    while (name.length) {
        size_t length = text_character_length(name);
        if (length == 0 || (uint8_t)name.bytes[0] < ' ' || used + sizeof "four" > sizeof pointer)
            return;
        Text piece = {name.bytes, length};
        if (name.bytes[0] == '~' || name.bytes[0] == '/')
            piece = text_of(name.bytes[0] == '~' ? "~0" : "~1");
        memcpy(pointer + used, piece.bytes, piece.length);
        used += piece.length;
        name = text_between(name.bytes + length, text_end(name));
    }
    pointer[used] = '\0';
    memcpy(error->pointer, pointer, used + 1);
}

static Status fail_unknown(const OptionSet *set, const Value *parent, Text name)
{
    const char *names[OPTIONS_MAX + 1];
    list_names(set, names);
    value_fail(parent, "has an unknown %s, %s.%s It takes %s.",
               parent->source == FROM_QUERY ? "parameter" : "member", text_quote(name).string,
               hint_suggest(option_set_nearest(set, name)).string, hint_list(names).string);
    point_at_name(&parent->job->error, name);
    return STATUS_INVALID;
}

/* Named values: the parameters of a query, and the members of an object */

typedef struct {
    OptionSet set;
    char *target;
    const char *file_form; /* As in Request. It becomes NULL once `output` has been read. */
} OptionReader;

static void start_reader(OptionReader *reader, const Option options[], void *target)
{
    start_set(&reader->set, options, 0);
    reader->target = target;
    reader->file_form = NULL;
}

/* Reads a copy of `output`, so that the value itself is still there for its row. */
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

/* In a query, `parent` holds the parameter's text. */
static Status read_named(OptionReader *reader, const Value *parent, Text name)
{
    size_t index = index_of(&reader->set, name);
    if (index == reader->set.count)
        return fail_unknown(&reader->set, parent, name);
    OptionSlot *slot = &reader->set.slots[index];
    const Option *option = slot->option;
    Value value = value_member(parent, option->name);
    if (slot->is_given && !(value.source == FROM_QUERY && (option->traits & OPTION_LIST)))
        return value_fail(&value, "is given twice. Give it once.");
    slot->is_given = true;
    if (value.source == FROM_QUERY && (option->traits & OPTION_LIST)) /* It may be a whole file. */
        value.text = text_without_bom(value.text);
    if (reader->file_form && strcmp(option->name, "output") == 0) {
        TRY(check_against_file_form(&value, reader->file_form));
        reader->file_form = NULL;
    }
    return option_read(option, &value, reader->target + slot->offset);
}

static Status read_parameter(Job *job, OptionReader *reader, QueryParameter parameter)
{
    Value query = {.job = job, .source = FROM_QUERY, .text = parameter.value};
    return read_named(reader, &query, parameter.name);
}

static Status read_members(Value *value, OptionReader *reader)
{
    Container object = scanner_enter(value->scanner);
    for (;;) {
        bool more = false;
        TRY(scanner_next(value->scanner, &object, &more));
        if (!more)
            return STATUS_OK;
        Text token;
        Word name;
        TRY(scanner_name(value->scanner, &token));
        TRY(read_named(reader, value, word_from_token(token, &name) ? word_text(&name) : token));
        TRY(job_poll(value->job, 500));
    }
}

Status options_read_object(Value *value, const Option options[], void *target)
{
    if (value->source != FROM_JSON || scanner_peek(value->scanner) != '{')
        return value_fail_expecting(value, "an object");
    OptionReader reader;
    start_reader(&reader, options, target);
    return read_members(value, &reader);
}

/* Records */

/* Names the required fields, as in "x,y". */
static Hint join_fields(const Record *record, const char *opening, const char *joint,
                        const char *closing)
{
    Hint text = {""};
    for (size_t i = 0, used = 0; i < record->required; i++)
        used += (size_t)snprintf(text.string + used, sizeof text.string - used, "%s%s%s",
                                 i ? joint : opening, record->fields[i].name,
                                 i + 1 == record->required ? closing : "");
    return text;
}

static Hint describe_object(const Record *record)
{
    return join_fields(record, "an object {", ", ", "}");
}

static Status fail_length(const Value *array, const Record *record)
{
    return value_fail(array, "must be %s, or %s.", join_fields(record, "[", ",", "]").string,
                      describe_object(record).string);
}

typedef struct {
    const Record *record;
    void *target;
    size_t items; /* How many items of an array have been read. */
} RecordReader;

static Status read_record_item(Value *item, void *context)
{
    RecordReader *reader = context;
    const Option *field = &reader->record->fields[reader->items++];
    return field->name ? option_read(field, item, reader->target)
                       : fail_length(item->parent, reader->record);
}

static Status read_record_object(Value *value, const Record *record, void *target)
{
    OptionReader reader;
    start_reader(&reader, record->fields, target);
    TRY(read_members(value, &reader));
    for (size_t i = 0; i < reader.set.count; i++)
        if (i < record->required && !reader.set.slots[i].is_given)
            return value_fail(value, "lacks `%s`. It must be %s.", record->fields[i].name,
                              describe_object(record).string);
    return STATUS_OK;
}

static Status read_record_json(Value *value, void *context)
{
    RecordReader *reader = context;
    const Record *record = reader->record;
    char opening = scanner_peek(value->scanner);
    if (opening == '{')
        return read_record_object(value, record, reader->target);
    if (opening != '[')
        return value_fail_expecting(value, describe_object(record).string);
    TRY(value_each_item(value, read_record_item, reader));
    return reader->items < record->required ? fail_length(value, record) : STATUS_OK;
}

static Status read_record_parameter(Value *value, const Record *record, void *target)
{
    const char separator[] = {record->separator, '\0'};
    const Option *optional = &record->fields[record->required];
    Text rest = value->text;
    for (const Option *field = record->fields; field < optional; field++) {
        Value member = value_member(value, field->name);
        bool is_there = text_take_field(&rest, record->separator, &member.text);
        bool too_few = !is_there || (!rest.bytes && field + 1 < optional);
        bool too_many = rest.bytes && !field[1].name;
        if (too_few || too_many)
            return value_fail_expecting(value, join_fields(record, "", separator, "").string);
        TRY(option_read(field, &member, target));
    }
    if (!rest.bytes)
        return STATUS_OK;
    Value member = value_member(value, optional->name);
    member.text = rest;
    return option_read(optional, &member, target);
}

Status value_record(Value *value, const Record *record, void *target)
{
    if (value_is_json(value))
        return value_as_json(value, read_record_json, &(RecordReader){record, target, 0});
    return read_record_parameter(value, record, target);
}

Status value_rect(Value *value, Rect *rect)
{
    static const Option fields[] = {
        {"x", .value = AS_WHOLE(Rect, x, -COORDINATE_MAX, COORDINATE_MAX)},
        {"y", .value = AS_WHOLE(Rect, y, -COORDINATE_MAX, COORDINATE_MAX)},
        {"width", .value = AS_WHOLE(Rect, width, 1, INT64_MAX)},
        {"height", .value = AS_WHOLE(Rect, height, 1, INT64_MAX)},
        {0},
    };
    TRY(value_record(value, &(Record){fields, 4, ','}, rect));
    if (!coordinate_fits((Wide)rect->x + rect->width - 1) ||
        !coordinate_fits((Wide)rect->y + rect->height - 1))
        return value_fail(value, "reaches past 2^62 - 1, the last coordinate.");
    return STATUS_OK;
}

/* A whole request */

/* A brace may also open a Java array or a Python dict, which are grids. */
static bool opens_like_json_object(Scanner scanner)
{
    if (scanner_peek(&scanner) != '{')
        return false;
    scanner_enter(&scanner);
    return scanner_peek(&scanner) == '"' || scanner_peek(&scanner) == '}';
}

/* If the very first member is no option, the body may be another tool's file. */
static Status explain_invalid_object(Scanner opening, const OptionSet *set)
{
    Text token;
    Word name;
    scanner_peek(&opening);
    scanner_enter(&opening);
    TRY(scanner_name(&opening, &token));
    if (word_from_token(token, &name) && option_set_find(set, word_text(&name)))
        return STATUS_INVALID;
    return foreign_file_explain(opening.job, opening.document, STATUS_INVALID);
}

static Status read_json_body(const Scanner *opening, OptionReader *reader)
{
    Scanner scanner = *opening;
    Value object = {.job = scanner.job, .source = FROM_JSON, .scanner = &scanner};
    Status status = read_members(&object, reader);
    if (status == STATUS_OK)
        status = scanner_finish(&scanner);
    status = scanner_put_syntax_first(&scanner, status);
    return status == STATUS_INVALID ? explain_invalid_object(*opening, &reader->set) : status;
}

static Status read_body(Job *job, const Request *request, OptionReader *reader, Buffer *transcoded)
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
        return read_json_body(&scanner, reader);
    const OptionSlot *slot = &reader->set.body;
    if (!slot->option)
        return job_fail(
            job, STATUS_INVALID,
            "The input must be a JSON object of options: no pattern or grid is read here.");
    Value body = {job, FROM_BODY, .text = text, .sent_as_form = request->sent_as_form};
    return option_read(slot->option, &body, reader->target + slot->offset);
}

Status options_read(Job *job, const Request *request, const RouteOptions route[], void *target,
                    Buffer *transcoded)
{
    OptionReader reader;
    option_set_init(&reader.set, route);
    reader.target = target;
    reader.file_form = request->file_form;
    for (size_t i = 0; i < request->query_count; i++)
        TRY(read_parameter(job, &reader, request->query[i]));
    TRY(read_body(job, request, &reader, transcoded));
    if (!reader.file_form)
        return STATUS_OK;
    QueryParameter implied = {text_of("output"), text_of(reader.file_form)};
    return read_parameter(job, &reader, implied);
}

/* Refusals */

Status options_fail_missing(Job *job, const Request *request, const char *names)
{
    Scanner scanner = scanner_open(job, text_without_bom(request->body));
    if (!scanner_at_end(&scanner))
        return job_fail(job, STATUS_INVALID, "The request needs %s.", names);
    job_fail(job, STATUS_MALFORMED, "The input is empty: it needs %s, or a file.", names);
    return job_because(job, CAUSE_NO_INPUT);
}

static Status refuse(Job *job, Status status, const char *name, const char *format,
                     va_list arguments)
{
    char detail[sizeof job->error.detail];
    vsnprintf(detail, sizeof detail, format, arguments);
    job_fail(job, status, "%s", detail);
    return job_point_at(job, "/%s", name);
}

Status options_refuse(Job *job, const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Status status = refuse(job, STATUS_INVALID, name, format, arguments);
    va_end(arguments);
    return status;
}

Status options_refuse_ambiguous(Job *job, const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Status status = refuse(job, STATUS_AMBIGUOUS, name, format, arguments);
    va_end(arguments);
    return status;
}
