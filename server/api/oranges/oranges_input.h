/* What a request to /oranges asks for. */
#pragma once

#include "core/oranges/search/spread.h"
#include "core/picture/picture_style.h"
#include "server/api/endpoint.h"
#include "server/api/oranges/oranges_places.h"

typedef enum {
    INCLUDE_GRID,
    INCLUDE_TIMES,
    INCLUDE_NEAREST,
    INCLUDE_TIMELINE,
    INCLUDE_REGIONS,
    INCLUDE_FLOW,
    INCLUDE_INPUT,
    INCLUDES,
} Include;

typedef enum { ORANGES_JSON, ORANGES_PNG, ORANGES_GIF, ORANGES_CSV, ORANGES_ASC } OrangesForm;

typedef struct {
    Terrain terrain;
    SpreadOptions spread; /* Complete, with what the reply needs recorded. */
    Sources sources;
    bool include[INCLUDES];
    Targets targets;
    bool has_paths; /* The reply has them, even if the list of targets is empty. */
    OrangesForm form;
    PictureStyle style;
} OrangesInput;

static inline bool oranges_form_is_picture(OrangesForm form)
{
    return form == ORANGES_PNG || form == ORANGES_GIF;
}

/* On failure there is nothing to free. */
MUST_CHECK Status oranges_input_read(Job *job, const Request *request, OrangesInput *input);
void oranges_input_free(Job *job, OrangesInput *input);
