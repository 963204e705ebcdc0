/* The reply member `input`: what Grove made of a request or a file, in one plain form. */
#pragma once

#include "server/api/oranges/oranges_input.h"
#include "server/base/json_writer.h"

/* Call it before the spread, which rots the input's own grid. */
MUST_CHECK Status oranges_write_input(Writer *writer, const OrangesInput *input);
