#include "core/base/simd.h"

SimdLevel simd_best(void)
{
#if defined(__x86_64__)
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("popcnt"))
        return SIMD_128;
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512bw") ||
        !__builtin_cpu_supports("avx512vl"))
        return SIMD_AVX2;
    return SIMD_AVX512;
#elif defined(__aarch64__)
    return SIMD_128;
#else
    return SIMD_PORTABLE;
#endif
}

const char *simd_name(SimdLevel level)
{
    static const char names[][9] = {"portable", "128-bit", "AVX2", "AVX-512"};
    return names[level];
}
