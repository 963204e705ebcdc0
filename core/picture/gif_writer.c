#include "core/picture/gif_writer.h"

#include "core/base/cause.h"
#include "core/base/geometry.h"

#include <gif_lib.h>
#include <string.h>

enum {
    GIFLIB_MEMORY = 64 << 10, /* giflib takes no allocator, so the job is charged this much. */
    WORK_A_PIXEL = 8,
};
static const uint64_t all_pixels_max = UINT64_C(1) << 32;

struct GifWriter {
    Job *job; /* That of the current call, for giflib's callback. */
    const Raster *raster;
    Buffer *out;   /* NULL once nothing more is wanted. */
    Status status; /* Of the writes so far. */
    GifFileType *file;
    uint8_t *shown;            /* The dots of the last frame. */
    uint8_t *changes, *pixels; /* One row of dots, and one line. */
    bool started;
};

Status gif_check_size(Job *job, Layout layout, uint64_t frames, const Buffer *out)
{
    uint64_t width = layout.columns * layout.scale, height = layout.rows * layout.scale;
    uint64_t frames_max = all_pixels_max / (width * height);
    if (frames > frames_max) {
        job_fail(job, STATUS_TOO_LARGE,
                 "An animation of %s by %s pixels may have %s frames, not %s.",
                 decimal(width).string, decimal(height).string, decimal(frames_max).string,
                 decimal(frames).string);
        return job_because(job, CAUSE_ANIMATION_TOO_LONG);
    }
    return buffer_check_room(job, out, (Wide)frames * GIF_FRAME_BYTES_MIN);
}

unsigned gif_frame_delay(uint64_t frames)
{
    enum { LOOP = 600, FASTEST = 4, SLOWEST = 40 };
    return (unsigned)MIN(MAX(LOOP / MAX(frames, 1), FASTEST), SLOWEST);
}

/* A failure is kept from giflib, which would only pass it back without its cause. */
static int append(GifFileType *file, const GifByteType *bytes, int count)
{
    GifWriter *writer = file->UserData;
    if (writer->out && writer->status == STATUS_OK)
        writer->status = buffer_append(writer->job, writer->out, bytes, (size_t)count);
    return count;
}

/* Given a valid layout, giflib itself can only lack memory. */
static Status status_of(const GifWriter *writer, bool done)
{
    return done ? writer->status : job_out_of_memory(writer->job);
}

static Status write_header(GifWriter *writer)
{
    static const char application[] = "NETSCAPE2.0";
    static const uint8_t loop_forever[] = {1, 0, 0};
    const Raster *raster = writer->raster;
    const Layout *layout = &raster->layout;
    GifColorType colours[PALETTE_MAX];
    for (unsigned ink = 0; ink < PALETTE_MAX; ink++) {
        Colour colour = raster->palette[ink];
        colours[ink] = (GifColorType){colour.red, colour.green, colour.blue};
    }
    int bits = (int)raster_ink_bits(raster);
    ColorMapObject map = {.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = colours};

    GifFileType *file = writer->file;
    EGifSetGifVersion(file, true);
    return status_of(writer,
                     EGifPutScreenDesc(file, (int)(layout->columns * layout->scale),
                                       (int)(layout->rows * layout->scale), 8, INK_BLANK, &map) &&
                         EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) &&
                         EGifPutExtensionBlock(file, sizeof application - 1, application) &&
                         EGifPutExtensionBlock(file, sizeof loop_forever, loop_forever) &&
                         EGifPutExtensionTrailer(file));
}

Status gif_writer_begin(Job *job, const Raster *raster, Buffer *out, GifWriter **writer)
{
    const Layout *layout = &raster->layout;
    size_t dots = layout->rows * layout->columns, line = layout->columns * layout->scale;
    GifWriter *made =
        job_alloc(job, 1, sizeof *made + dots + layout->columns + line + GIFLIB_MEMORY);
    *writer = made;
    if (!made)
        return STATUS_NO_MEMORY;
    *made = (GifWriter){.job = job, .raster = raster, .out = out, .shown = (uint8_t *)(made + 1)};
    made->changes = made->shown + dots;
    made->pixels = made->changes + layout->columns;
    made->file = EGifOpen(made, append, NULL);
    return made->file ? write_header(made) : job_out_of_memory(job);
}

/* The least rectangle of dots around those that changed. A frame needs at least one. */
static Status find_changes(const GifWriter *writer, Rect *changed)
{
    const Layout *layout = &writer->raster->layout;
    *changed = (Rect){0};
    for (size_t row = 0; row < layout->rows; row++) {
        const uint8_t *dots = raster_row(writer->raster, row);
        const uint8_t *shown = writer->shown + row * layout->columns;
        TRY(job_poll(writer->job, 8 + layout->columns));
        if (memcmp(dots, shown, layout->columns) == 0)
            continue;
        int64_t left = 0, right = (int64_t)layout->columns;
        while (dots[left] == shown[left])
            left++;
        while (dots[right - 1] == shown[right - 1])
            right--;
        *changed = rect_union(*changed, (Rect){left, (int64_t)row, right - left, 1});
    }
    if (rect_is_empty(*changed))
        *changed = (Rect){0, 0, 1, 1};
    return STATUS_OK;
}

/* Whether the next frame lets the last one show where nothing changed, which packs better. */
static bool is_transparent(const GifWriter *writer)
{
    return writer->started && raster_has_unchanged_ink(writer->raster);
}

static Status write_dot_row(GifWriter *writer, size_t row, size_t column, size_t count)
{
    const Layout *layout = &writer->raster->layout;
    const uint8_t *dots = raster_row(writer->raster, row) + column;
    uint8_t *shown = writer->shown + row * layout->columns + column;
    bool is_overlay = is_transparent(writer);
    for (size_t i = 0; i < count; i++)
        writer->changes[i] = is_overlay && dots[i] == shown[i] ? INK_UNCHANGED : dots[i];
    memcpy(shown, dots, count);

    size_t width = count * layout->scale;
    for (size_t y = row * layout->scale; y < (row + 1) * layout->scale; y++) {
        TRY(job_poll(writer->job, WORK_A_PIXEL * (width + 8)));
        raster_draw_line(writer->raster, writer->changes, column, count, y, writer->pixels);
        TRY(status_of(writer, EGifPutLine(writer->file, writer->pixels, (int)width)));
    }
    return STATUS_OK;
}

Status gif_writer_add(Job *job, GifWriter *writer, unsigned delay)
{
    writer->job = job;
    const Layout *layout = &writer->raster->layout;
    Rect area = {0, 0, (int64_t)layout->columns, (int64_t)layout->rows};
    if (writer->started)
        TRY(find_changes(writer, &area));

    GraphicsControlBlock control = {
        .DisposalMode = DISPOSE_DO_NOT,
        .DelayTime = (int)delay,
        .TransparentColor = is_transparent(writer) ? INK_UNCHANGED : NO_TRANSPARENT_COLOR,
    };
    GifByteType block[4];
    int length = (int)EGifGCBToExtension(&control, block), scale = (int)layout->scale;
    TRY(status_of(writer, EGifPutExtension(writer->file, GRAPHICS_EXT_FUNC_CODE, length, block) &&
                              EGifPutImageDesc(writer->file, (int)area.x * scale,
                                               (int)area.y * scale, (int)area.width * scale,
                                               (int)area.height * scale, false, NULL)));
    for (int64_t row = area.y; row < area.y + area.height; row++)
        TRY(write_dot_row(writer, (size_t)row, (size_t)area.x, (size_t)area.width));
    writer->started = true;
    return STATUS_OK;
}

Status gif_writer_finish(Job *job, GifWriter *writer)
{
    writer->job = job;
    bool closed = EGifCloseFile(writer->file, NULL);
    writer->file = NULL;
    return status_of(writer, closed);
}

void gif_writer_free(Job *job, GifWriter *writer)
{
    if (!writer)
        return;
    writer->out = NULL;
    if (writer->file)
        EGifCloseFile(writer->file, NULL);
    job_free(job, writer);
}
