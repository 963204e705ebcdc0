/* PNG and Netpbm files, decoded to one number a pixel. What the numbers mean is up to a legend. */
#pragma once

#include "core/base/bitgrid.h"
#include "core/base/text.h"

/* As many as a picture that Grove draws may have. */
enum { IMAGE_PIXELS_MAX = 8192 * 8192 };

typedef struct {
    bool is_set;
    size_t x, y;
} Pixel;

/* Stands for a grey that several colours of one image have. */
#define COLOURS_DIFFER UINT64_MAX

typedef struct {
    size_t width, height;
    uint32_t white;  /* The greatest possible sample. Black is 0. */
    bool is_one_bit; /* Its samples are 0 and 255. */
    /* In reading order, and as stored; a colour's is its luma. Only one of the two is there. */
    uint8_t *narrow;     /* If white is at most 255 */
    uint16_t *wide;      /* Otherwise */
    BitGrid transparent; /* Less than half opaque. Zeroed if the file has no transparency. */

    /* What the samples leave out, so that a legend that would be misled by it can be refused. */
    Pixel coloured;      /* One that is neither grey nor transparent */
    Pixel translucent;   /* One that is neither opaque nor wholly transparent */
    Pixel recoloured;    /* One that is not transparent, and whose grey is not its index */
    uint64_t *colours;   /* For each grey: 0, its one colour's code or COLOURS_DIFFER; or NULL. */
    bool has_index[256]; /* The entries of a palette that are in use */
    bool has_no_data;    /* A grey file names one sample as transparent: */
    uint32_t no_data;
} GreyImage;

/* After each reader the caller frees the image, which starts zeroed, also on failure. */

bool png_detect(Text file);
/* Any colour type and depth. */
MUST_CHECK Status png_read(Job *job, Text file, GreyImage *image);

bool netpbm_detect(Text file);
/* PBM, PGM and PPM, plain or raw. */
MUST_CHECK Status netpbm_read(Job *job, Text file, GreyImage *image);

void grey_image_free(Job *job, GreyImage *image);

static inline uint32_t grey_image_sample(const GreyImage *image, size_t x, size_t y)
{
    size_t i = y * image->width + x;
    return image->white > UINT8_MAX ? image->wide[i] : image->narrow[i];
}

static inline bool grey_image_is_transparent(const GreyImage *image, size_t x, size_t y)
{
    return image->transparent.words && bitgrid_get(&image->transparent, x, y);
}

/* The rest is for the readers. */

/* Refuses a size that is none or too large. Allocates nothing. */
MUST_CHECK Status grey_image_check_size(Job *job, uint64_t width, uint64_t height);
/* For an image whose size has passed, and whose white is set. Every sample starts as 0. */
MUST_CHECK Status grey_image_allocate(Job *job, GreyImage *image, bool has_colour, bool has_alpha);

static inline void grey_image_set_grey(GreyImage *image, size_t x, size_t y, uint32_t sample)
{
    if (image->wide)
        image->wide[y * image->width + x] = (uint16_t)sample;
    else
        image->narrow[y * image->width + x] = (uint8_t)sample;
}

/* Alpha has the scale of the samples. Returns whether the pixel is at least half opaque. */
static inline bool grey_image_set_alpha(GreyImage *image, size_t x, size_t y, uint32_t alpha)
{
    if (alpha == image->white)
        return true;
    if (alpha > 0 && !image->translucent.is_set)
        image->translucent = (Pixel){true, x, y};
    if (alpha <= image->white / 2)
        bitgrid_set(&image->transparent, x, y);
    return alpha > image->white / 2;
}

/* For a pixel that is not transparent. */
static inline void grey_image_set_colour(GreyImage *image, size_t x, size_t y, uint32_t red,
                                         uint32_t green, uint32_t blue)
{
    /* The luma of ITU-R BT.601, which Pillow and OpenCV use too. It leaves a grey as it is. */
    uint32_t grey = (299 * red + 587 * green + 114 * blue + 500) / 1000;
    uint64_t code = 1 + ((uint64_t)red << 32 | (uint64_t)green << 16 | blue);
    uint64_t *known = &image->colours[grey];
    if (*known != code) {
        *known = *known ? COLOURS_DIFFER : code;
        if ((red != green || green != blue) && !image->coloured.is_set)
            image->coloured = (Pixel){true, x, y};
    }
    grey_image_set_grey(image, x, y, grey);
}

Status grey_image_refuse_several(Job *job);
