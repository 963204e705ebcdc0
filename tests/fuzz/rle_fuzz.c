#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/round_trip.h"

/* With no fixed opening, this also tries how formats are told apart. */
Status fuzz_one(Job *job, Text input)
{
    return fuzz_round_trip(job, "", input);
}
