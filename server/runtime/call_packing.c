/* Whether and how a call's reply is compressed. */
#include "server/base/gzip.h"
#include "server/runtime/call_steps.h"

enum { GZIP_REPLY_MIN = 16 << 10 };

static bool is_compressed(const char *content_type)
{
    return strcmp(content_type, "image/png") == 0 || strcmp(content_type, "image/gif") == 0;
}

Status call_pack_reply(Call *call)
{
    Reply *reply = &call->reply;
    if (!call->accepts_gzip || reply->body.length < GZIP_REPLY_MIN ||
        is_compressed(reply->content_type))
        return STATUS_OK;
    stopwatch_enter(&reply->stopwatch, PHASE_ENCODE);
    Buffer packed = {0};
    Status status = gzip_pack(&call->job, buffer_text(&reply->body), &packed);
    call->reply_is_gzip = status == STATUS_OK;
    buffer_free(&call->job, call->reply_is_gzip ? &reply->body : &packed);
    if (call->reply_is_gzip)
        reply->body = packed;
    return status;
}
