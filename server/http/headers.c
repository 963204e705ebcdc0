#include "server/http/headers.h"

#include "core/base/number.h"
#include "server/base/clock.h"

#include <string.h>
#include <strings.h>
#include <sys/random.h>

/* Takes what stands before the separator, without the spaces around it. */
static Text take_trimmed(Text *text, char separator)
{
    Text field = {"", 0};
    text_take_field(text, separator, &field);
    return text_trim(field);
}

enum { FULL_QUALITY = 1000 };

/* Java writes `.2` for `0.2`. What is no number at all counts as 0. */
static uint16_t read_quality(Text value)
{
    Text whole = take_trimmed(&value, '.');
    unsigned thousandths = 0;
    for (size_t i = 0; i < whole.length; i++) {
        if (!is_digit(whole.bytes[i]))
            return 0;
        if (whole.bytes[i] != '0')
            return FULL_QUALITY;
    }
    for (size_t i = 0, weight = 100; i < value.length && is_digit(value.bytes[i]);
         i++, weight /= 10)
        thousandths += (unsigned)(value.bytes[i] - '0') * (unsigned)weight;
    return (uint16_t)thousandths;
}

static uint16_t quality_among(Text parameters)
{
    while (parameters.bytes) {
        Text value = take_trimmed(&parameters, ';');
        if (text_take_prefix(&value, "q=") || text_take_prefix(&value, "Q="))
            return read_quality(value);
    }
    return FULL_QUALITY;
}

#define NAME(literal) literal, sizeof(literal) - 1

static const Text accept_names[ACCEPT_NAMES] = {
    [ACCEPT_PLAIN_TEXT] = {NAME("text/plain")},
    [ACCEPT_EVENTS] = {NAME("text/event-stream")},
    [ACCEPT_ANY_TEXT] = {NAME("text/*")},
    [ACCEPT_JSON] = {NAME("application/json")},
    [ACCEPT_JSON_LINES] = {NAME("application/x-ndjson")},
    [ACCEPT_ANY_APPLICATION] = {NAME("application/*")},
    [ACCEPT_ANY_TYPE] = {NAME("*/*")},
    [ACCEPT_GZIP] = {NAME("gzip")},
    [ACCEPT_X_GZIP] = {NAME("x-gzip")},
    [ACCEPT_IDENTITY] = {NAME("identity")},
    [ACCEPT_ANY_CODING] = {NAME("*")},
};

/* Several lines of one header are one list, so each adds to what the others said. */
static void read_accepted(Headers *headers, Text list, AcceptName first, AcceptName last)
{
    while (list.bytes) {
        Text item = take_trimmed(&list, ','), given = take_trimmed(&item, ';');
        for (AcceptName name = first; name <= last; name++) {
            if (given.length == accept_names[name].length && !headers->accepted[name].listed &&
                text_equals_any_case(given, accept_names[name].bytes)) {
                headers->accepted[name].listed = true;
                headers->accepted[name].quality = quality_among(item);
            }
        }
    }
}

/* The quality of the most specific of these names that is listed, else 0. */
static unsigned rank(const Headers *headers, AcceptName exact, AcceptName wider, AcceptName widest)
{
    const AcceptName names[] = {exact, wider, widest};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (headers->accepted[names[i]].listed)
            return headers->accepted[names[i]].quality;
    return 0;
}

static void read_accept(Headers *headers, Text value)
{
    read_accepted(headers, value, ACCEPT_PLAIN_TEXT, ACCEPT_ANY_TYPE);
    headers->prefers_text = rank(headers, ACCEPT_PLAIN_TEXT, ACCEPT_ANY_TEXT, ACCEPT_ANY_TYPE) >
                            rank(headers, ACCEPT_JSON, ACCEPT_ANY_APPLICATION, ACCEPT_ANY_TYPE);
    /* Only a client that names events gets them. */
    unsigned events = headers->accepted[ACCEPT_EVENTS].quality;
    headers->prefers_events =
        events && events > headers->accepted[ACCEPT_JSON_LINES].quality &&
        events >= rank(headers, ACCEPT_JSON_LINES, ACCEPT_ANY_APPLICATION, ACCEPT_ANY_TYPE);
}

static void read_accept_encoding(Headers *headers, Text value)
{
    read_accepted(headers, value, ACCEPT_GZIP, ACCEPT_ANY_CODING);
    unsigned gzip = rank(headers, ACCEPT_GZIP, ACCEPT_X_GZIP, ACCEPT_ANY_CODING);
    headers->accepts_gzip =
        gzip && gzip >= rank(headers, ACCEPT_IDENTITY, ACCEPT_ANY_CODING, ACCEPT_ANY_CODING);
}

static void read_authorization(Headers *headers, Text value)
{
    headers->authorization = value;
}

static void read_content_encoding(Headers *headers, Text value)
{
    while (value.bytes) {
        Text coding = take_trimmed(&value, ',');
        if (text_equals_any_case(coding, "gzip") || text_equals_any_case(coding, "x-gzip"))
            headers->labelled_gzip = true;
        else if (!text_equals_any_case(coding, "identity") && !headers->unknown_encoding.length)
            headers->unknown_encoding = coding;
    }
}

static void read_content_length(Headers *headers, Text value)
{
    Wide length = 0;
    bool valid = number_read(value, &length) == NUMBER_WHOLE && length >= 0 && length <= UINT64_MAX;
    headers->framing_is_unclear |=
        !valid || headers->chunked || (headers->has_length && headers->length != length);
    headers->has_length = true;
    headers->length = (uint64_t)length;
}

static void read_content_type(Headers *headers, Text value)
{
    Text parameters = value, type = take_trimmed(&parameters, ';');
    headers->labelled_form = text_equals_any_case(type, "application/x-www-form-urlencoded");
    headers->multipart_type = text_equals_any_case(type, "multipart/form-data") ? value : (Text){0};
}

static void read_expect(Headers *headers, Text value)
{
    headers->expects_continue = text_equals_any_case(value, "100-continue");
}

static void read_if_none_match(Headers *headers, Text value)
{
    headers->has_if_none_match |= value.length > 0;
}

static void read_last_event_id(Headers *headers, Text value)
{
    headers->last_event_id = value;
}

static void read_origin(Headers *headers, Text value)
{
    headers->origin = value;
}

static void read_request_id(Headers *headers, Text value)
{
    headers->request_id = value;
}

static void read_transfer_encoding(Headers *headers, Text value)
{
    headers->framing_is_unclear |=
        headers->has_length || headers->chunked || !text_equals_any_case(value, "chunked");
    headers->chunked = true;
}

static const struct {
    const char *name;
    size_t length;
    void (*read)(Headers *headers, Text value);
} readers[] = {
    {NAME("Accept"), read_accept},
    {NAME("Accept-Encoding"), read_accept_encoding},
    {NAME("Authorization"), read_authorization},
    {NAME("Content-Encoding"), read_content_encoding},
    {NAME("Content-Length"), read_content_length},
    {NAME("Content-Type"), read_content_type},
    {NAME("Expect"), read_expect},
    {NAME("If-None-Match"), read_if_none_match},
    {NAME("Last-Event-ID"), read_last_event_id},
    {NAME("Origin"), read_origin},
    {NAME("Transfer-Encoding"), read_transfer_encoding},
    {NAME("X-Request-Id"), read_request_id},
};

void headers_add(Headers *headers, Text name, Text value)
{
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        if (name.length == readers[i].length && text_equals_any_case(name, readers[i].name))
            readers[i].read(headers, text_trim(value));
    /* libmicrohttpd 0.9.75 leaves spaces after `chunked`, and then takes the body to have no end.
     */
    if (text_trim(value).length != value.length && text_equals_any_case(name, "Transfer-Encoding"))
        headers->framing_is_unclear = true;
}

static bool is_plain_id(Text text)
{
    for (size_t i = 0; i < text.length; i++) {
        char c = text.bytes[i];
        if (!is_letter(c) && !is_digit(c) && (!c || !strchr("-_.:/+=@", c)))
            return false;
    }
    return true;
}

/* Each thread counts on from a random start, so replicas do not collide and nothing is shared. */
static uint64_t next_id_number(void)
{
    static _Thread_local uint64_t counter;
    if (!counter && getrandom(&counter, sizeof counter, GRND_NONBLOCK) < 0)
        counter = clock_now();
    return ++counter * 0x9E3779B97F4A7C15; /* An odd factor scatters them, with no repeat. */
}

void headers_choose_request_id(const Headers *headers, RequestId *id)
{
    Text offered = headers->request_id;
    if (offered.length && offered.length < sizeof id->string && is_plain_id(offered)) {
        memcpy(id->string, offered.bytes, offered.length);
        id->string[offered.length] = '\0';
        return;
    }
    char *out = id->string;
    uint64_t number = next_id_number();
    for (int shift = 60; shift >= 0; shift -= 4)
        *out++ = "0123456789abcdef"[number >> shift & 15];
    *out = '\0';
}

Text headers_bearer_token(const Headers *headers)
{
    Text given = headers->authorization;
    bool is_bearer = text_equals_any_case(take_trimmed(&given, ' '), "Bearer");
    return is_bearer ? text_trim(given) : (Text){0};
}

bool headers_origin_is_among(const Headers *headers, const char *origins)
{
    for (Text rest = text_of(origins); rest.bytes && headers->origin.length;) {
        Text origin = take_trimmed(&rest, ',');
        if (origin.length == headers->origin.length &&
            strncasecmp(origin.bytes, headers->origin.bytes, origin.length) == 0)
            return true;
    }
    return false;
}
