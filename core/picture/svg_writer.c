/*
 * Each ink is one path. A square dot is one unit wide and high. A hexagon is two wide and four
 * high, and its rows are three apart, so that all its corners are whole numbers.
 */
#include "core/picture/svg_writer.h"

#include <inttypes.h>

#define HEXAGON "l1 1v2l-1 1l-1-1v-2z"

typedef struct {
    Job *job;
    const Raster *raster;
    const HexStrip *strip;
    Buffer *out;
} Svg;

static unsigned rgb_of(const Svg *svg, unsigned ink)
{
    Colour colour = svg->raster->palette[ink];
    return (unsigned)colour.red << 16 | (unsigned)colour.green << 8 | colour.blue;
}

static Status write_opening(const Svg *svg)
{
    const Layout *dots = &svg->raster->layout;
    Layout picture = svg->strip ? hex_layout(dots, *svg->strip) : *dots;
    size_t width = svg->strip ? (size_t)svg->strip->width : dots->columns;
    size_t height = svg->strip ? 3 * dots->rows + 1 : dots->rows;
    size_t pixels_across = picture.columns * picture.scale,
           pixels_down = picture.rows * picture.scale;
    TRY(buffer_printf(svg->job, svg->out,
                      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%zu\" height=\"%zu\" "
                      "viewBox=\"0 0 %zu %zu\"%s>\n"
                      "<rect width=\"100%%\" height=\"100%%\" fill=\"#%06x\"/>\n",
                      pixels_across, pixels_down, pixels_across, pixels_down,
                      svg->strip ? "" : " shape-rendering=\"crispEdges\"", rgb_of(svg, INK_BLANK)));
    return buffer_printf(svg->job, svg->out, "<g transform=\"scale(%.9g %.9g)\">\n",
                         (double)pixels_across / (double)width,
                         (double)pixels_down / (double)height);
}

static Status write_hexagons(const Svg *svg, size_t column, size_t row, size_t count)
{
    for (size_t i = column; i < column + count; i++) {
        int64_t middle = 2 * (int64_t)i + 1 - (int64_t)row - svg->strip->left;
        if (middle >= 0 && middle <= svg->strip->width)
            TRY(buffer_printf(svg->job, svg->out, "M%" PRId64 " %zu" HEXAGON, middle, 3 * row));
        TRY(job_poll(svg->job, 300));
    }
    return STATUS_OK;
}

static Status write_runs(const Svg *svg, size_t row, uint8_t ink)
{
    const uint8_t *dots = raster_row(svg->raster, row), *end = dots + svg->raster->layout.columns;
    for (const uint8_t *next = dots; (next = memchr(next, ink, (size_t)(end - next)));) {
        size_t column = (size_t)(next - dots), count = 0;
        for (; next < end && *next == ink; next++)
            count++;
        TRY(svg->strip ? write_hexagons(svg, column, row, count)
                       : buffer_printf(svg->job, svg->out, "M%zu %zuh%zuv1h-%zuz", column, row,
                                       count, count));
        TRY(job_poll(svg->job, 300));
    }
    return job_poll(svg->job, 20 + svg->raster->layout.columns / 8);
}

static Status write_ink(const Svg *svg, uint8_t ink)
{
    const Layout *layout = &svg->raster->layout;
    if (!memchr(svg->raster->dots, ink, layout->rows * layout->columns))
        return job_poll(svg->job, layout->rows * layout->columns / 8);
    TRY(buffer_printf(svg->job, svg->out, "<path fill=\"#%06x\" d=\"", rgb_of(svg, ink)));
    for (size_t row = 0; row < layout->rows; row++)
        TRY(write_runs(svg, row, ink));
    return buffer_append_string(svg->job, svg->out, "\"/>\n");
}

static Status write_gridlines(const Svg *svg)
{
    const Layout *layout = &svg->raster->layout;
    TRY(buffer_printf(
        svg->job, svg->out,
        "<path fill=\"none\" stroke=\"#%06x\" vector-effect=\"non-scaling-stroke\" d=\"",
        rgb_of(svg, raster_grid_ink(svg->raster))));
    if (svg->strip) {
        for (size_t row = 0; row < layout->rows; row++)
            TRY(write_hexagons(svg, 0, row, layout->columns));
    } else {
        for (size_t row = 0; row <= layout->rows; row++)
            TRY(buffer_printf(svg->job, svg->out, "M0 %zuh%zu", row, layout->columns));
        for (size_t column = 0; column <= layout->columns; column++)
            TRY(buffer_printf(svg->job, svg->out, "M%zu 0v%zu", column, layout->rows));
    }
    return buffer_append_string(svg->job, svg->out, "\"/>\n");
}

Status raster_write_svg(Job *job, const Raster *raster, const HexStrip *strip, Buffer *out)
{
    Svg svg = {job, raster, strip, out};
    TRY(write_opening(&svg));
    for (unsigned ink = raster_first_own_ink(raster); ink < raster->colours; ink++)
        TRY(write_ink(&svg, (uint8_t)ink));
    if (raster->layout.ruled)
        TRY(write_gridlines(&svg));
    return buffer_append_string(job, out, "</g>\n</svg>\n");
}
