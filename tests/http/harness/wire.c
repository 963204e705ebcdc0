#include "tests/http/harness/wire.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BLOCK = 64 << 10 };

int wire_try_open(const Grove *grove)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET,
        .sin_port = htons((uint16_t)grove->port),
        .sin_addr.s_addr = htonl(INADDR_LOOPBACK),
    };
    int wire = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(wire, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (connect(wire, (struct sockaddr *)&address, sizeof address) == 0)
        return wire;
    close(wire);
    return -1;
}

int wire_open(const Grove *grove)
{
    int wire = wire_try_open(grove);
    if (wire < 0)
        harness_fail("Cannot connect to %s. Grove's log:\n%s", grove->url, grove_read(grove->log));
    return wire;
}

bool wire_write(int wire, Text bytes)
{
    return send(wire, bytes.bytes, bytes.length, MSG_NOSIGNAL) == (ssize_t)bytes.length;
}

void wire_send_head(int wire, const HttpRequest *request)
{
    char *head = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&head, &length);
    fprintf(out, "%s %s HTTP/1.1\r\nHost: localhost\r\n", http_method(request), request->target);
    for (size_t i = 0; i < COUNT_OF(request->headers) && request->headers[i]; i++)
        fprintf(out, "%s\r\n", request->headers[i]);
    fflush(out);
    if (request->body.bytes && !strstr(head, "Content-Length") && !strstr(head, "chunked"))
        fprintf(out, "Content-Length: %zu\r\n", request->body.length);
    fputs("\r\n", out);
    fclose(out);
    if (!wire_write(wire, (Text){head, length}))
        harness_fail("The connection broke before the request to %s.", request->target);
    free(head);
}

void wire_send(int wire, const HttpRequest *request)
{
    wire_send_head(wire, request);
    if (request->body.length && !wire_write(wire, request->body))
        harness_fail("The connection broke during the upload to %s.", request->target);
}

int wire_start(const Grove *grove, const HttpRequest *request)
{
    int wire = wire_open(grove);
    wire_send(wire, request);
    return wire;
}

bool wire_is_readable(int wire, int milliseconds)
{
    return poll(&(struct pollfd){.fd = wire, .events = POLLIN}, 1, milliseconds) > 0;
}

size_t wire_drain(int wire)
{
    char block[BLOCK];
    size_t total = 0;
    for (ssize_t count; (count = read(wire, block, sizeof block)) > 0;)
        total += (size_t)count;
    return total;
}

static void copy(int wire, size_t length, FILE *out)
{
    char block[BLOCK];
    for (ssize_t count; length; length -= (size_t)count) {
        count = read(wire, block, MIN(length, sizeof block));
        if (count <= 0)
            harness_fail("The connection ended inside a body.");
        fwrite(block, 1, (size_t)count, out);
    }
}

/* Reads up to the first `end` and no further, and returns the length. A NUL follows. */
static size_t read_through(int wire, const char *end, char *out, size_t room)
{
    size_t length = 0;
    do {
        if (length == room - 1 || read(wire, out + length++, 1) != 1)
            harness_fail("The connection ended without a whole reply.");
        out[length] = '\0';
    } while (length < strlen(end) || strcmp(out + length - strlen(end), end) != 0);
    return length;
}

static void copy_chunks(int wire, FILE *out)
{
    char line[32];
    for (size_t length = 1; length;) {
        read_through(wire, "\r\n", line, sizeof line);
        length = strtoul(line, NULL, 16);
        copy(wire, length, out);
        read_through(wire, "\r\n", line, sizeof line);
    }
}

HttpReply wire_reply(int wire, const HttpRequest *request)
{
    char head[4096], *body = NULL;
    size_t head_length = read_through(wire, "\r\n\r\n", head, sizeof head), body_length = 0;
    FILE *out = open_memstream(&body, &body_length);
    const char *length = strstr(head, "Content-Length:");
    if (length)
        copy(wire, strtoul(strchr(length, ':') + 1, NULL, 10), out);
    else if (strstr(head, "chunked"))
        copy_chunks(wire, out);
    fclose(out);
    return http_reply_make(request, (Text){head, head_length}, (Text){body, body_length});
}
