/*
 * Reads both kinds of form: URL-encoded, and multipart/form-data (RFC 7578). libmicrohttpd has a
 * reader for them, but it needs the connection, cannot be stopped, and allocates outside the job.
 */
#include "server/api/form.h"

#include <stdio.h>
#include <string.h>

enum {
    NAME_LENGTH_MAX = 32,
    BOUNDARY_MAX = 200,
    HEADERS_LENGTH_MAX = 8 << 10,
    BYTES_A_POLL = 1 << 20,
};

typedef struct {
    OptionSet options;
    Form *form;
} FormReader;

static Status add_parameter(Job *job, Form *form, QueryParameter parameter)
{
    QueryParameter *parameters =
        job_grow(job, form->parameters, &form->capacity, form->count + 1, sizeof *parameters);
    if (!parameters)
        return STATUS_NO_MEMORY;
    form->parameters = parameters;
    parameters[form->count++] = parameter;
    return job_poll(job, 50);
}

static Status add_field(Job *job, Form *form, Text name, Text value)
{
    return value.length ? add_parameter(job, form, (QueryParameter){name, value}) : STATUS_OK;
}

/* URL-encoded forms */

/* Takes "name=" from the front of a field. */
static bool take_name(Text *field, Text *name)
{
    size_t length = 0;
    while (length < MIN(field->length, (size_t)NAME_LENGTH_MAX) &&
           (is_letter(field->bytes[length]) || field->bytes[length] == '_'))
        length++;
    *name = (Text){field->bytes, length};
    *field = text_between(text_end(*name), text_end(*field));
    return length && text_take_prefix(field, "=");
}

/*
 * `curl -d` labels every body as a form, so only the content can tell whether it is one. One known
 * option is enough: a misspelt name beside it is then refused by name.
 */
static Status check_for_fields(Job *job, const OptionSet *options, Text body, bool *found)
{
    bool any_option = false;
    *found = false;
    for (Text field, name; text_take_field(&body, '&', &field);) {
        if (field.length == 0)
            continue;
        if (!take_name(&field, &name) || memchr(field.bytes, '\n', field.length) ||
            memchr(field.bytes, '\r', field.length))
            return STATUS_OK;
        any_option = any_option || option_set_find(options, name);
        TRY(job_poll(job, 200 + field.length / 8));
    }
    *found = any_option;
    return STATUS_OK;
}

/* As the URL standard has it, a percent sign without two hex digits stands for itself. */
static Status percent_decode(Job *job, Text text, Buffer *out, Text *decoded)
{
    char *end = buffer_end(out);
    for (size_t i = 0; i < text.length; i++) {
        char byte = text.bytes[i];
        int high = byte == '%' && i + 2 < text.length ? hex_digit_value(text.bytes[i + 1]) : -1;
        int low = high >= 0 ? hex_digit_value(text.bytes[i + 2]) : -1;
        *end++ = (char)(low >= 0 ? high * 16 + low : byte == '+' ? ' ' : byte);
        i += low >= 0 ? 2 : 0;
        TRY(job_poll(job, 2));
    }
    *decoded = text_between(buffer_end(out), end);
    out->length += decoded->length;
    return STATUS_OK;
}

static Status read_fields(Job *job, Text body, Form *form)
{
    /* Decoding never lengthens, so the buffer does not move. */
    TRY(buffer_reserve(job, &form->decoded, body.length));
    for (Text field, name, value; text_take_field(&body, '&', &field);) {
        if (!take_name(&field, &name))
            continue;
        TRY(percent_decode(job, field, &form->decoded, &value));
        TRY(add_field(job, form, name, value));
    }
    return STATUS_OK;
}

/* Most bodies that are labelled as forms are JSON or grids, and must not pay for a closer look. */
static bool opens_like_field(Text body)
{
    Text name;
    return take_name(&body, &name);
}

/* Multipart forms */

/* Each text points into the body. */
typedef struct {
    Text name, content;
    bool is_file;       /* It has a file name, even an empty one. */
    bool has_file_name; /* A browser sends a file field that was left blank without a name. */
} FormPart;

typedef struct {
    Job *job;
    Text body, rest;
    char delimiter[sizeof "\n--" + BOUNDARY_MAX];
} Multipart;

static Status fail_damaged(const Multipart *multipart, const char *place, const char *complaint)
{
    job_fail_at(multipart->job, STATUS_MALFORMED,
                (Position){text_position(multipart->body, place).line, 0}, "%s", complaint);
    return job_because(multipart->job, CAUSE_FORM_DAMAGED);
}

/* Takes the text up to the next semicolon that stands outside quotes. */
static Text take_parameter(Text *list)
{
    size_t length = 0;
    for (bool quoted = false; length < list->length && (quoted || list->bytes[length] != ';');
         length++)
        quoted ^= list->bytes[length] == '"';
    Text parameter = {list->bytes, length};
    *list = text_between(list->bytes + MIN(length + 1, list->length), text_end(*list));
    return text_trim(parameter);
}

/* Finds a parameter in a header's value, such as `name` in: form-data; name="grid" */
static bool find_parameter(Text list, const char *name, Text *value)
{
    while (list.length) {
        Text parameter = take_parameter(&list), key;
        if (!text_take_field(&parameter, '=', &key) || !parameter.bytes ||
            !text_equals_any_case(text_trim(key), name))
            continue;
        *value = text_trim(parameter);
        if (value->length >= 2 && value->bytes[0] == '"' && text_end(*value)[-1] == '"')
            *value = (Text){value->bytes + 1, value->length - 2};
        return true;
    }
    return false;
}

/* After its boundary, a delimiter has "--", or padding and its line's end. */
static bool take_delimiter_end(Text *text, bool *last)
{
    *last = text_take_prefix(text, "--");
    for (int padding = 0; padding < BOUNDARY_MAX; padding++)
        if (!text_take_prefix(text, " ") && !text_take_prefix(text, "\t"))
            break;
    return *last || text_take_prefix(text, "\r\n") || text_take_prefix(text, "\n");
}

/* Takes the text up to the next delimiter, and moves past that delimiter. */
static Status take_content(Multipart *multipart, Text *content, bool *last)
{
    const char *start = multipart->rest.bytes, *end = text_end(multipart->rest);
    size_t length = strlen(multipart->delimiter);
    for (const char *from = start; from < end;) {
        size_t span = MIN((size_t)(end - from), BYTES_A_POLL + length);
        const char *found = memmem(from, span, multipart->delimiter, length);
        TRY(job_poll(multipart->job, 50 + (found ? (size_t)(found - from) : span) / 4));
        multipart->rest = text_between(found ? found + length : end, end);
        if (found && take_delimiter_end(&multipart->rest, last)) {
            *content = text_between(start, found - (found > start && found[-1] == '\r'));
            return STATUS_OK;
        }
        from = found ? found + 1 : from + MIN(span, (size_t)BYTES_A_POLL);
    }
    return fail_damaged(multipart, end,
                        "the form ends without its closing boundary. Was it cut short?");
}

static Status read_header(const Multipart *multipart, Text line, FormPart *part)
{
    const char *place = line.bytes;
    Text name, file_name;
    if (!text_take_field(&line, ':', &name) || !line.bytes)
        return fail_damaged(multipart, place,
                            "a part of the form needs a blank line after its headers.");
    line = text_trim(line);
    if (text_equals_any_case(name, "Content-Transfer-Encoding") &&
        !text_equals_any_case(line, "binary") && !text_equals_any_case(line, "8bit") &&
        !text_equals_any_case(line, "7bit"))
        return job_fail(multipart->job, STATUS_UNSUPPORTED,
                        "A part of the form has the transfer encoding %s, which Grove cannot undo.",
                        text_quote(line).string);
    if (text_equals_any_case(name, "Content-Disposition") &&
        find_parameter(line, "name", &part->name)) {
        part->is_file = find_parameter(line, "filename", &file_name) ||
                        find_parameter(line, "filename*", &file_name);
        part->has_file_name = part->is_file && file_name.length;
    }
    return STATUS_OK;
}

static Status split_part(const Multipart *multipart, Text whole, FormPart *part)
{
    *part = (FormPart){0};
    Text headers = {whole.bytes, MIN(whole.length, (size_t)HEADERS_LENGTH_MAX)}, line;
    bool ended = false;
    while (!ended && text_take_line(&headers, &line)) {
        ended = line.length == 0;
        if (!ended)
            TRY(read_header(multipart, line, part));
    }
    if (whole.length > HEADERS_LENGTH_MAX && headers.length == 0)
        return fail_damaged(multipart, whole.bytes,
                            "a part of the form has too many bytes of headers.");
    if (!part->name.bytes)
        return fail_damaged(multipart, whole.bytes,
                            "a part of the form has no Content-Disposition with a name.");
    part->content = text_between(headers.bytes, text_end(whole));
    return STATUS_OK;
}

/* The first delimiter may open the body, with no line end before it. */
static Status take_preamble(Multipart *multipart, bool *last)
{
    Text opening = multipart->rest, preamble;
    if (text_take_prefix(&opening, multipart->delimiter + 1) &&
        take_delimiter_end(&opening, last)) {
        multipart->rest = opening;
        return STATUS_OK;
    }
    Status status = take_content(multipart, &preamble, last);
    if (status == STATUS_MALFORMED)
        return fail_damaged(multipart, multipart->body.bytes,
                            "the form lacks the boundary that its Content-Type names.");
    return status;
}

/* A file stands for the body, unless its field names an option that is not the input. */
static Status add_part(Job *job, FormReader *reader, const FormPart *part, FormPart *file)
{
    const Option *option = option_set_find(&reader->options, part->name);
    bool is_option = !part->is_file || (option && !(option->traits & OPTION_INPUT));
    if (is_option || (!part->has_file_name && part->content.length == 0))
        return add_field(job, reader->form, part->name, part->content);
    if (file->is_file)
        return job_fail(job, STATUS_INVALID,
                        "The form holds two files, in %s and %s. It may hold one.",
                        text_quote(file->name).string, text_quote(part->name).string);
    *file = *part;
    return STATUS_OK;
}

/* `content_type` is the header's whole value, which names the boundary. */
static Status read_multipart(Job *job, Text content_type, Text body, FormReader *reader,
                             FormPart *file)
{
    Multipart multipart = {.job = job, .body = body, .rest = body};
    Text boundary = {0};
    if (!find_parameter(content_type, "boundary", &boundary) || boundary.length == 0 ||
        boundary.length > BOUNDARY_MAX) {
        job_fail(job, STATUS_MALFORMED,
                 "The Content-Type multipart/form-data names no usable boundary.");
        return job_because(job, CAUSE_FORM_DAMAGED);
    }
    snprintf(multipart.delimiter, sizeof multipart.delimiter, "\n--%.*s", (int)boundary.length,
             boundary.bytes);
    bool last = false;
    TRY(take_preamble(&multipart, &last));
    while (!last) {
        Text whole = {0};
        FormPart part;
        TRY(take_content(&multipart, &whole, &last));
        TRY(split_part(&multipart, whole, &part));
        TRY(add_part(job, reader, &part, file));
    }
    return STATUS_OK;
}

/* Either kind */

Status form_read(Job *job, const RouteOptions route[], Request *request, Form *form)
{
    bool is_multipart = request->multipart_type.length > 0, is_form = is_multipart;
    if (!is_multipart && !(request->sent_as_form && opens_like_field(request->body)))
        return STATUS_OK;
    FormReader reader = {.form = form};
    FormPart file = {.content = text_of("")};
    option_set_init(&reader.options, route);
    if (!is_multipart)
        TRY(check_for_fields(job, &reader.options, text_trim(request->body), &is_form));
    if (!is_form)
        return STATUS_OK;

    for (size_t i = 0; i < request->query_count; i++)
        TRY(add_parameter(job, form, request->query[i]));
    TRY(is_multipart ? read_multipart(job, request->multipart_type, request->body, &reader, &file)
                     : read_fields(job, text_trim(request->body), form));
    request->query = form->parameters;
    request->query_count = form->count;
    request->body = file.content;
    request->sent_as_form = false;
    return STATUS_OK;
}

void form_free(Job *job, Form *form)
{
    job_free(job, form->parameters);
    buffer_free(job, &form->decoded);
    *form = (Form){0};
}
