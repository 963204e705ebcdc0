/*
 * Vector widths. A file named *_avx2.c or *_avx512.c is compiled for that instruction set, on
 * x86-64 only, and is reached only through a table chosen by the job's level.
 */
#pragma once

/* Each level includes those below it. */
typedef enum {
    SIMD_PORTABLE,
    SIMD_128,    /* SSE2 or NEON */
    SIMD_AVX2,   /* with BMI2 and POPCNT */
    SIMD_AVX512, /* F, BW and VL */
} SimdLevel;

/* The highest level that this CPU runs. */
SimdLevel simd_best(void);

const char *simd_name(SimdLevel level);
