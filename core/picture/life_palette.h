/* The colours of a picture of Life: the style's, else the rule's. */
#pragma once

#include "core/life/rule/rule.h"
#include "core/picture/picture_style.h"
#include "core/picture/raster.h"

enum { INK_ALIVE = INK_FIRST_OWN };

/* Gives a new raster its palette, with state 0 as the background, and each state its ink. */
void life_palette_set(const Rule *rule, const PictureStyle *style, Raster *raster);
