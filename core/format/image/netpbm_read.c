/*
 * Netpbm: P1 to P6, a width, a height, and but for a bitmap the value of white. The samples follow
 * as decimal text in P1 to P3, and after one white-space byte as binary in P4 to P6.
 */
#include "core/format/image/grey_image.h"

#include "core/base/cause.h"

#include <inttypes.h>

enum { WHITE_MAX = 65535, OPENING_MAX = 1 << 16 };

typedef struct {
    Job *job;
    Text file;
    const char *next;
    bool is_raw, is_bitmap, is_colour;
    uint32_t white;
} Netpbm;

static size_t bytes_left(const Netpbm *reader)
{
    return (size_t)(text_end(reader->file) - reader->next);
}

/* Passes over one byte of white space or of a comment, if that is next. */
static bool skip_byte(Netpbm *reader, bool *in_comment)
{
    if (bytes_left(reader) == 0)
        return false;
    char c = *reader->next;
    *in_comment = c == '#' || (*in_comment && c != '\n' && c != '\r');
    bool skips = *in_comment || is_space(c) || c == '\x1A';
    reader->next += skips;
    return skips;
}

static Status skip_space(Netpbm *reader)
{
    for (bool in_comment = false; skip_byte(reader, &in_comment);)
        TRY(job_poll(reader->job, 4));
    return STATUS_OK;
}

/* `P1` may also be the title of a grid, so a size must follow it. */
bool netpbm_detect(Text file)
{
    Text opening = {file.bytes, MIN(file.length, OPENING_MAX)};
    if (opening.length < 3 || opening.bytes[0] != 'P' || !is_one_of(opening.bytes[1], "123456"))
        return false;
    Netpbm reader = {.file = opening, .next = opening.bytes + 2};
    for (int side = 0; side < 2; side++) {
        const char *before = reader.next;
        for (bool in_comment = false; skip_byte(&reader, &in_comment);)
            continue;
        Text rest = text_between(reader.next, text_end(opening));
        if (reader.next == before || text_take_digits(&rest).length == 0)
            return false;
        reader.next = rest.bytes;
    }
    return true;
}

static Status refuse(const Netpbm *reader, const char *place, const char *expected)
{
    const char *end = place;
    while (end < text_end(reader->file) && end - place < 16 && !is_space(*end))
        end++;
    return job_fail_at(reader->job, STATUS_MALFORMED, text_position(reader->file, place),
                       "%s stands where the image should have %s.",
                       end == place ? "the end" : text_quote(text_between(place, end)).string,
                       expected);
}

static Status read_number(Netpbm *reader, uint32_t most, const char *expected, uint32_t *number)
{
    TRY(skip_space(reader));
    const char *start = reader->next, *end = start + MIN(bytes_left(reader), 16);
    uint64_t value = 0;
    for (; reader->next < end && is_digit(*reader->next); reader->next++)
        value = value * 10 + (uint64_t)(*reader->next - '0');
    bool ends = bytes_left(reader) == 0 || is_space(*reader->next) || *reader->next == '#';
    if (reader->next == start || value > most || !ends)
        return refuse(reader, start, expected);
    *number = (uint32_t)value;
    return STATUS_OK;
}

static Status refuse_short(const Netpbm *reader, size_t width, size_t height)
{
    job_fail(reader->job, STATUS_MALFORMED,
             "The image is cut short: it has fewer pixels than the %zu by %zu that it declares.",
             width, height);
    return job_because(reader->job, CAUSE_IMAGE_DAMAGED);
}

static Status read_plain_sample(Netpbm *reader, const GreyImage *image, uint32_t *sample)
{
    TRY(skip_space(reader));
    if (bytes_left(reader) == 0)
        return refuse_short(reader, image->width, image->height);
    if (!reader->is_bitmap)
        return read_number(reader, reader->white, "a value from 0 to that of white", sample);
    if (*reader->next != '0' && *reader->next != '1')
        return refuse(reader, reader->next, "0 or 1");
    *sample = *reader->next++ == '0'; /* In a bitmap, 1 is ink. */
    return STATUS_OK;
}

static uint32_t take_raw_sample(Netpbm *reader, size_t x, size_t width)
{
    uint32_t byte = (uint8_t)*reader->next;
    if (reader->is_bitmap) {
        reader->next += x % 8 == 7 || x + 1 == width;
        return !(byte >> (7 - x % 8) & 1);
    }
    reader->next++;
    return reader->white > UINT8_MAX ? byte << 8 | (uint8_t)*reader->next++ : byte;
}

static Status read_pixel(Netpbm *reader, GreyImage *image, size_t x, size_t y)
{
    uint32_t samples[3] = {0};
    for (unsigned i = 0; i < (reader->is_colour ? 3 : 1); i++) {
        if (reader->is_raw)
            samples[i] = take_raw_sample(reader, x, image->width);
        else
            TRY(read_plain_sample(reader, image, &samples[i]));
        if (samples[i] > reader->white)
            return job_fail(reader->job, STATUS_MALFORMED,
                            "The pixel at row %zu, column %zu is %" PRIu32 ", but white is %" PRIu32
                            " in this image.",
                            y, x, samples[i], reader->white);
    }
    if (reader->is_colour)
        grey_image_set_colour(image, x, y, samples[0], samples[1], samples[2]);
    else
        grey_image_set_grey(image, x, y, reader->is_bitmap ? samples[0] * UINT8_MAX : samples[0]);
    return job_poll(reader->job, 4);
}

static size_t least_row_length(const Netpbm *reader, size_t width)
{
    if (reader->is_bitmap)
        return reader->is_raw ? (width + 7) / 8 : width;
    return width * (reader->is_colour ? 3 : 1) *
           (reader->is_raw && reader->white > UINT8_MAX ? 2 : 1);
}

static Status read_header(Netpbm *reader, GreyImage *image)
{
    uint32_t width = 0, height = 0;
    const char *white = "the value of white, from 1 to 65535";
    TRY(read_number(reader, UINT32_MAX, "its width", &width));
    TRY(read_number(reader, UINT32_MAX, "its height", &height));
    TRY(grey_image_check_size(reader->job, width, height));
    if (!reader->is_bitmap)
        TRY(read_number(reader, WHITE_MAX, white, &reader->white));
    if (reader->white == 0)
        return refuse(reader, reader->next - 1, white);
    for (bool in_comment = false; reader->is_raw && skip_byte(reader, &in_comment) && in_comment;)
        TRY(job_poll(reader->job, 4));
    size_t length = least_row_length(reader, width) * height;
    if (bytes_left(reader) < length)
        return refuse_short(reader, width, height);
    /* Some programs on Windows end the header with CR LF, and only the length shows it. */
    if (reader->is_raw && bytes_left(reader) > length && reader->next[-1] == '\r')
        reader->next += *reader->next == '\n';
    *image = (GreyImage){width, height, .white = reader->is_bitmap ? UINT8_MAX : reader->white,
                         .is_one_bit = reader->is_bitmap};
    return grey_image_allocate(reader->job, image, reader->is_colour, false);
}

static Status check_end(Netpbm *reader, const GreyImage *image)
{
    /* After raw samples, a # is one more of them and opens no comment. */
    if (!reader->is_raw)
        TRY(skip_space(reader));
    for (; bytes_left(reader) && (is_space(*reader->next) || *reader->next == '\x1A');
         reader->next++)
        TRY(job_poll(reader->job, 4));
    if (bytes_left(reader) == 0)
        return STATUS_OK;
    if (netpbm_detect(text_between(reader->next, text_end(reader->file))))
        return grey_image_refuse_several(reader->job);
    return job_fail(reader->job, STATUS_MALFORMED,
                    "The image goes on after the %zu by %zu pixels that it declares.", image->width,
                    image->height);
}

Status netpbm_read(Job *job, Text file, GreyImage *image)
{
    int type = file.bytes[1] - '1';
    Netpbm reader = {job,
                     file,
                     file.bytes + 2,
                     .is_raw = type >= 3,
                     .is_bitmap = type % 3 == 0,
                     .is_colour = type % 3 == 2,
                     .white = 1};
    TRY(read_header(&reader, image));
    for (size_t y = 0; y < image->height; y++)
        for (size_t x = 0; x < image->width; x++)
            TRY(read_pixel(&reader, image, x, y));
    return check_end(&reader, image);
}
