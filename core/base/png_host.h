/* The callbacks by which libpng takes its memory from a job, and reports failure by a jump. */
#pragma once

#include "core/base/job.h"

#include <png.h>

/* Give it to libpng as the memory pointer. */
typedef struct {
    Job *job;
    /* Set if a callback failed for a reason other than the file, such as memory. */
    Status status;
    char message[100]; /* libpng's message, after a jump. */
} PngHost;

png_voidp png_host_allocate(png_structp png, png_alloc_size_t size);
void png_host_release(png_structp png, png_voidp block);
void png_host_jump_back(png_structp png, png_const_charp message);
/* Without this, libpng would print its warnings. */
void png_host_ignore_warning(png_structp png, png_const_charp message);
