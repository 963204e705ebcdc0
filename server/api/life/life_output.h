/* The forms in which a Life result is sent. */
#pragma once

#include "core/picture/life_picture.h"
#include "server/api/life/life_input.h"
#include "server/api/picture_options.h"

typedef enum {
    OUTPUT_BOARD,
    OUTPUT_CELLS,
    OUTPUT_RLE,
    OUTPUT_PLAINTEXT,
    OUTPUT_MACROCELL,
    OUTPUT_SUMMARY,
    OUTPUT_PNG, /* From here on they are pictures. */
    OUTPUT_SVG,
    OUTPUT_GIF,
} OutputForm;

typedef struct {
    bool is_animated; /* The route shows many generations. */
    OutputForm form;
    Rect window;
    bool has_form, has_window, includes_setup;
    PictureStyle style;
} LifeOutput;

/* Read into a LifeOutput, which starts zeroed but for `is_animated`. */
extern const Option life_output_options[], frames_output_options[], life_include_options[];

static inline bool reads_life_output(const OptionTable *table)
{
    return table->options == life_output_options || table->options == frames_output_options;
}

/* The form that was asked for, or else the one that came in. */
OutputForm life_output_form(const LifeInput *input, const LifeOutput *output);

/* Fills in the defaults, and refuses what cannot be written before any work is spent on it. */
MUST_CHECK Status life_output_settle(Job *job, const LifeInput *input, LifeOutput *output);

bool life_output_is_file(const LifeOutput *output);

/* The rectangle to show, given the bounds of what lives. */
Rect life_output_view(const LifeInput *input, const LifeOutput *output, Rect bounds);

/* Whether the view is a window or a finite grid, which stays wherever the cells go. */
bool life_output_view_is_fixed(const LifeInput *input, const LifeOutput *output);
/* What a picture shows, given the subject of all its cells. */
LifeScene life_output_scene(const LifeInput *input, const LifeOutput *output, Subject cells);

/* Appends the pattern as it now stands, as one line of JSON. */
MUST_CHECK Status life_output_json(Job *job, const LifeInput *input, const LifeOutput *output,
                                   Buffer *out);
/* Appends it as a bare file. */
MUST_CHECK Status life_output_file(Job *job, const LifeInput *input, const LifeOutput *output,
                                   Buffer *out);

/* After a result that did not fit: gives the problem the summary as its members. */
Status life_output_explain_limit(Job *job, const LifeInput *input, Reply *reply);
