#include "core/life/kernel/kernel.h"

static const struct {
    const KernelLoops *loops;
    unsigned cost; /* Of B3/S23. */
} levels[] = {
    [SIMD_PORTABLE] = {&kernel_portable, 200},
    [SIMD_128] = {&kernel_128, 130},
#if defined(__x86_64__)
    [SIMD_AVX2] = {&kernel_avx2, 70},
    [SIMD_AVX512] = {&kernel_avx512, 35},
#endif
};

void kernel_init(Kernel *kernel, const Rule *rule, SimdLevel simd)
{
    circuit_compile(&kernel->circuit, rule);
    kernel->has_b0 = rule_has_b0(rule);
    kernel->loops = levels[simd].loops;
    kernel->cost = levels[simd].cost * circuit_cost(&kernel->circuit);
}
