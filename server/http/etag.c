#include "server/http/etag.h"

#include "core/base/fnv.h"
#include "server/runtime/rule_folder.h"

#include <inttypes.h>
#include <link.h>
#include <string.h>

/* Tags are compared only for one URL, so nobody gains by a collision. */
static void mix(uint64_t *hash, const void *bytes, size_t length)
{
    *hash = fnv_add(*hash, (Text){bytes, length});
}

static void mix_text(uint64_t *hash, Text text)
{
    uint64_t length = text.length;
    mix(hash, &length, sizeof length);
    mix(hash, text.bytes, text.length);
}

/* Stops after the first object, which is the program. */
static int mix_notes(struct dl_phdr_info *program, size_t size, void *hash)
{
    (void)size;
    for (size_t i = 0; i < program->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &program->dlpi_phdr[i];
        if (segment->p_type == PT_NOTE) /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
            mix(hash, (const void *)(program->dlpi_addr + segment->p_vaddr), segment->p_memsz);
    }
    return 1;
}

/*
 * Besides its request, a result depends on the program and the rule tables alone: a limit may
 * refuse a result, but never changes it. The program's notes hold its build ID, which is the
 * linker's hash of all of it. So replicas agree, and a corrected build of one version does not.
 */
static uint64_t service_hash(void)
{
    static _Thread_local uint64_t hash;
    if (!hash) {
        hash = rule_folder_digest();
        dl_iterate_phdr(mix_notes, &hash);
    }
    return hash;
}

ETag etag_of(const Call *call, const char *path)
{
    const Request *request = &call->request;
    uint64_t hash = service_hash();
    mix_text(&hash, text_of(path));
    bool form[] = {request->prefers_text, request->prefers_events, call->accepts_gzip};
    mix(&hash, form, sizeof form);
    mix_text(&hash, request->last_event_id);
    for (size_t i = 0; i < request->query_count; i++) {
        mix_text(&hash, request->query[i].name);
        mix_text(&hash, request->query[i].value);
    }
    ETag etag;
    snprintf(etag.string, sizeof etag.string, "W/\"%016" PRIx64 "\"", hash);
    return etag;
}

ETagMatch etag_match(const ETag *etag, Text list)
{
    if (text_equals(text_trim(list), "*"))
        return ETAG_ANY;
    for (Text item; text_take_field(&list, ',', &item);) {
        item = text_trim(item);
        text_take_prefix(&item, "W/");
        if (text_equals(item, etag->string + strlen("W/")))
            return ETAG_LISTED;
    }
    return ETAG_UNLISTED;
}
