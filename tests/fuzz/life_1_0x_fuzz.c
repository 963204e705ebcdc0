#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/round_trip.h"

Status fuzz_one(Job *job, Text input)
{
    return fuzz_round_trip(job, "#Life 1.0", input);
}
