/* The options that style a picture of either Life or oranges. */
#pragma once

#include "core/picture/picture_style.h"
#include "server/api/options.h"

/* Both are read into a zeroed PictureStyle. The second is for the routes that can write a GIF. */
extern const OptionTable picture_table, animation_table;

/* Refuses options that do not go together, or that style a reply which is not a picture. */
MUST_CHECK Status picture_options_check(Job *job, const PictureStyle *style, bool is_picture);
