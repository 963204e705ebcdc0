#define VECTOR_BYTES 32
#define KERNEL_NAME block_kernel_avx2
#include "core/oranges/search/block_kernel_template.h"
