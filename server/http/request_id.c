#include "server/http/request_id.h"

#include "server/base/clock.h"

#include <string.h>
#include <sys/random.h>

static bool is_plain(Text text)
{
    for (size_t i = 0; i < text.length; i++) {
        char c = text.bytes[i];
        if (!is_letter(c) && !is_digit(c) && (!c || !strchr("-_.:/+=@", c)))
            return false;
    }
    return true;
}

/* Each thread counts on from a random start, so replicas do not collide and nothing is shared. */
static uint64_t next_number(void)
{
    static _Thread_local uint64_t counter;
    if (!counter && getrandom(&counter, sizeof counter, GRND_NONBLOCK) < 0)
        counter = clock_now();
    return ++counter * 0x9E3779B97F4A7C15; /* An odd factor makes neighbours look unlike. */
}

void request_id_choose(RequestId *id, Text offered)
{
    if (offered.length && offered.length < sizeof id->string && is_plain(offered)) {
        memcpy(id->string, offered.bytes, offered.length);
        id->string[offered.length] = '\0';
        return;
    }
    char *out = id->string;
    uint64_t number = next_number();
    for (int shift = 60; shift >= 0; shift -= 4)
        *out++ = "0123456789abcdef"[number >> shift & 15];
    *out = '\0';
}
