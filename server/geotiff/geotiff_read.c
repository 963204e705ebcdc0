/*
 * All that can be refused by the header is, before a cell is decoded. Then the file is decoded one
 * row of blocks at a time, where a block is a tile or a strip, and each row of cells goes to the
 * legend. So the numbers are never held whole.
 */
#include "server/geotiff/geotiff.h"

#include "core/base/real.h"
#include "core/format/grid/raster_values.h"
#include "server/geotiff/geotiff_tags.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    DIRECTORIES_MAX = 64,
    TILE_CELLS_MAX = 4096 * 4096, /* A tile is decoded in one call, which cannot be stopped. */
    STRIP_BYTES_MAX = 8 << 20,    /* A larger strip is decoded a row at a time. */
    NUMBERS_A_BATCH = 1024,
};

/* Widens `count` samples of a row, from the one at `first` on. */
typedef void Widener(const void *row, size_t first, size_t count, unsigned bits, double *numbers);

typedef struct {
    TiffFile file;
    GridRows rows;
    RasterValues values;
    uint32_t width, height;
    uint16_t bits, format;
    Widener *widen;
    bool names_no_data;

    bool is_tiled, by_rows; /* By rows: each row of a large strip counts as a block. */
    uint32_t block_width, block_height, blocks_across;
    size_t row_bytes, block_bytes; /* Of a decoded block */
    char *blocks;                  /* One row of them */
    bool *is_sparse;               /* For each of those: the file leaves it out. */
} Reader;

bool geotiff_detect(Text file)
{
    static const char magics[][4] = {
        {'I', 'I', 42, 0}, {'I', 'I', 43, 0}, {'M', 'M', 0, 42}, {'M', 'M', 0, 43}};
    for (size_t i = 0; i < COUNT_OF(magics) && file.length >= sizeof magics[i]; i++)
        if (memcmp(file.bytes, magics[i], sizeof magics[i]) == 0)
            return true;
    return false;
}

/* Samples. libtiff has put them in this machine's byte order. */

/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses. */
#define WIDENER(name, Type)                                                                       \
    static void name(const void *row, size_t first, size_t count, unsigned bits, double *numbers) \
    {                                                                                             \
        (void)bits;                                                                               \
        for (size_t i = 0; i < count; i++)                                                        \
            numbers[i] = (double)((const Type *)row)[first + i];                                  \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

WIDENER(widen_uint8, uint8_t)
WIDENER(widen_uint16, uint16_t)
WIDENER(widen_uint32, uint32_t)
WIDENER(widen_uint64, uint64_t)
WIDENER(widen_int8, int8_t)
WIDENER(widen_int16, int16_t)
WIDENER(widen_int32, int32_t)
WIDENER(widen_int64, int64_t)
WIDENER(widen_float, float)
WIDENER(widen_double, double)

/* IEEE 754's binary16: a sign, five bits of exponent and ten of fraction. */
static void widen_half(const void *row, size_t first, size_t count, unsigned bits, double *numbers)
{
    (void)bits;
    for (size_t i = 0; i < count; i++) {
        int half = ((const uint16_t *)row)[first + i];
        int exponent = half >> 10 & 31, fraction = half & 1023;
        double size = exponent == 31  ? (fraction ? NAN : INFINITY)
                      : exponent == 0 ? ldexp(fraction, -24)
                                      : ldexp(1024 + fraction, exponent - 25);
        numbers[i] = half >> 15 ? -size : size;
    }
}

/* GDAL's NBITS: a row is a string of bits, the highest first. */
static void widen_packed(const void *row, size_t first, size_t count, unsigned bits,
                         double *numbers)
{
    const uint8_t *bytes = row;
    for (size_t i = 0; i < count; i++) {
        size_t start = (first + i) * bits, end = start + bits;
        uint64_t word = 0;
        for (size_t byte = start / 8; byte < (end + 7) / 8; byte++)
            word = word << 8 | bytes[byte];
        numbers[i] = (double)(word >> -end % 8 & ((UINT64_C(1) << bits) - 1));
    }
}

/* Or NULL. Writers do not agree on the byte order of 24 bits. */
static Widener *widener_for(unsigned format, unsigned bits)
{
    static const struct {
        unsigned format, bits;
        Widener *widen;
    } types[] = {
        {SAMPLEFORMAT_UINT, 8, widen_uint8},     {SAMPLEFORMAT_INT, 8, widen_int8},
        {SAMPLEFORMAT_UINT, 16, widen_uint16},   {SAMPLEFORMAT_INT, 16, widen_int16},
        {SAMPLEFORMAT_UINT, 32, widen_uint32},   {SAMPLEFORMAT_INT, 32, widen_int32},
        {SAMPLEFORMAT_UINT, 64, widen_uint64},   {SAMPLEFORMAT_INT, 64, widen_int64},
        {SAMPLEFORMAT_IEEEFP, 16, widen_half},   {SAMPLEFORMAT_IEEEFP, 32, widen_float},
        {SAMPLEFORMAT_IEEEFP, 64, widen_double},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (types[i].format == format && types[i].bits == bits)
            return types[i].widen;
    return format == SAMPLEFORMAT_UINT && bits < 32 && bits % 8 ? widen_packed : NULL;
}

/* The header */

static uint16_t short_field(const Reader *reader, uint32_t tag, uint16_t otherwise)
{
    TIFFGetField(reader->file.tiff, tag, &otherwise);
    return otherwise;
}

static uint32_t long_field(const Reader *reader, uint32_t tag, uint32_t otherwise)
{
    TIFFGetField(reader->file.tiff, tag, &otherwise);
    return otherwise;
}

static Status check_compression(Reader *reader)
{
    uint16_t scheme = short_field(reader, TIFFTAG_COMPRESSION, COMPRESSION_NONE);
    bool is_read = scheme == COMPRESSION_NONE || scheme == COMPRESSION_LZW ||
                   scheme == COMPRESSION_ADOBE_DEFLATE || scheme == COMPRESSION_DEFLATE ||
                   scheme == COMPRESSION_ZSTD || scheme == COMPRESSION_PACKBITS;
    if (is_read && TIFFIsCODECConfigured(scheme))
        return STATUS_OK;
    const TIFFCodec *codec = TIFFFindCODEC(scheme);
    return tiff_fail_unsupported(&reader->file,
                                 "has compression %u (%s), which Grove does not read. Save it with "
                                 "gdal_translate -co COMPRESS=DEFLATE.",
                                 scheme, codec ? codec->name : "unknown");
}

static Status read_type(Reader *reader)
{
    TiffFile *file = &reader->file;
    unsigned bands = short_field(reader, TIFFTAG_SAMPLESPERPIXEL, 1);
    if (bands != 1 || long_field(reader, TIFFTAG_IMAGEDEPTH, 1) != 1)
        return tiff_fail_unsupported(file,
                                     "has %u bands, but a map has one, and no alpha. Choose one "
                                     "with gdal_translate -b 1.",
                                     bands != 1 ? bands
                                                : long_field(reader, TIFFTAG_IMAGEDEPTH, 1));
    reader->bits = short_field(reader, TIFFTAG_BITSPERSAMPLE, 1);
    reader->format = short_field(reader, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    reader->widen = widener_for(reader->format, reader->bits);
    if (!reader->widen)
        return tiff_fail_unsupported(file,
                                     "holds %s of %u bits, which Grove does not read. Save it with "
                                     "gdal_translate -ot Float64.",
                                     reader->format >= SAMPLEFORMAT_COMPLEXINT ? "complex numbers"
                                                                               : "numbers",
                                     reader->bits);
    if (short_field(reader, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT) != ORIENTATION_TOPLEFT)
        return tiff_fail_unsupported(file, "has an orientation tag that turns or mirrors it, which "
                                           "a GIS ignores and a viewer obeys. Save it upright.");
    return check_compression(reader);
}

static Status read_size(Reader *reader)
{
    uint32_t width = reader->width = long_field(reader, TIFFTAG_IMAGEWIDTH, 0);
    uint32_t height = reader->height = long_field(reader, TIFFTAG_IMAGELENGTH, 0);
    if (width && height && MAX(width, height) <= GEOTIFF_SIDE_MAX &&
        (uint64_t)width * height <= GEOTIFF_CELLS_MAX)
        return STATUS_OK;
    return job_fail(reader->file.job, STATUS_INVALID,
                    "The GeoTIFF is too large, or empty: it has %" PRIu32 " rows of %" PRIu32
                    " cells. A map has at most 16384 by 16384 in all, and %d on a side. Cut or "
                    "resample it with gdal_translate.",
                    height, width, GEOTIFF_SIDE_MAX);
}

/* A GIS reads the numbers as stored. Only in a file with no place may the greys be meant instead.
 */
static Status check_not_picture(Reader *reader)
{
    unsigned kind = short_field(reader, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    if (georeference_has_place(&reader->rows.georeference) ||
        (kind != PHOTOMETRIC_PALETTE && kind != PHOTOMETRIC_MINISWHITE))
        return STATUS_OK;
    return job_fail(reader->file.job, STATUS_AMBIGUOUS,
                    "The TIFF has no place on a map, and %s, so its cells may be its numbers or "
                    "its greys. Save the one that you mean as a grey PNG.",
                    kind == PHOTOMETRIC_PALETTE ? "has a palette" : "stores white as 0");
}

/* GDAL cuts a number's last bits off to make it a half float, so -9999 is stored as -9992. */
static double as_half(double number)
{
    int exponent = 0;
    double fraction = frexp(number, &exponent);
    return exponent > 16 ? copysign(INFINITY, number)
                         : ldexp(trunc(fraction * 2048), exponent - 11);
}

static Status read_no_data(Reader *reader)
{
    RasterValues *values = &reader->values;
    Georeference *map = &reader->rows.georeference;
    TRY(geotiff_tags_read_no_data(&reader->file, &values->no_data, &reader->names_no_data));
    values->are_integers = reader->format != SAMPLEFORMAT_IEEEFP;
    if (reader->widen == widen_float && isfinite((float)values->no_data))
        values->no_data = (float)values->no_data; /* As GDAL reports it */
    if (reader->names_no_data)
        snprintf(map->no_data, sizeof map->no_data, "%s", exact_text(values->no_data).string);
    if (reader->widen == widen_half)
        values->no_data = as_half(values->no_data);
    return STATUS_OK;
}

static Status read_layout(Reader *reader)
{
    TIFF *tiff = reader->file.tiff;
    reader->is_tiled = TIFFIsTiled(tiff);
    uint64_t width = reader->is_tiled ? long_field(reader, TIFFTAG_TILEWIDTH, 0) : reader->width;
    uint64_t height = reader->is_tiled ? long_field(reader, TIFFTAG_TILELENGTH, 0)
                                       : MIN(long_field(reader, TIFFTAG_ROWSPERSTRIP, UINT32_MAX),
                                             reader->height);
    if (width == 0 || height == 0)
        return tiff_fail_damaged(&reader->file, "its blocks have no size");
    /* Tiles reach past the edges, and what lies there is decoded too. */
    if (reader->is_tiled &&
        (width * height > TILE_CELLS_MAX ||
         (reader->width + width) * (reader->height + height) > 4 * (uint64_t)GEOTIFF_CELLS_MAX))
        return tiff_fail_unsupported(&reader->file,
                                     "has tiles of %" PRIu64 " by %" PRIu64 " cells, which are too "
                                     "large. Save it again with gdal_translate.",
                                     width, height);
    reader->row_bytes = (width * reader->bits + 7) / 8;
    reader->by_rows = !reader->is_tiled && reader->row_bytes * height > STRIP_BYTES_MAX;
    reader->block_width = (uint32_t)width;
    reader->block_height = reader->by_rows ? 1 : (uint32_t)height;
    reader->block_bytes = reader->row_bytes * reader->block_height;
    reader->blocks_across = (uint32_t)((reader->width + width - 1) / width);
    return STATUS_OK;
}

/* Refuses blocks that lie past the file's end, and finds the largest as it is stored. */
static Status measure_blocks(Reader *reader, size_t *largest)
{
    TiffFile *file = &reader->file;
    uint32_t count =
        TIFFIsTiled(file->tiff) ? TIFFNumberOfTiles(file->tiff) : TIFFNumberOfStrips(file->tiff);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t start = TIFFGetStrileOffset(file->tiff, i);
        uint64_t length = TIFFGetStrileByteCount(file->tiff, i);
        if (length && (start > file->input.length || length > file->input.length - start))
            return tiff_fail_cut_short(file);
        *largest = MAX(*largest, length);
        TRY(job_poll(file->job, 20));
    }
    return tiff_check(file, true);
}

/* The first image is the map. Those after it may only be its overviews, which are not needed. */
static Status check_other_images(Reader *reader)
{
    TiffFile *file = &reader->file;
    size_t count = 1, ignored = 0;
    for (;; count++) {
        uint32_t kind = long_field(reader, TIFFTAG_SUBFILETYPE, 0);
        if (kind & FILETYPE_MASK)
            return tiff_fail_unsupported(file, "has a mask. Turn that into a no-data value with "
                                               "gdalwarp -dstnodata.");
        if (!(kind & FILETYPE_REDUCEDIMAGE) != (count == 1) || count > DIRECTORIES_MAX)
            return job_fail(file->job, STATUS_AMBIGUOUS,
                            "The GeoTIFF holds several images, or only an overview, but a map is "
                            "one. Save the one that is meant with gdal_translate.");
        if (TIFFLastDirectory(file->tiff))
            break;
        TRY(tiff_check(file, TIFFReadDirectory(file->tiff)));
        TRY(measure_blocks(reader, &ignored));
    }
    return tiff_check(file, count == 1 || TIFFSetDirectory(file->tiff, 0));
}

/* The cells */

/* What is known to be needed: the cells' bits, and their costs and times. */
static Status check_memory(const Reader *reader)
{
    Job *job = reader->file.job;
    size_t cells = (size_t)reader->width * reader->height;
    size_t least = cells / 4 + (reader->rows.legend->has_costs ? 2 * sizeof(double) * cells : 0);
    return least <= job->memory_limit - job->memory_used ? STATUS_OK : job_out_of_memory(job);
}

static Status make_room(Reader *reader, size_t largest_stored)
{
    Job *job = reader->file.job;
    TRY(check_memory(reader));
    /* libtiff holds a block as it is stored, and a codec's window may be as large as it decoded. */
    size_t window = reader->by_rows ? MIN(reader->row_bytes * reader->height, (size_t)128 << 20)
                                    : reader->block_bytes;
    TRY(tiff_allow(&reader->file, largest_stored + window + reader->row_bytes));
    reader->blocks = job_alloc(job, reader->blocks_across, reader->block_bytes);
    if (!reader->blocks)
        return STATUS_NO_MEMORY;
    reader->is_sparse = job_alloc(job, reader->blocks_across, sizeof *reader->is_sparse);
    if (!reader->is_sparse)
        return STATUS_NO_MEMORY;
    return grid_rows_reserve(&reader->rows, (size_t)reader->width * reader->height);
}

static Status decode_block(Reader *reader, uint32_t top, uint32_t across)
{
    TiffFile *file = &reader->file;
    uint32_t index = reader->is_tiled
                         ? TIFFComputeTile(file->tiff, across * reader->block_width, top, 0, 0)
                         : TIFFComputeStrip(file->tiff, top, 0);
    reader->is_sparse[across] = TIFFGetStrileByteCount(file->tiff, index) == 0;
    if (reader->is_sparse[across])
        return STATUS_OK;
    TRY(job_poll(file->job, 500 + 4 * reader->block_bytes));
    char *block = reader->blocks + across * reader->block_bytes;
    if (reader->by_rows)
        return tiff_check(file, TIFFReadScanline(file->tiff, block, top, 0) == 1);
    size_t rows =
        reader->is_tiled ? reader->block_height : MIN(reader->block_height, reader->height - top);
    tmsize_t size = (tmsize_t)(rows * reader->row_bytes);
    tmsize_t decoded = reader->is_tiled ? TIFFReadEncodedTile(file->tiff, index, block, size)
                                        : TIFFReadEncodedStrip(file->tiff, index, block, size);
    return tiff_check(file, decoded == size);
}

/* As in GDAL, a block that the file leaves out is all no-data, or else all 0. */
static Status add_block_row(Reader *reader, uint32_t across, size_t row)
{
    const char *samples = reader->blocks + across * reader->block_bytes + row * reader->row_bytes;
    size_t width = MIN(reader->block_width, reader->width - across * reader->block_width);
    for (size_t done = 0; done < width; done += NUMBERS_A_BATCH) {
        double numbers[NUMBERS_A_BATCH];
        size_t count = MIN(width - done, (size_t)NUMBERS_A_BATCH);
        if (reader->is_sparse[across])
            for (size_t i = 0; i < count; i++)
                numbers[i] = reader->names_no_data ? reader->values.no_data : 0;
        else
            reader->widen(samples, done, count, reader->bits, numbers);
        TRY(raster_add_numbers(&reader->values, &reader->rows, numbers, count));
    }
    return STATUS_OK;
}

static Status read_cells(Reader *reader)
{
    reader->file.tags_are_read = true;
    for (uint32_t row = 0; row < reader->height; row++) {
        for (uint32_t across = 0; across < reader->blocks_across; across++) {
            if (row % reader->block_height == 0)
                TRY(decode_block(reader, row, across));
            TRY(add_block_row(reader, across, row % reader->block_height));
        }
        TRY(grid_rows_end_row(&reader->rows, (Position){0}));
    }
    return STATUS_OK;
}

static Status read_file(Reader *reader)
{
    size_t largest_stored = 0;
    TRY(read_size(reader));
    TRY(read_type(reader));
    TRY(read_layout(reader));
    TRY(geotiff_tags_read(&reader->file, reader->height, &reader->rows.georeference));
    TRY(check_not_picture(reader));
    TRY(read_no_data(reader));
    TRY(measure_blocks(reader, &largest_stored));
    TRY(check_other_images(reader));
    TRY(raster_values_start(&reader->values, &reader->rows));
    TRY(make_room(reader, largest_stored));
    return read_cells(reader);
}

Status geotiff_read(Job *job, Text file, GridOptions options, Terrain *terrain)
{
    *terrain = (Terrain){0};
    if (options.skip)
        return job_fail(job, STATUS_INVALID,
                        "`skip` counts lines of text, and a GeoTIFF has none. Drop it.");
    Reader reader = {.rows = grid_rows_start(job, &options)};
    Status status = tiff_open_to_read(job, file, &reader.file);
    if (status == STATUS_OK)
        status = read_file(&reader);
    tiff_close(&reader.file);
    job_free(job, reader.blocks);
    job_free(job, reader.is_sparse);
    return grid_rows_finish(&reader.rows, status, terrain);
}
