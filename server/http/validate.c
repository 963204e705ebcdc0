#include "server/http/validate.h"

static bool method_is_allowed(const Exchange *exchange)
{
    return exchange->method == METHOD_POST ? exchange->call.endpoint != NULL
                                           : exchange->method != METHOD_OTHER;
}

void validate_request(Exchange *exchange)
{
    Call *call = &exchange->call;
    const Headers *headers = &exchange->headers;
    if (exchange->head_is_too_long) {
        call_refuse(call, PROBLEM_MALFORMED, "The URL and the headers take more than %s.",
                    spell_size(HEAD_MAX).string);
        job_because(&call->job, CAUSE_HEAD_TOO_LONG);
    } else if (headers->framing_is_unclear) {
        call_refuse(call, PROBLEM_MALFORMED, "The body's length is unclear.");
        job_because(&call->job, CAUSE_LENGTH_UNCLEAR);
    } else if (exchange->route == ROUTE_UNKNOWN) {
        call_refuse(call, PROBLEM_NOT_FOUND, "Nothing is at %s.",
                    text_quote(text_of(exchange->path)).string);
        job_because(&call->job, CAUSE_NO_SUCH_ROUTE);
    } else if (exchange->access == ACCESS_DENIED && exchange_computes(exchange)) {
        call_refuse(call, PROBLEM_UNAUTHORIZED, "The token is %s.",
                    headers->authorization.length ? "wrong" : "missing");
        job_because(&call->job, CAUSE_TOKEN_NEEDED);
    } else if (!method_is_allowed(exchange)) {
        call_refuse(call, PROBLEM_METHOD_NOT_ALLOWED, "%s does not take %s. Use %s.",
                    text_quote(text_of(exchange->path)).string,
                    text_quote(text_of(exchange->method_name)).string,
                    call->endpoint ? "POST or GET" : "GET");
    } else if (headers->length > call->limits.max_body) {
        call_fail(call, PROBLEM_BODY_LIMIT);
    } else if (headers->length > call_memory_limit(call)) {
        call_fail(call, PROBLEM_MEMORY_LIMIT);
    } else if (headers->unknown_encoding.length) {
        call_refuse(call, PROBLEM_UNSUPPORTED_ENCODING, "The Content-Encoding %s is not supported.",
                    text_quote(headers->unknown_encoding).string);
        job_because(&call->job, CAUSE_UNKNOWN_ENCODING);
    }
}
