#include "server/http/socket.h"

#include "core/base/number.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#ifdef __GLIBC__ /* Its own tcp_info stops short of tcpi_bytes_acked. */
#include <linux/tcp.h>
#else
#include <netinet/tcp.h>
#endif

enum { HEALTH_TIMEOUT_SECONDS = 3 };

/* Binds or connects a fresh socket. On failure it leaves errno set. */
typedef bool Attach(int socket, const struct addrinfo *address);

static void set_option(int socket, int level, int name, int value)
{
    setsockopt(socket, level, name, &value, sizeof value);
}

static bool attach_listening(int socket, const struct addrinfo *address)
{
    set_option(socket, SOL_SOCKET, SO_REUSEADDR, 1);
    set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
    if (address->ai_family == AF_INET6)
        set_option(socket, IPPROTO_IPV6, IPV6_V6ONLY, 0);
    return bind(socket, address->ai_addr, address->ai_addrlen) == 0 &&
           listen(socket, SOMAXCONN) == 0;
}

/* Linux takes a wildcard address, such as 0.0.0.0, to mean loopback here. */
static bool attach_calling(int socket, const struct addrinfo *address)
{
    struct timeval timeout = {.tv_sec = HEALTH_TIMEOUT_SECONDS};
    setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    return connect(socket, address->ai_addr, address->ai_addrlen) == 0;
}

/* Returns a socket attached to the first of the host's addresses that works, or -1 and why. */
static int open_socket(const char *host, uint64_t port, int flags, Attach *attach,
                       const char **reason)
{
    struct addrinfo *addresses = NULL, hints = {.ai_socktype = SOCK_STREAM};
    int failure = getaddrinfo(host, decimal(port).string, &hints, &addresses);
    if (failure) {
        *reason = gai_strerror(failure);
        return -1;
    }
    int opened = -1;
    for (struct addrinfo *address = addresses; address && opened < 0; address = address->ai_next) {
        opened = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | flags, 0);
        if (opened >= 0 && attach(opened, address))
            break;
        *reason = strerror(errno);
        if (opened >= 0)
            close(opened);
        opened = -1;
    }
    freeaddrinfo(addresses);
    return opened;
}

static bool fail(const Config *config, Error *error, const char *what, const char *reason)
{
    snprintf(error->detail, sizeof error->detail, "%s %s, port %u: %s. Check --host and --port.",
             what, text_quote(text_of(config->host)).string, (unsigned)config->port, reason);
    return false;
}

static bool system_has_ipv6(void)
{
    int probe = socket(AF_INET6, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (probe < 0)
        return errno != EAFNOSUPPORT;
    close(probe);
    return true;
}

/* `::` is every interface, in IPv4 too. So IPv4 alone stands in where IPv6 is not to be had. */
static const char *host_of(const Config *config, bool may_use_ipv6)
{
    return !may_use_ipv6 && strcmp(config->host, "::") == 0 ? "0.0.0.0" : config->host;
}

bool socket_listen(const Config *config, Listener *listener, Error *error)
{
    const char *reason = "no address";
    listener->socket = open_socket(host_of(config, system_has_ipv6()), config->port, SOCK_NONBLOCK,
                                   attach_listening, &reason);
    if (listener->socket < 0)
        return fail(config, error, "Cannot listen on", reason);

    struct sockaddr_storage address = {0};
    socklen_t size = sizeof address;
    char host[64] = "", port[8] = "";
    getsockname(listener->socket, (struct sockaddr *)&address, &size);
    getnameinfo((struct sockaddr *)&address, size, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    snprintf(listener->url, sizeof listener->url,
             address.ss_family == AF_INET6 ? "http://[%s]:%s" : "http://%s:%s", host, port);
    return true;
}

bool socket_ask_health(const Config *config, Error *error)
{
    static const char request[] =
        "GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
    const char *reason = "no address";
    /* Docker's containers often have IPv6 sockets, but no ::1. */
    int socket = open_socket(host_of(config, false), config->port, 0, attach_calling, &reason);
    if (socket < 0)
        return fail(config, error, "Cannot reach", reason);

    char reply[1024];
    ssize_t length = send(socket, request, sizeof request - 1, MSG_NOSIGNAL);
    if (length > 0)
        length = recv(socket, reply, sizeof reply, MSG_WAITALL);
    close(socket);
    Text rest = {reply, (size_t)MAX(length, 0)}, status = {0};
    if (text_take_line(&rest, &status) && text_starts_with(status, "HTTP/1.1 200 "))
        return true;
    return fail(config, error, "No healthy service is at",
                status.length ? text_quote(status).string : "no answer");
}

bool socket_peer_has_left(int socket)
{
    return poll(&(struct pollfd){.fd = socket, .events = POLLRDHUP}, 1, 0) > 0;
}

uint64_t socket_bytes_delivered(int socket)
{
    struct tcp_info info = {0};
    getsockopt(socket, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    return info.tcpi_bytes_acked;
}
