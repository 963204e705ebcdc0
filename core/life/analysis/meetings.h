/* Which objects ever come near each other, and when. Near means that they may share a neighbour. */
#pragma once

#include "core/life/analysis/constellation.h"

/* Later than any meeting. */
#define NEVER ((Wide)1 << 120)

typedef struct {
    size_t a, b;      /* Indices of objects. */
    Wide first, last; /* Generations. Objects of one velocity are near from -NEVER to NEVER. */
} Meeting;

typedef Status MeetingVisitor(void *context, Meeting meeting);

/* Visits each pair whose hulls ever come near, future or past, until the effort is spent. */
MUST_CHECK Status meetings_visit(Stepper *stepper, const Constellation *constellation,
                                 MeetingVisitor *visit, void *context);
