#include "tests/http/harness/client.h"

#include <curl/curl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { AWAIT_ROUNDS = 6000, AWAIT_MICROSECONDS = 5000 };

static struct curl_slist *header_list(const HttpRequest *request)
{
    struct curl_slist *list = NULL;
    for (size_t i = 0; i < COUNT_OF(request->headers) && request->headers[i]; i++)
        list = curl_slist_append(list, request->headers[i]);
    /* A name without a value keeps libcurl from adding its own. */
    return curl_slist_append(curl_slist_append(list, "Content-Type:"), "Expect:");
}

static void set_request(CURL *curl, const Grove *grove, const HttpRequest *request)
{
    curl_easy_setopt(curl, CURLOPT_URL, grove->url);
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_REQUEST_TARGET, request->target);
    curl_easy_setopt(curl, CURLOPT_NOBODY, (long)(strcmp(http_method(request), "HEAD") == 0));
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, http_method(request));
    curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, request->accept_gzip ? "gzip" : NULL);
    if (request->body.bytes) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)request->body.length);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request->body.bytes);
    }
}

HttpReply http_send(const Grove *grove, HttpRequest request)
{
    char *head = NULL, *body = NULL;
    size_t head_length = 0, body_length = 0;
    FILE *head_file = open_memstream(&head, &head_length);
    FILE *body_file = open_memstream(&body, &body_length);
    struct curl_slist *headers = header_list(&request);
    CURL *curl = curl_easy_init();
    set_request(curl, grove, &request);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, head_file);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, body_file);
    CURLcode result = curl_easy_perform(curl);
    if (result != CURLE_OK)
        harness_fail("%s %s failed: %s. Grove's log:\n%s", http_method(&request), request.target,
                     curl_easy_strerror(result), grove_read(grove->log));
    curl_easy_cleanup(curl);
    curl_slist_free_all(headers);
    fclose(head_file);
    fclose(body_file);
    HttpReply reply =
        http_reply_make(&request, (Text){head, head_length}, (Text){body, body_length});
    free(head);
    return reply;
}

double http_metric(const Grove *grove, const char *series)
{
    HttpReply reply = http_send(grove, (HttpRequest){.target = "/metrics"});
    if (reply.status != 200)
        harness_fail("/metrics answered %ld.", reply.status);
    double value = 0;
    for (Text rest = reply.body, line; text_take_line(&rest, &line);)
        if (text_take_prefix(&line, series) && text_take_prefix(&line, " "))
            value = strtod(line.bytes, NULL);
    http_reply_free(&reply);
    return value;
}

void http_await_metric(const Grove *grove, const char *series, double value)
{
    for (int round = 0; http_metric(grove, series) != value; round++) {
        if (round == AWAIT_ROUNDS)
            harness_fail("%s is %g, and never became %g.", series, http_metric(grove, series),
                         value);
        usleep(AWAIT_MICROSECONDS);
    }
}
