#include "server/geotiff/tiff_file.h"

#include "core/base/cause.h"
#include "server/base/machine.h"

#include <stdarg.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    /* Many tags may point at the same bytes, so the file's length does not bound their sum. */
    TAG_BYTES_MAX = 16 << 20,
    TAG_GROWTH = 4,          /* An offset of two bytes takes eight in memory. */
    HANDLE_BYTES = 256 << 10 /* The handle itself, and a codec's tables */
};

Status tiff_fail_cut_short(TiffFile *file)
{
    job_fail(file->job, STATUS_MALFORMED,
             "The GeoTIFF is cut short: it ends after %zu bytes, and its header points past that.",
             file->input.length);
    return job_because(file->job, CAUSE_IMAGE_DAMAGED);
}

Status tiff_fail_damaged(TiffFile *file, const char *how)
{
    job_fail(file->job, STATUS_MALFORMED, "The GeoTIFF is damaged: %s.", how);
    return job_because(file->job, CAUSE_IMAGE_DAMAGED);
}

Status tiff_fail_unsupported(TiffFile *file, const char *format, ...)
{
    char rest[sizeof file->job->error.detail];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(rest, sizeof rest, format, arguments);
    va_end(arguments);
    return job_fail(file->job, STATUS_UNSUPPORTED, "The GeoTIFF %s", rest);
}

Status tiff_check(TiffFile *file, bool succeeded)
{
    if (file->status == STATUS_OK && !succeeded)
        file->status = tiff_fail_damaged(file, "libtiff cannot read it");
    return file->status;
}

/* A block may come in pages that another has used, and they would be resident beside libtiff's. */
static void discard_pages(char *block, size_t size)
{
    size_t page = (size_t)getpagesize(), before = -(uintptr_t)block % page;
    if (size > before)
        madvise(block + before, (size - before) / page * page, MADV_DONTNEED);
}

Status tiff_allow(TiffFile *file, size_t bytes)
{
    job_free(file->job, file->allowance); /* To resize it would copy it. */
    file->allowed += bytes;
    file->allowance = job_alloc(file->job, file->allowed, 1);
    if (!file->allowance)
        return STATUS_NO_MEMORY;
    discard_pages(file->allowance, file->allowed);
    return STATUS_OK;
}

/* libtiff's callbacks */

__attribute__((format(printf, 4, 0))) static int
on_error(TIFF *tiff, void *context, const char *module, const char *format, va_list arguments)
{
    (void)tiff, (void)module;
    TiffFile *file = context;
    char message[160];
    vsnprintf(message, sizeof message, format, arguments);
    for (char *c = message; *c; c++)
        *c = (char)(*c >= ' ' && *c <= '~' ? *c : ' ');
    if (file->status == STATUS_OK)
        file->status = tiff_fail_damaged(file, message + strspn(message, ": "));
    return 1;
}

/* Most warnings say that a tag was dropped or a number made up, which may change the answer. */
__attribute__((format(printf, 4, 0))) static int
on_warning(TIFF *tiff, void *context, const char *module, const char *format, va_list arguments)
{
    static const char *const harmless[] = {
        "Unknown field",
        "null byte",
        "not sorted",
        "Nonstandard tile",
        "Old-style LZW",
        "Photometric",
        "legacy Deflate",
        "Bogus \"StripByteCounts\"", /* Of a lone strip. The reader checks libtiff's own count. */
    };
    for (size_t i = 0; i < COUNT_OF(harmless); i++)
        if (strstr(format, harmless[i]))
            return 1;
    return on_error(tiff, context, module, format, arguments);
}

static Status read_bytes(TiffFile *file, void *bytes, size_t count)
{
    TRY(file->status);
    if (file->position > file->input.length || count > file->input.length - file->position)
        return tiff_fail_cut_short(file);
    if (!file->tags_are_read) {
        file->tag_bytes += count;
        if (file->tag_bytes > TAG_BYTES_MAX)
            return tiff_fail_unsupported(file,
                                         "has over %d MiB of tags. Save it again with "
                                         "gdal_translate -co TILED=YES.",
                                         TAG_BYTES_MAX >> 20);
        if (HANDLE_BYTES / 2 + TAG_GROWTH * file->tag_bytes > file->allowed)
            TRY(tiff_allow(file, TAG_GROWTH * file->tag_bytes));
    }
    TRY(job_poll(file->job, 500 + count));
    memcpy(bytes, file->input.bytes + file->position, count);
    file->position += count;
    return STATUS_OK;
}

/* libtiff may leave a gap, and goes back to fill in where the directory is. */
static Status write_bytes(TiffFile *file, const void *bytes, size_t count)
{
    Buffer *out = file->output;
    TRY(file->status);
    if (file->position + count > out->length) {
        TRY(buffer_reserve(file->job, out, (Wide)(file->position + count - out->length)));
        memset(buffer_end(out), 0, file->position - MIN(file->position, out->length));
        out->length = file->position + count;
    }
    memcpy(out->bytes + file->position, bytes, count);
    file->position += count;
    return job_poll(file->job, count);
}

static tmsize_t on_read(thandle_t context, void *bytes, tmsize_t count)
{
    TiffFile *file = context;
    if (file->output)
        return 0;
    file->status = read_bytes(file, bytes, (size_t)count);
    return file->status == STATUS_OK ? count : 0;
}

static tmsize_t on_write(thandle_t context, void *bytes, tmsize_t count)
{
    TiffFile *file = context;
    file->status = write_bytes(file, bytes, (size_t)count);
    return file->status == STATUS_OK ? count : 0;
}

static toff_t on_size(thandle_t context)
{
    const TiffFile *file = context;
    return file->output ? file->output->length : file->input.length;
}

static toff_t on_seek(thandle_t context, toff_t offset, int whence)
{
    TiffFile *file = context;
    toff_t base = whence == SEEK_END ? on_size(file) : whence == SEEK_CUR ? file->position : 0;
    return file->position = base + offset;
}

static int on_close(thandle_t context)
{
    (void)context;
    return 0;
}

/* Opening and closing */

static Status open_file(TiffFile *file, const char *mode)
{
    TRY(tiff_allow(file, HANDLE_BYTES));
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options)
        return job_out_of_memory(file->job);
    /* The largest that a sound file needs is its table of strips, or one strip as it is stored. */
    size_t largest = MAX(file->input.length + HANDLE_BYTES, (size_t)TAG_BYTES_MAX);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, file->output ? 0 : (tmsize_t)largest);
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, file);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_warning, file);
    file->tiff = TIFFClientOpenExt("", mode, file, on_read, on_write, on_seek, on_close, on_size,
                                   NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    return tiff_check(file, file->tiff != NULL);
}

Status tiff_open_to_read(Job *job, Text input, TiffFile *file)
{
    *file = (TiffFile){job, .input = input};
    return open_file(file, "rm"); /* Not mapped, so that every read is seen here. */
}

Status tiff_open_to_write(Job *job, Buffer *output, bool is_big, TiffFile *file)
{
    *file = (TiffFile){job, .output = output};
    return open_file(file, is_big ? "wl8" : "wl"); /* Little-endian on any machine */
}

void tiff_close(TiffFile *file)
{
    /* With a failure in place, whatever libtiff still flushes goes nowhere and records nothing. */
    file->status = STATUS_STOPPED;
    if (file->tiff)
        TIFFClose(file->tiff);
    if (file->tag_bytes > HANDLE_BYTES) /* Tags are small blocks, which malloc would keep. */
        machine_trim_malloc();
    job_free(file->job, file->allowance);
    *file = (TiffFile){0};
}
