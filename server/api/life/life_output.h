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

enum { INCLUDE_SETUP, LIFE_INCLUDES };

typedef struct {
    bool is_animated; /* The route shows many generations. */
    OutputForm form;
    Rect window;
    bool has_form, has_window;
    bool include[LIFE_INCLUDES];
    PictureStyle style;
} LifeOutput;

typedef struct {
    LifeInput input;
    LifeOutput output; /* It starts zeroed, except for `is_animated`. */
} LifeRequest;

/* Each is read into a LifeRequest. The first two are for /life and for /life/frames. */
extern const OptionTable life_output_table, frames_output_table, life_picture_table;

/* Fills in the defaults, and refuses what cannot be written before any work is spent on it. */
MUST_CHECK Status life_output_settle(Job *job, const LifeInput *input, LifeOutput *output);

bool life_output_is_file(const LifeOutput *output);

/* Whether the view is a window or a finite grid, which stays wherever the cells go. */
bool life_output_view_is_fixed(const LifeInput *input, const LifeOutput *output);
/* What a picture shows. `cells` covers all the live cells, unless the view is fixed. */
LifeScene life_output_scene(const LifeInput *input, const LifeOutput *output, Subject cells);

/* Appends the pattern as it now stands, as one line of JSON. */
MUST_CHECK Status life_output_json(Job *job, const LifeInput *input, const LifeOutput *output,
                                   Buffer *out);
/* Appends it as a bare file. */
MUST_CHECK Status life_output_file(Job *job, const LifeInput *input, const LifeOutput *output,
                                   Buffer *out);

/* After a result that was too large: adds the result's summary to the problem, as members. */
Status life_output_explain_limit(Job *job, const LifeInput *input, Reply *reply);
