#include "core/picture/life_palette.h"

#include <stdlib.h>
#include <string.h>

enum {
    PALER_SHADES_MAX = 11,
    PALEST_PERCENT = 40, /* Of the way from the background, so that a lone cell still shows. */
    GRID_PERCENT = 16,
};

static Colour colour_of(uint32_t rgb)
{
    return (Colour){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb};
}

static int distance(Colour a, Colour b)
{
    return abs(a.red - b.red) + abs(a.green - b.green) + abs(a.blue - b.blue);
}

/* A palette holds three colours fewer than a rule may have. Those then take the nearest. */
static uint8_t ink_for(Raster *raster, Colour colour)
{
    unsigned nearest = raster->colours;
    int least = raster->colours < PALETTE_MAX ? 1 : INT16_MAX;
    for (unsigned ink = INK_FIRST_OWN; ink < raster->colours; ink++) {
        if (distance(raster->palette[ink], colour) < least) {
            least = distance(raster->palette[ink], colour);
            nearest = ink;
        }
    }
    if (nearest == raster->colours)
        raster_add_colour(raster, colour);
    return (uint8_t)nearest;
}

/* As many as the palette has room for. */
static void add_shades(Raster *raster)
{
    unsigned inks = raster->colours - INK_FIRST_OWN;
    raster->shade_stride = inks;
    raster->paler_shades = MIN((PALETTE_MAX - raster->colours) / inks, (unsigned)PALER_SHADES_MAX);
    for (unsigned shade = 1; shade <= raster->paler_shades; shade++) {
        unsigned percent = 100 - (100 - PALEST_PERCENT) * shade / raster->paler_shades;
        for (unsigned ink = INK_FIRST_OWN; ink < INK_FIRST_OWN + inks; ink++)
            raster_add_colour(raster, colour_between(raster->palette[INK_BLANK],
                                                     raster->palette[ink], percent, 100));
    }
}

void life_palette_set(const Rule *rule, const PictureStyle *style, Raster *raster)
{
    uint32_t colours[STATES_MAX];
    rule_colours(rule, colours);
    memcpy(colours, style->colours, style->colour_count * sizeof *colours);

    Colour blank = colour_of(colours[0]), white = colour_of(0xFFFFFF);
    bool is_dark = distance(blank, white) > distance(blank, (Colour){0});
    raster->palette[INK_BLANK] = blank;
    raster->palette[INK_GRID] =
        colour_between(blank, is_dark ? white : (Colour){0}, GRID_PERCENT, 100);
    for (unsigned state = 1; state < rule_states(rule); state++)
        raster->state_inks[state] = ink_for(raster, colour_of(colours[state]));
    if (raster->layout.zoom > 1)
        add_shades(raster);
}
