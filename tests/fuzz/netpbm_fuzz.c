#include "tests/fuzz/terrain_check.h"

Status fuzz_one(Job *job, Text input)
{
    check_terrain(job, input, "0:rotten,1..9:target", true);
    check_terrain(job, input, "1..255:fresh,other:empty", false);
    return check_terrain(job, input, NULL, false);
}
