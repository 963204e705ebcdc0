/* The forms in which a Life result is sent. */
#pragma once

#include "server/api/life_input.h"

typedef enum {
    OUTPUT_BOARD,
    OUTPUT_CELLS,
    OUTPUT_RLE,
    OUTPUT_PLAINTEXT,
    OUTPUT_MACROCELL,
    OUTPUT_SUMMARY,
    OUTPUT_PNG,
    OUTPUT_GIF,
} OutputForm;

typedef struct {
    OutputForm form;
    Rect window;
    unsigned scale; /* 0 to fit. */
    bool has_form, has_window;
} LifeOutput;

/* `output`, `window` and `scale`, read into a zeroed LifeOutput. */
OptionTable life_output_options(LifeOutput *output);

/* Fills in the defaults, and refuses what cannot be written before any work is spent on it. */
MUST_CHECK Status life_output_settle(Job *job, const LifeInput *input, LifeOutput *output);

bool life_output_is_file(const LifeOutput *output);

/* The rectangle to show, given the bounds of what lives. */
Rect life_output_view(const LifeInput *input, const LifeOutput *output, Rect bounds);

/* Appends the pattern as it now stands, as one line of JSON. */
MUST_CHECK Status life_output_json(Job *job, const LifeInput *input, const LifeOutput *output,
                                   Buffer *out);
/* Appends it as a bare file. */
MUST_CHECK Status life_output_file(Job *job, const LifeInput *input, const LifeOutput *output,
                                   Buffer *out);

/* Turns a result that did not fit into advice, with the summary as the problem's members. */
Status life_output_explain_limit(Job *job, const LifeInput *input, Reply *reply);
