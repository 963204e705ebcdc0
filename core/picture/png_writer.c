#include "core/picture/png_writer.h"

#include "core/base/png_host.h"

/* Deflating a pixel of noise costs about this much work. */
enum { WORK_A_PIXEL = 32 };

typedef struct {
    PngHost host;
    const Raster *raster;
    Buffer *out;
    uint8_t *pixels; /* One line */
} PngWriter;

static void append(png_structp png, png_bytep bytes, size_t count)
{
    PngWriter *writer = png_get_io_ptr(png);
    if (writer->host.status == STATUS_OK)
        writer->host.status = buffer_append(writer->host.job, writer->out, bytes, count);
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

static void write_header(const Raster *raster, png_structp png, png_infop info)
{
    const Layout *layout = &raster->layout;
    png_color palette[PALETTE_MAX];
    for (unsigned ink = 0; ink < raster->colours; ink++) {
        Colour colour = raster->palette[ink];
        palette[ink] = (png_color){colour.red, colour.green, colour.blue};
    }
    unsigned bits = raster_ink_bits(raster);
    png_set_IHDR(png, info, (png_uint_32)(layout->columns * layout->scale),
                 (png_uint_32)(layout->rows * layout->scale),
                 bits <= 2   ? 2
                 : bits <= 4 ? 4
                             : 8,
                 PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_PLTE(png, info, palette, (int)raster->colours);
    png_write_info(png, info);
    png_set_packing(png);
}

static Status write_file(PngWriter *writer, png_structp png, png_infop info)
{
    const Layout *layout = &writer->raster->layout;
    png_set_write_fn(png, writer, append, flush_nothing);
    write_header(writer->raster, png, info);
    for (size_t y = 0; y < layout->rows * layout->scale; y++) {
        TRY(writer->host.status);
        TRY(job_poll(writer->host.job, WORK_A_PIXEL * layout->columns * layout->scale));
        raster_draw_line(writer->raster, raster_row(writer->raster, y / layout->scale), 0,
                         layout->columns, y, writer->pixels);
        png_write_row(png, writer->pixels);
    }
    png_write_end(png, info);
    return writer->host.status;
}

/* libpng reports failure by a jump. Given a valid layout, it can only lack memory. */
static Status write_or_catch(PngWriter *writer, png_structp png, png_infop info)
{
    if (setjmp(png_jmpbuf(png)))
        return job_out_of_memory(writer->host.job);
    return write_file(writer, png, info);
}

Status raster_write_png(Job *job, const Raster *raster, Buffer *out)
{
    PngWriter writer = {.host = {.job = job}, .raster = raster, .out = out};
    writer.pixels = job_alloc(job, raster->layout.columns, raster->layout.scale);
    png_structp png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, NULL, png_host_jump_back,
                                                png_host_ignore_warning, &writer.host,
                                                png_host_allocate, png_host_release);
    png_infop info = png_create_info_struct(png);
    Status status =
        writer.pixels && info ? write_or_catch(&writer, png, info) : job_out_of_memory(job);
    png_destroy_write_struct(&png, &info);
    job_free(job, writer.pixels);
    return status;
}
