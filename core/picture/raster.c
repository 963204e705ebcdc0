#include "core/picture/raster.h"

#include "core/base/cause.h"
#include "core/base/geometry.h"
#include "core/base/number.h"

#include <stdlib.h>
#include <string.h>

/* Layouts */

enum {
    SIDE_MAX = 65535, /* What a GIF can hold. */
    PIXELS_MAX = LAYOUT_PIXELS_MAX * LAYOUT_PIXELS_MAX,
    RULED_SCALE_MIN = 6, /* Smaller cells would be mostly line. */
};

static uint64_t divide_to_nearest(uint64_t dividend, uint64_t divisor)
{
    return MAX((dividend + divisor / 2) / divisor, 1);
}

static Layout layout_of(uint64_t width, uint64_t height, uint64_t scale, uint64_t zoom)
{
    return (Layout){
        .columns = (MAX(width, 1) - 1) / zoom + 1,
        .rows = (MAX(height, 1) - 1) / zoom + 1,
        .scale = scale,
        .zoom = zoom,
        .ruled = scale >= RULED_SCALE_MIN,
    };
}

static Layout fit_within(uint64_t width, uint64_t height, uint64_t pixels)
{
    uint64_t longest = MAX(MAX(width, height), 1);
    return layout_of(width, height, MAX(pixels / longest, 1), (longest - 1) / pixels + 1);
}

Status layout_plan(Job *job, uint64_t width, uint64_t height, uint64_t scale, Layout *layout)
{
    if (width == 0 || height == 0)
        width = height = 1;
    if (scale == 0) {
        uint64_t longest = MAX(width, height);
        *layout = layout_of(width, height, divide_to_nearest(LAYOUT_FITTED_SIDE, longest),
                            divide_to_nearest(longest, LAYOUT_FITTED_SIDE));
        return STATUS_OK;
    }
    if (MAX(width, height) > SIDE_MAX / scale || width * scale * height * scale > PIXELS_MAX) {
        job_fail(job, STATUS_TOO_LARGE,
                 "A picture of %s by %s cells at scale %s would be too large: it may have "
                 "%d pixels, and %d on a side.",
                 decimal(width).string, decimal(height).string, decimal(scale).string, PIXELS_MAX,
                 SIDE_MAX);
        return job_because(job, CAUSE_PICTURE_TOO_LARGE);
    }
    *layout = layout_of(width, height, scale, 1);
    return STATUS_OK;
}

Status layout_plan_styled(Job *job, uint64_t width, uint64_t height, const PictureStyle *style,
                          Layout *layout)
{
    if (style->pixels)
        *layout = fit_within(width, height, style->pixels);
    else
        TRY(layout_plan(job, width, height, style->scale, layout));
    if (style->has_gridlines)
        layout->ruled = style->gridlines && layout->scale >= GRIDLINES_SCALE_MIN;
    return STATUS_OK;
}

/* Rasters */

Status raster_init(Job *job, Layout layout, Raster *raster)
{
    *raster = (Raster){
        .layout = layout,
        .dots = job_alloc(job, layout.rows, layout.columns),
        .palette = {[INK_BLANK] = {255, 255, 255}, [INK_GRID] = {221, 225, 230}},
        .colours = INK_FIRST_OWN,
    };
    return raster->dots ? STATUS_OK : STATUS_NO_MEMORY;
}

Status raster_init_like(Job *job, Layout layout, const Raster *model, Raster *raster)
{
    TRY(raster_init(job, layout, raster));
    memcpy(raster->palette, model->palette, sizeof model->palette);
    raster->colours = model->colours;
    raster->inks_taken = model->inks_taken;
    return STATUS_OK;
}

void raster_free(Job *job, Raster *raster)
{
    job_free(job, raster->dots);
    raster->dots = NULL;
}

Colour colour_between(Colour from, Colour to, unsigned part, unsigned whole)
{
    unsigned rest = whole - part;
    return (Colour){(uint8_t)((from.red * rest + to.red * part) / whole),
                    (uint8_t)((from.green * rest + to.green * part) / whole),
                    (uint8_t)((from.blue * rest + to.blue * part) / whole)};
}

uint8_t raster_add_colour(Raster *raster, Colour colour)
{
    unsigned ink =
        raster->colours < PALETTE_MAX ? raster->colours++ : INK_FIRST_OWN - ++raster->inks_taken;
    raster->palette[ink] = colour;
    return (uint8_t)ink;
}

unsigned raster_ink_bits(const Raster *raster)
{
    unsigned bits = 1;
    while (1U << bits < raster->colours)
        bits++;
    return bits;
}

/* A gridline runs along the top and left of each cell, and along the picture's last pixels. */
void raster_draw_line(const Raster *raster, const uint8_t *dots, size_t column, size_t count,
                      size_t y, uint8_t *pixels)
{
    const Layout *layout = &raster->layout;
    uint8_t grid = raster_grid_ink(raster);
    size_t scale = layout->scale;
    bool ruled = layout->ruled;
    if (scale == 1) {
        memcpy(pixels, dots, count);
    } else if (ruled && (y % scale == 0 || y + 1 == layout->rows * scale)) {
        memset(pixels, grid, count * scale);
    } else {
        for (size_t i = 0; i < count; i++) {
            memset(pixels + i * scale, dots[i], scale);
            if (ruled)
                pixels[i * scale] = grid;
        }
        if (ruled && column + count == layout->columns)
            pixels[count * scale - 1] = grid;
    }
}

/* Hexagons */

/* Smaller hexagons are drawn as bricks, in rows of full height, so that no cell is lost. */
enum { POINTED_SCALE_MIN = 6 };
enum { NO_DOT = -1 };

/* In pixels. The points of one row's hexagons reach in between those of the next. */
typedef struct {
    int64_t width, pitch, point;
} Hexagon;

static Hexagon hexagon_of(const Layout *dots)
{
    int64_t width = (int64_t)dots->scale;
    if (width < POINTED_SCALE_MIN)
        return (Hexagon){width, width, 0};
    int64_t pitch = (width * 866 + 500) / 1000;
    return (Hexagon){width, pitch, (pitch + 1) / 3};
}

Layout hex_layout(const Layout *dots, HexStrip strip)
{
    Hexagon hexagon = hexagon_of(dots);
    int64_t lines = (int64_t)(strip.is_transposed ? dots->columns : dots->rows);
    size_t along = (size_t)(strip.width * hexagon.width + 1) / 2;
    size_t across = (size_t)(lines * hexagon.pitch + hexagon.point);
    return strip.is_transposed ? (Layout){across, along, .scale = 1, .zoom = 1}
                               : (Layout){along, across, .scale = 1, .zoom = 1};
}

typedef struct {
    const Layout *dots;
    HexStrip strip;
    Hexagon hexagon;
} HexLattice;

/* How many half dots a row is drawn to the right. */
static int64_t row_shift(HexRows rows, int64_t row)
{
    return rows == ROWS_LEAN ? -row : (row % 2 != 0) == (rows == ODD_ROWS_SHIFT);
}

/* The column and the row of the hexagon around a pixel, whether or not there is such a dot. */
static Point hexagon_at(const HexLattice *lattice, int64_t x, int64_t y)
{
    Hexagon hexagon = lattice->hexagon;
    HexStrip strip = lattice->strip;
    int64_t row = y / hexagon.pitch, down = y % hexagon.pitch, span = 2 * hexagon.width;
    int64_t shift = row_shift(strip.rows, row);
    /* In half pixels, from the left of the dot before the row's first. */
    int64_t across = 2 * x + 1 + (strip.left - shift) * hexagon.width + span;
    int64_t from_middle = llabs(across % span - hexagon.width);
    if (across >= 0 && (2 * down + 1) * hexagon.width < 2 * hexagon.point * from_middle) {
        row--;
        across += (shift - row_shift(strip.rows, row)) * hexagon.width;
    }
    return (Point){across / span - 1, row};
}

/* The index of the dot that a pixel shows. */
static int64_t dot_at(const HexLattice *lattice, int64_t x, int64_t y)
{
    bool is_transposed = lattice->strip.is_transposed;
    if ((is_transposed ? x : y) < 0)
        return NO_DOT;
    Point at = is_transposed ? hexagon_at(lattice, y, x) : hexagon_at(lattice, x, y);
    int64_t row = is_transposed ? at.x : at.y, column = is_transposed ? at.y : at.x;
    int64_t columns = (int64_t)lattice->dots->columns;
    bool inside = row >= 0 && row < (int64_t)lattice->dots->rows && column >= 0 && column < columns;
    return inside ? row * columns + column : NO_DOT;
}

/* A pixel is on a gridline if the pixel to its left or above it shows another dot. */
static bool is_on_line(const HexLattice *lattice, int64_t x, int64_t y, int64_t dot)
{
    return dot_at(lattice, x - 1, y) != dot || dot_at(lattice, x, y - 1) != dot;
}

Status hex_draw(Job *job, const Raster *dots, HexStrip strip, Raster *picture)
{
    HexLattice lattice = {&dots->layout, strip, hexagon_of(&dots->layout)};
    uint8_t grid = raster_grid_ink(dots);
    for (int64_t y = 0; y < (int64_t)picture->layout.rows; y++) {
        uint8_t *pixels = raster_row(picture, (size_t)y);
        for (int64_t x = 0; x < (int64_t)picture->layout.columns; x++) {
            int64_t dot = dot_at(&lattice, x, y);
            pixels[x] = dots->layout.ruled && is_on_line(&lattice, x, y, dot) ? grid
                        : dot == NO_DOT                                       ? INK_BLANK
                                                                              : dots->dots[dot];
        }
        TRY(job_poll(job, 20 * picture->layout.columns));
    }
    return STATUS_OK;
}
