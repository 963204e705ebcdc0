/* Steps a run from frame to frame: generations 0, every, 2 × every, ... and the last one. */
#pragma once

#include "core/life/engine/run.h"

typedef struct {
    Run *run;
    uint64_t every;
    uint64_t left; /* Generations still to go. */
    uint64_t lead; /* Generations to the first frame that is made. */
    bool begun;
} Frames;

/* Borrows the pattern. On success the caller ends with frames_free(). */
static inline Status frames_start(Job *job, Pattern *pattern, uint64_t generations, uint64_t every,
                                  Frames *frames)
{
    *frames = (Frames){.every = every, .left = generations};
    return run_start(job, pattern, ENGINE_AUTO, &frames->run);
}

static inline bool frames_remain(const Frames *frames)
{
    return !frames->begun || frames->left > 0;
}

/* Before the first frame: how many there are. */
static inline uint64_t frames_count(const Frames *frames)
{
    return 1 + frames->left / frames->every + (frames->left % frames->every != 0);
}

/* Before the first frame: leaves out this many, or all of them. */
static inline void frames_skip(Frames *frames, uint64_t count)
{
    if (count >= frames_count(frames))
        *frames = (Frames){.run = frames->run, .begun = true};
    else
        frames->lead = (uint64_t)MIN((Wide)count * frames->every, (Wide)frames->left);
}

/* Brings the pattern to the next frame. */
static inline Status frames_next(Job *job, Frames *frames)
{
    uint64_t step = frames->begun ? MIN(frames->every, frames->left) : frames->lead;
    frames->begun = true;
    frames->left -= step;
    return run_advance(job, frames->run, step);
}

static inline void frames_free(Job *job, Frames *frames)
{
    if (frames->run)
        run_free(job, frames->run);
    frames->run = NULL;
}
