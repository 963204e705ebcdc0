/* A run as one looping GIF, through a viewport that never moves. */
#pragma once

#include "server/api/life_output.h"

/* Advances the input's pattern, and appends the file. */
MUST_CHECK Status life_animation_write(Job *job, LifeInput *input, const LifeOutput *output,
                                       uint64_t every, Buffer *out);
