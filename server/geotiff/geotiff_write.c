/* Times have few repeated digits, so compression would take longer than the search and gain little.
 */
#include "server/geotiff/geotiff.h"

#include "server/geotiff/geotiff_tags.h"

enum { STRIP_BYTES = 64 << 10, HEADER_BYTES = 4096, BYTES_A_STRIP = 16 };

typedef struct {
    TiffFile file;
    const GeoTiffBand *band;
    size_t sample_bytes;
    uint32_t strip_rows;
    double *numbers; /* One row */
    void *strip;
} BandWriter;

static Status write_header(BandWriter *writer, const Georeference *map)
{
    const GeoTiffBand *band = writer->band;
    const uint32_t fields[][2] = {
        {TIFFTAG_IMAGEWIDTH, band->width},
        {TIFFTAG_IMAGELENGTH, band->height},
        {TIFFTAG_SAMPLESPERPIXEL, 1},
        {TIFFTAG_BITSPERSAMPLE, 8 * (uint32_t)writer->sample_bytes},
        {TIFFTAG_SAMPLEFORMAT, band->is_whole ? SAMPLEFORMAT_INT : SAMPLEFORMAT_IEEEFP},
        {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK},
        {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
        {TIFFTAG_COMPRESSION, COMPRESSION_NONE},
        {TIFFTAG_ROWSPERSTRIP, writer->strip_rows},
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        TRY(tiff_check(&writer->file, TIFFSetField(writer->file.tiff, fields[i][0], fields[i][1])));
    return geotiff_tags_write(&writer->file, map, band->no_data);
}

static Status write_strip(BandWriter *writer, uint32_t index)
{
    size_t top = (size_t)index * writer->strip_rows;
    const GeoTiffBand *band = writer->band;
    size_t rows = MIN(writer->strip_rows, band->height - top), width = band->width;
    for (size_t row = 0; row < rows; row++) {
        double *numbers = band->is_whole ? writer->numbers : (double *)writer->strip + row * width;
        band->get_row(band, top + row, numbers);
        for (size_t col = 0; band->is_whole && col < width; col++)
            ((int32_t *)writer->strip)[row * width + col] = (int32_t)numbers[col];
    }
    tmsize_t size = (tmsize_t)(rows * width * writer->sample_bytes);
    return tiff_check(&writer->file,
                      TIFFWriteEncodedStrip(writer->file.tiff, index, writer->strip, size) == size);
}

static Status write_file(Job *job, BandWriter *writer, const Georeference *map, Buffer *out)
{
    const GeoTiffBand *band = writer->band;
    size_t row_bytes = band->width * writer->sample_bytes;
    writer->strip_rows = (uint32_t)MIN(MAX(STRIP_BYTES / row_bytes, 1), band->height);
    size_t table_bytes = BYTES_A_STRIP * (size_t)(band->height / writer->strip_rows + 1);
    size_t size = HEADER_BYTES + table_bytes + row_bytes * band->height;
    /* At once, so that a huge reply is never copied to grow. */
    TRY(buffer_check_room(job, out, (Wide)row_bytes * band->height));
    TRY(buffer_reserve(job, out, out->limit ? MIN(size, out->limit) : size));
    writer->numbers = job_alloc(job, band->width, sizeof *writer->numbers);
    if (!writer->numbers)
        return STATUS_NO_MEMORY;
    writer->strip = job_alloc(job, writer->strip_rows, row_bytes);
    if (!writer->strip)
        return STATUS_NO_MEMORY;

    TRY(tiff_open_to_write(job, out, size > INT32_MAX, &writer->file));
    TRY(tiff_allow(&writer->file, 2 * table_bytes + 2 * row_bytes));
    TRY(write_header(writer, map));
    for (uint32_t index = 0; (size_t)index * writer->strip_rows < band->height; index++)
        TRY(write_strip(writer, index));
    return tiff_check(&writer->file, TIFFWriteDirectory(writer->file.tiff));
}

Status geotiff_write(Job *job, const GeoTiffBand *band, const Georeference *map, Buffer *out)
{
    if (band->width == 0 || band->height == 0)
        return job_fail(job, STATUS_INVALID, "The grid has no cells, and a GeoTIFF needs one.");
    BandWriter writer = {
        .file.job = job,
        .band = band,
        .sample_bytes = band->is_whole ? sizeof(int32_t) : sizeof(double),
    };
    Status status = write_file(job, &writer, map, out);
    tiff_close(&writer.file);
    job_free(job, writer.numbers);
    job_free(job, writer.strip);
    return status;
}
