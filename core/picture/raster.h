/*
 * How cells become pixels. A picture is a grid of dots. A dot is one cell, drawn as a square of
 * pixels; or, zoomed out, a square of cells drawn as one pixel. A layout gives the sizes, and a
 * raster holds a byte for each dot: its ink, which is an index into the palette. The pixels are
 * only made when a file is written, a line at a time.
 */
#pragma once

#include "core/base/job.h"
#include "core/picture/picture_style.h"

enum { LAYOUT_FITTED_SIDE = 512, LAYOUT_PIXELS_MAX = 8192 };

typedef struct {
    size_t columns, rows; /* In dots; at least 1. */
    size_t scale;         /* The side of a dot, in pixels. */
    uint64_t zoom;        /* The side of a dot, in cells. */
    bool ruled;           /* Whether gridlines run between the dots. */
} Layout;

/*
 * Plans a picture of `width` by `height` cells. A `scale` of 0 fits it to about 512 pixels, and
 * never fails. Any other is kept, or refused with STATUS_TOO_LARGE. Large cells get gridlines.
 * Allocates nothing.
 */
MUST_CHECK Status layout_plan(Job *job, uint64_t width, uint64_t height, uint64_t scale,
                              Layout *layout);

/* Plans by a style. Its `pixels`, if set, asks for the largest picture that has no longer side. */
MUST_CHECK Status layout_plan_styled(Job *job, uint64_t width, uint64_t height,
                                     const PictureStyle *style, Layout *layout);

typedef struct {
    uint8_t red, green, blue;
} Colour;

/* The colour that lies `part / whole` of the way from one to the other. */
Colour colour_between(Colour from, Colour to, unsigned part, unsigned whole);

/* The inks that every palette starts with. The picture's own colours follow them. */
enum {
    INK_BLANK,
    INK_GRID,      /* The fine lines between large cells. */
    INK_UNCHANGED, /* A GIF's transparent colour. */
    INK_FIRST_OWN,
};

enum { PALETTE_MAX = 256 };

typedef struct {
    Layout layout;
    uint8_t *dots; /* In reading order. */
    Colour palette[PALETTE_MAX];
    unsigned colours;
    /* A picture with more colours of its own than fit takes INK_UNCHANGED, and then INK_GRID. */
    unsigned inks_taken;
} Raster;

/* The dots start unset. On failure there is nothing to free. */
MUST_CHECK Status raster_init(Job *job, Layout layout, Raster *raster);
/* The same, with the palette of another raster. */
MUST_CHECK Status raster_init_like(Job *job, Layout layout, const Raster *model, Raster *raster);
void raster_free(Job *job, Raster *raster);

/* Gives the colour an ink. There is room for 255 beside the blank. */
uint8_t raster_add_colour(Raster *raster, Colour colour);

/* The picture's own inks are those from this one up. */
static inline unsigned raster_first_own_ink(const Raster *raster)
{
    return INK_FIRST_OWN - raster->inks_taken;
}

static inline bool raster_has_unchanged_ink(const Raster *raster)
{
    return raster_first_own_ink(raster) > INK_UNCHANGED;
}

static inline uint8_t raster_grid_ink(const Raster *raster)
{
    return raster_first_own_ink(raster) > INK_GRID ? INK_GRID : INK_BLANK;
}

/* The fewest bits that tell all inks apart. */
unsigned raster_ink_bits(const Raster *raster);

static inline uint8_t *raster_row(const Raster *raster, size_t row)
{
    return raster->dots + row * raster->layout.columns;
}

/* Writes line `y` of the picture's pixels, for `count` dots that start at `column`. */
void raster_draw_line(const Raster *raster, const uint8_t *dots, size_t column, size_t count,
                      size_t y, uint8_t *pixels);

/*
 * Dots as hexagons. Under a hexagonal rule a cell has no north-east or south-west neighbour, so
 * each row is drawn half a cell to the left of the one above, and a rectangle of dots leans. A map
 * of hexagons shifts every other row to the right instead, and so stays upright.
 */

typedef enum { ROWS_LEAN, ODD_ROWS_SHIFT, EVEN_ROWS_SHIFT } HexRows;

/* The upright strip that a picture shows of the rows, in half dots from an unshifted first dot. */
typedef struct {
    int64_t left, width;
    HexRows rows;
    bool is_transposed; /* What is said of rows holds for the columns, which are shifted down. */
} HexStrip;

/* The layout of the picture, whose dots are single pixels. */
Layout hex_layout(const Layout *dots, HexStrip strip);

/* Draws the dots as hexagons on `picture`, which has the layout from hex_layout(). */
MUST_CHECK Status hex_draw(Job *job, const Raster *dots, HexStrip strip, Raster *picture);
