#include "server/api/picture_options.h"

#include "core/picture/raster.h"

#include <string.h>

enum {
    SCALE_MAX = 1024,
    MARGIN_MAX = 1 << 15,
    DELAY_UNIT = 10,
    DELAY_MAX = UINT16_MAX * DELAY_UNIT
};

static Status read_unsigned(Value *value, int64_t least, int64_t most, unsigned *number)
{
    int64_t integer = 0;
    TRY(value_integer(value, least, most, &integer));
    *number = (unsigned)integer;
    return STATUS_OK;
}

static Status read_scale(Value *value, void *style)
{
    return read_unsigned(value, 1, SCALE_MAX, &((PictureStyle *)style)->scale);
}

static Status read_pixels(Value *value, void *style)
{
    return read_unsigned(value, 1, LAYOUT_PIXELS_MAX, &((PictureStyle *)style)->pixels);
}

static Status read_margin(Value *value, void *target)
{
    PictureStyle *style = target;
    style->has_margin = true;
    return read_unsigned(value, 0, MARGIN_MAX, &style->margin);
}

static Status read_gridlines(Value *value, void *target)
{
    PictureStyle *style = target;
    style->has_gridlines = true;
    return value_boolean(value, &style->gridlines);
}

/* As in CSS, each digit of three stands for two. */
static bool read_hex_colour(Text text, uint32_t *colour)
{
    text_take_prefix(&text, "#");
    *colour = 0;
    for (size_t i = 0; i < text.length; i++) {
        int digit = hex_digit_value(text.bytes[i]);
        if (digit < 0)
            return false;
        *colour = text.length == 3 ? *colour << 8 | (uint32_t)digit * 0x11
                                   : *colour << 4 | (uint32_t)digit;
    }
    return text.length == 3 || text.length == 6;
}

static Status read_colour(Value *value, void *target)
{
    PictureStyle *style = target;
    Word word;
    TRY(value_word(value, &word));
    if (style->colour_count == STATES_MAX)
        return value_fail(value, "is one too many: no rule has more than %d states.", STATES_MAX);
    if (!read_hex_colour(word_text(&word), &style->colours[style->colour_count++]))
        return value_fail(value, "must be a hex colour such as ff8000 or f80, not %s.",
                          text_quote(word_text(&word)).string);
    return STATUS_OK;
}

static Status read_colours(Value *value, void *style)
{
    /* A URL ends at a # that is not written %23, which leaves the parameter empty. */
    if (value->source == FROM_QUERY && value->text.length == 0)
        return value_fail(value, "is empty. Write colours without the #, as in ffffff,000000.");
    return value_each_item(value, read_colour, style);
}

static Status read_delay(Value *value, void *style)
{
    unsigned milliseconds = 0;
    TRY(read_unsigned(value, DELAY_UNIT, DELAY_MAX, &milliseconds));
    if (milliseconds % DELAY_UNIT)
        return value_fail(value,
                          "must be a multiple of %d, as a GIF counts in hundredths of a second.",
                          DELAY_UNIT);
    ((PictureStyle *)style)->delay = milliseconds / DELAY_UNIT;
    return STATUS_OK;
}

const Option picture_options[] = {
    {"scale", read_scale, "N", "Pixels a cell in a picture", .synonyms = "zoom cell_size"},
    {"pixels", read_pixels, "N", "The longer side to fit a picture to",
     .synonyms = "px resolution"},
    {"gridlines", read_gridlines, NULL, "Draw lines between cells", OPTION_SWITCH, "lines"},
    {0},
};

const Option life_picture_options[] = {
    {"margin", read_margin, "N", "Dead cells around a picture", .synonyms = "padding border"},
    {"colors", read_colours, "HEX,...", "A picture's colours, from state 0 up", OPTION_LIST,
     "colour colours palette background"},
    {0},
};

const Option animation_options[] = {
    {"delay", read_delay, "MS", "Milliseconds a GIF frame", .synonyms = "fps speed"},
    {0},
};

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
    if (given && !is_picture) {
        job_fail(job, STATUS_INVALID, "`%s` styles a picture, but `output` is not one.", given);
        return job_point_at(job, "/%s", given);
    }
    if (style->pixels && style->scale)
        return options_refuse(job, "pixels", "`pixels` and `scale` both set the size. Drop one.");
    if (style->gridlines && style->scale && style->scale < GRIDLINES_SCALE_MIN)
        return options_refuse(job, "gridlines",
                              "`gridlines` would hide the cells at a `scale` below 3.");
    return STATUS_OK;
}

SettingVerdict picture_options_judge(const PictureStyle *title, const PictureStyle *style)
{
    if (title->pixels && !style->pixels)
        return setting_verdict(title->pixels == LAYOUT_FITTED_SIDE && !style->scale);
    if (title->has_gridlines)
        return setting_verdict(title->gridlines == style->gridlines);
    if (title->colour_count)
        return setting_verdict(title->colour_count == style->colour_count &&
                               memcmp(title->colours, style->colours, sizeof style->colours) == 0);
    return SETTING_UNKNOWN;
}
