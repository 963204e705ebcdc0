#include "core/format/image/grey_image.h"

#include <inttypes.h>

Status grey_image_check_size(Job *job, uint64_t width, uint64_t height)
{
    if (width && height && (Wide)width * height <= IMAGE_PIXELS_MAX)
        return STATUS_OK;
    return job_fail(job, STATUS_INVALID,
                    "The image declares a size of %" PRIu64 " by %" PRIu64 " pixels, but a map has "
                    "at least one and at most 8192 by 8192 in all.",
                    width, height);
}

Status grey_image_allocate(Job *job, GreyImage *image, bool has_colour, bool has_alpha)
{
    size_t count = image->width * image->height;
    if (image->white > UINT8_MAX)
        image->wide = job_alloc_zeroed(job, count, sizeof *image->wide);
    else
        image->narrow = job_alloc_zeroed(job, count, sizeof *image->narrow);
    if (!image->wide && !image->narrow)
        return STATUS_NO_MEMORY;
    if (has_colour) {
        image->colours = job_alloc_zeroed(job, image->white + 1, sizeof *image->colours);
        if (!image->colours)
            return STATUS_NO_MEMORY;
    }
    return has_alpha ? bitgrid_init(job, &image->transparent, image->width, image->height)
                     : STATUS_OK;
}

void grey_image_free(Job *job, GreyImage *image)
{
    job_free(job, image->narrow);
    job_free(job, image->wide);
    job_free(job, image->colours);
    bitgrid_free(job, &image->transparent);
    *image = (GreyImage){0};
}

/* The pixels of an interlaced file do not come in reading order. */
static void keep_first(Pixel *first, size_t x, size_t y)
{
    if (!first->is_set || y < first->y || (y == first->y && x < first->x))
        *first = (Pixel){true, x, y};
}

bool grey_image_set_alpha(GreyImage *image, size_t x, size_t y, uint32_t alpha)
{
    if (alpha > 0 && alpha < image->white)
        keep_first(&image->first_translucent, x, y);
    if (alpha > image->white / 2)
        return true;
    bitgrid_set(&image->transparent, x, y);
    return false;
}

void grey_image_set_colour(GreyImage *image, size_t x, size_t y, const uint32_t rgb[3])
{
    /* The luma of ITU-R BT.601, which Pillow and OpenCV use too. It leaves a grey as it is. */
    uint32_t grey = (299 * rgb[0] + 587 * rgb[1] + 114 * rgb[2] + 500) / 1000;
    grey_image_set_grey(image, x, y, grey);
    if (rgb[0] != rgb[1] || rgb[1] != rgb[2])
        keep_first(&image->first_coloured, x, y);
    uint64_t code = 1 + ((uint64_t)rgb[0] << 32 | (uint64_t)rgb[1] << 16 | rgb[2]);
    uint64_t *known = &image->colours[grey];
    *known = *known == 0 || *known == code ? code : COLOURS_DIFFER;
}

Status grey_image_refuse_several(Job *job)
{
    return job_fail(job, STATUS_AMBIGUOUS,
                    "The file holds several images, but a map is one. Send the one that is meant.");
}
