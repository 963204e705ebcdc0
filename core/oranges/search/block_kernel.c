/* SSE2 or NEON where the CPU has them; elsewhere the compiler splits the vectors. */
#define VECTOR_BYTES 16
#define KERNEL_NAME block_kernel_portable
#include "core/oranges/search/block_kernel_template.h"
