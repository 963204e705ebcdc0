/*
 * libpng gives a PNG's samples as stored, a row at a time. The passes of an interlaced file are
 * read as the small images that they are, so no more than one row is ever held in colour. Gamma,
 * colour profiles and sBIT change nothing: a map's samples are numbers, not light.
 */
#include "core/base/cause.h"
#include "core/base/png_host.h"
#include "core/format/image/grey_image.h"

#include <string.h>

enum {
    DEFLATE_RATIO_MAX = 1032,
    SIDE_MAX = 1 << 20, /* A row is expanded without a poll. */
    WORK_A_BYTE = 8,
};

typedef struct {
    PngHost host;
    Text rest;
    GreyImage *image;
    uint8_t *row;
    size_t channels;
    png_colorp palette; /* Or NULL */
    int palette_size;
    /* From a tRNS chunk: the alphas of a palette's first entries, or one transparent colour. */
    png_bytep alphas;
    int alpha_count;
    png_color_16p transparent;
} PngReader;

static void take_bytes(png_structp png, png_bytep bytes, size_t count)
{
    PngReader *reader = png_get_io_ptr(png);
    if (reader->host.status == STATUS_OK)
        reader->host.status = job_poll(reader->host.job, 50 + WORK_A_BYTE * count);
    if (reader->host.status != STATUS_OK || count > reader->rest.length)
        png_host_jump_back(png, "it is cut short");
    memcpy(bytes, reader->rest.bytes, count);
    reader->rest = text_between(reader->rest.bytes + count, text_end(reader->rest));
}

static Status refuse(const PngReader *reader, const char *damage)
{
    job_fail(reader->host.job, STATUS_MALFORMED, "The PNG image cannot be read: %s.", damage);
    return job_because(reader->host.job, CAUSE_IMAGE_DAMAGED);
}

/* Where the pixels of a pass lie in the image. */
typedef struct {
    size_t x, y, x_step, y_step;
} Pass;

static Pass pass_of(int number, bool interlaced)
{
    if (!interlaced)
        return (Pass){0, 0, 1, 1};
    return (Pass){PNG_PASS_START_COL(number), PNG_PASS_START_ROW(number),
                  PNG_PASS_COL_OFFSET(number), PNG_PASS_ROW_OFFSET(number)};
}

/* Each of these places one row of a pass. The last takes any pixels but those of a palette. */
static void place_grey_bytes(const PngReader *reader, Pass pass, size_t y)
{
    const GreyImage *image = reader->image;
    const uint8_t *pixel = reader->row;
    uint8_t *samples = image->narrow + y * image->width;
    uint8_t factor = image->is_one_bit ? UINT8_MAX : 1;
    for (size_t x = pass.x, width = image->width; x < width; x += pass.x_step)
        samples[x] = (uint8_t)(*pixel++ * factor);
}

static void place_colour_bytes(const PngReader *reader, Pass pass, size_t y)
{
    GreyImage *image = reader->image;
    const uint8_t *pixel = reader->row;
    size_t channels = reader->channels;
    for (size_t x = pass.x; x < image->width; x += pass.x_step, pixel += channels)
        if (channels == 3 || grey_image_set_alpha(image, x, y, pixel[3]))
            grey_image_set_colour(image, x, y, pixel[0], pixel[1], pixel[2]);
}

static Status place_indices(const PngReader *reader, Pass pass, size_t y)
{
    GreyImage *image = reader->image;
    const uint8_t *pixel = reader->row;
    for (size_t x = pass.x; x < image->width; x += pass.x_step) {
        uint8_t index = *pixel++;
        if (index >= reader->palette_size)
            return refuse(reader, "a pixel's colour is not in its palette");
        image->has_index[index] = true;
        png_color colour = reader->palette[index];
        if (index < reader->alpha_count &&
            !grey_image_set_alpha(image, x, y, reader->alphas[index]))
            continue;
        grey_image_set_colour(image, x, y, colour.red, colour.green, colour.blue);
        if (!image->recoloured.is_set && grey_image_sample(image, x, y) != index)
            image->recoloured = (Pixel){true, x, y};
    }
    return STATUS_OK;
}

static bool is_named_transparent(const PngReader *reader, const uint32_t samples[4])
{
    const png_color_16 *named = reader->transparent;
    if (!named || reader->channels == 1)
        return named && samples[0] == named->gray;
    return samples[0] == named->red && samples[1] == named->green && samples[2] == named->blue;
}

static void place_any_pixels(const PngReader *reader, Pass pass, size_t y)
{
    GreyImage *image = reader->image;
    const uint8_t *next = reader->row;
    size_t channels = reader->channels, size = image->wide ? 2 : 1;
    for (size_t x = pass.x; x < image->width; x += pass.x_step) {
        uint32_t samples[4] = {0};
        for (size_t i = 0; i < channels; i++, next += size)
            samples[i] = size == 2 ? png_get_uint_16(next) : *next;
        uint32_t alpha = channels % 2 == 0 ? samples[channels - 1] : image->white;
        if (!grey_image_set_alpha(image, x, y, is_named_transparent(reader, samples) ? 0 : alpha))
            continue;
        if (channels >= 3)
            grey_image_set_colour(image, x, y, samples[0], samples[1], samples[2]);
        else
            grey_image_set_grey(image, x, y, samples[0] * (image->is_one_bit ? UINT8_MAX : 1));
    }
}

static Status place_row(const PngReader *reader, Pass pass, size_t y)
{
    if (reader->palette)
        return place_indices(reader, pass, y);
    bool are_plain_bytes = reader->image->narrow && !reader->transparent;
    if (are_plain_bytes && reader->channels == 1)
        place_grey_bytes(reader, pass, y);
    else if (are_plain_bytes && reader->channels >= 3)
        place_colour_bytes(reader, pass, y);
    else
        place_any_pixels(reader, pass, y);
    return STATUS_OK;
}

/* libpng would give the first frame of an animation, and pass over the rest. */
static Status check_not_animated(Job *job, Text file)
{
    enum { SIGNATURE = 8, TYPE_AT = 4, DATA_AT = 8, CHUNK_FRAME = 12 };
    for (uint64_t at = SIGNATURE; at + CHUNK_FRAME <= file.length;) {
        png_const_bytep chunk = (png_const_bytep)file.bytes + at;
        if (!memcmp(chunk + TYPE_AT, "IDAT", 4))
            break;
        if (!memcmp(chunk + TYPE_AT, "acTL", 4) && png_get_uint_32(chunk + DATA_AT) > 1)
            return grey_image_refuse_several(job);
        at += CHUNK_FRAME + (uint64_t)png_get_uint_32(chunk);
        TRY(job_poll(job, 20));
    }
    return STATUS_OK;
}

static Status read_header(PngReader *reader, png_structp png, png_infop info)
{
    png_set_read_fn(png, reader, take_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* Only the pixels, the palette and its transparency are read. Text chunks may expand too. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_read_info(png, info);
    size_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    TRY(grey_image_check_size(reader->host.job, width, height));
    if (width > SIDE_MAX)
        return job_fail(reader->host.job, STATUS_INVALID,
                        "The image is %zu pixels wide, but a PNG may have at most %d in a row.",
                        width, SIDE_MAX);
    if (width * height / 8 > reader->rest.length * DEFLATE_RATIO_MAX)
        return refuse(reader, "it is cut short, or far too small for the size that it declares");
    *reader->image = (GreyImage){.width = width, .height = height};
    return STATUS_OK;
}

static Status prepare(PngReader *reader, png_structp png, png_infop info)
{
    GreyImage *image = reader->image;
    int type = png_get_color_type(png, info), depth = png_get_bit_depth(png, info);
    bool names_transparent =
        png_get_tRNS(png, info, &reader->alphas, &reader->alpha_count, &reader->transparent);
    if (type == PNG_COLOR_TYPE_PALETTE)
        png_get_PLTE(png, info, &reader->palette, &reader->palette_size);
    reader->channels = png_get_channels(png, info);
    image->is_one_bit = type == PNG_COLOR_TYPE_GRAY && depth == 1;
    image->white = reader->palette || image->is_one_bit ? UINT8_MAX : (1U << depth) - 1;
    if (type == PNG_COLOR_TYPE_GRAY && reader->transparent) {
        image->has_no_data = true;
        image->no_data = reader->transparent->gray * (image->is_one_bit ? UINT8_MAX : 1U);
    }
    TRY(grey_image_allocate(reader->host.job, image, type & PNG_COLOR_MASK_COLOR,
                            names_transparent || (type & PNG_COLOR_MASK_ALPHA)));
    png_set_packing(png); /* A byte for each sample of fewer bits, with its value kept. */
    png_read_update_info(png, info);
    reader->row = job_alloc(reader->host.job, image->width, reader->channels * sizeof(uint16_t));
    return reader->row ? STATUS_OK : STATUS_NO_MEMORY;
}

static Status read_file(PngReader *reader, png_structp png, png_infop info)
{
    GreyImage *image = reader->image;
    TRY(check_not_animated(reader->host.job, reader->rest));
    TRY(read_header(reader, png, info));
    TRY(prepare(reader, png, info));
    bool interlaced = png_get_interlace_type(png, info) != PNG_INTERLACE_NONE;
    for (int number = 0; number < (interlaced ? PNG_INTERLACE_ADAM7_PASSES : 1); number++) {
        Pass pass = pass_of(number, interlaced);
        for (size_t y = pass.y; y < image->height && pass.x < image->width; y += pass.y_step) {
            TRY(job_poll(reader->host.job, 100 + WORK_A_BYTE * image->width * reader->channels));
            png_read_row(png, reader->row, NULL);
            TRY(place_row(reader, pass, y));
        }
    }
    png_read_end(png, NULL);
    TRY(reader->host.status);
    return png_detect(reader->rest) ? grey_image_refuse_several(reader->host.job) : STATUS_OK;
}

/* libpng reports failure by a jump. */
static Status read_or_catch(PngReader *reader, png_structp png, png_infop info)
{
    if (setjmp(png_jmpbuf(png)))
        return reader->host.status != STATUS_OK ? reader->host.status
                                                : refuse(reader, reader->host.message);
    return read_file(reader, png, info);
}

bool png_detect(Text file)
{
    return text_starts_with(file, "\x89PNG");
}

Status png_read(Job *job, Text file, GreyImage *image)
{
    PngReader reader = {.host = {.job = job}, .rest = file, .image = image};
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, NULL, png_host_jump_back,
                                               png_host_ignore_warning, &reader.host,
                                               png_host_allocate, png_host_release);
    png_infop info = png_create_info_struct(png);
    Status status = info ? read_or_catch(&reader, png, info) : job_out_of_memory(job);
    png_destroy_read_struct(&png, &info, NULL);
    job_free(job, reader.row);
    return status;
}
