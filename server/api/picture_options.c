#include "server/api/picture_options.h"

#include "core/picture/raster.h"
#include "server/api/title_options.h"

enum {
    SCALE_MAX = 1024,
    DELAY_UNIT = 10, /* A GIF counts in hundredths of a second, and the option in milliseconds. */
    DELAY_MAX = UINT16_MAX * DELAY_UNIT,
};

static const Option picture_options[] = {
    {"scale", AS_WHOLE(PictureStyle, scale, 1, SCALE_MAX), "N", "Pixels a cell in a picture",
     .synonyms = "zoom cell_size"},
    {"pixels", AS_WHOLE(PictureStyle, pixels, 1, LAYOUT_PIXELS_MAX), "N",
     "The longer side to fit a picture to", .synonyms = "px resolution"},
    {"gridlines", AS_SWITCH(PictureStyle, gridlines), NULL, "Draw lines between cells",
     .synonyms = "lines", .given = SETS(PictureStyle, has_gridlines)},
    {0},
};

static SettingVerdict judge_title(Job *job, const void *tried, const void *request)
{
    (void)job;
    const PictureStyle *title = tried, *style = request;
    if (title->pixels && !style->pixels)
        return setting_verdict(title->pixels == LAYOUT_FITTED_SIDE && !style->scale);
    if (title->has_gridlines)
        return setting_verdict(title->gridlines == style->gridlines);
    return SETTING_UNKNOWN;
}

const OptionTable picture_table = {picture_options, sizeof(PictureStyle), judge_title};

static Status read_delay(Value *value, void *hundredths)
{
    int64_t milliseconds = 0;
    TRY(value_integer(value, DELAY_UNIT, DELAY_MAX, &milliseconds));
    if (milliseconds % DELAY_UNIT)
        return value_fail(value,
                          "must be a multiple of %d, as a GIF counts in hundredths of a second.",
                          DELAY_UNIT);
    *(unsigned *)hundredths = (unsigned)(milliseconds / DELAY_UNIT);
    return STATUS_OK;
}

static const Option animation_options[] = {
    {"delay", AS_CUSTOM(PictureStyle, delay, read_delay), "MS", "Milliseconds a GIF frame",
     .synonyms = "fps speed"},
    {0},
};

const OptionTable animation_table = {animation_options, sizeof(PictureStyle), NULL};

static const char *first_given(const PictureStyle *style)
{
    return style->pixels         ? "pixels"
           : style->margin       ? "margin"
           : style->gridlines    ? "gridlines"
           : style->colour_count ? "colors"
           : style->delay        ? "delay"
                                 : NULL;
}

Status picture_options_check(Job *job, const PictureStyle *style, bool is_picture)
{
    const char *given = first_given(style);
    if (given && !is_picture)
        return options_refuse(job, given, "`%s` styles a picture, but `output` is not one.", given);
    if (style->pixels && style->scale)
        return options_refuse(job, "pixels", "`pixels` and `scale` both set the size. Drop one.");
    if (style->gridlines && style->scale && style->scale < GRIDLINES_SCALE_MIN)
        return options_refuse(job, "gridlines",
                              "`gridlines` would hide the cells at a `scale` below 3.");
    return STATUS_OK;
}
