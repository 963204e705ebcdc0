#include "tests/fuzz/terrain_check.h"

Status fuzz_one(Job *job, Text input)
{
    check_terrain(job, input, "0:rotten,1..9:target", true);
    check_terrain(job, input, "9999.9:empty,0..0.1:rotten,other:2", false);
    return check_terrain(job, input, NULL, false);
}
