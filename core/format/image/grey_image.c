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

Status grey_image_refuse_several(Job *job)
{
    return job_fail(job, STATUS_AMBIGUOUS,
                    "The file holds several images, but a map is one. Send the one that is meant.");
}
