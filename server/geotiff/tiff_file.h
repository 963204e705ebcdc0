/* libtiff on a file in memory, within a job's budget and deadline, and without a word on stderr. */
#pragma once

#include "core/base/buffer.h"

#include <tiffio.h>

/* It must not move while it is open, since libtiff's callbacks point at it. */
typedef struct {
    Job *job;
    TIFF *tiff;
    Text input;     /* When reading */
    Buffer *output; /* When writing */
    uint64_t position;
    uint64_t tag_bytes; /* How many have been read */
    bool tags_are_read; /* What is read from now on are cells. */
    void *allowance;    /* Never touched: it stands in the job's budget for what libtiff mallocs. */
    size_t allowed;
    Status status; /* The first failure. The job has its record. */
} TiffFile;

/* After each of these, the caller closes the file, also on failure. */
MUST_CHECK Status tiff_open_to_read(Job *job, Text input, TiffFile *file);
MUST_CHECK Status tiff_open_to_write(Job *job, Buffer *output, bool is_big, TiffFile *file);
/* Writes nothing: call TIFFWriteDirectory() first. */
void tiff_close(TiffFile *file);

/* Charges the job for memory that libtiff is about to take. */
MUST_CHECK Status tiff_allow(TiffFile *file, size_t bytes);

/* The status after a call of libtiff. That may report success, and yet have skipped something. */
MUST_CHECK Status tiff_check(TiffFile *file, bool succeeded);

/* Each refuses the file. */
Status tiff_fail_cut_short(TiffFile *file);
Status tiff_fail_damaged(TiffFile *file, const char *how);
/* Goes on from "The GeoTIFF ". */
PRINTF_LIKE(2) Status tiff_fail_unsupported(TiffFile *file, const char *format, ...);
