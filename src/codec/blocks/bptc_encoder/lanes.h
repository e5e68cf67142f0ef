// Vectors in which each lane works on a block of its own. No lane sees another, and every
// operation rounds as IEEE 754 says, so a block's bytes do not depend on how many lanes there are.
// avx2.c defines LANES_ARE_AVX2 before it includes this; portable.c does not.
#pragma once

#include <math.h>
#include <stdint.h>

#ifdef __clang__
#pragma STDC FP_CONTRACT OFF // as GCC has it with -std=c11
#endif

#ifdef LANES_ARE_AVX2
#include <immintrin.h>
#define LANE_TARGET __attribute__((target("avx2")))
enum { LANE_COUNT = 8 };
#else
#define LANE_TARGET
enum { LANE_COUNT = 4 }; // what SSE2 and NEON hold
#endif

// Inlining turns the counts of subsets and channels into constants, and their loops unroll. With a
// sanitizer's checks in every copy, that would take a minute to compile.
#ifdef __SANITIZE_ADDRESS__
#define LANE_INLINE static __attribute__((noinline, unused)) LANE_TARGET
#else
#define LANE_INLINE static inline __attribute__((always_inline)) LANE_TARGET
#endif
#define LANE_FUNCTION static __attribute__((noinline)) LANE_TARGET

typedef float Floats __attribute__((vector_size(4 * LANE_COUNT)));
typedef int32_t Ints __attribute__((vector_size(4 * LANE_COUNT)));
typedef uint32_t Words __attribute__((vector_size(4 * LANE_COUNT)));
typedef Ints Flags; // what a comparison gives: all bits set, or none

// More than any block's error, and still finite after a few sums.
static const float HUGE_ERROR = 1e30F;

LANE_INLINE Floats splat(float value) {
    return value - (Floats){0};
}

LANE_INLINE Floats to_floats(Ints values) {
    return __builtin_convertvector(values, Floats);
}

LANE_INLINE Ints truncated(Floats values) {
    return __builtin_convertvector(values, Ints);
}

LANE_INLINE Floats only_if(Flags flags, Floats values) {
    return (Floats)(flags & (Ints)values);
}

#ifdef LANES_ARE_AVX2

LANE_INLINE Floats either(Flags flags, Floats yes, Floats no) {
    return _mm256_blendv_ps(no, yes, (Floats)flags);
}

LANE_INLINE Floats lesser(Floats a, Floats b) {
    return _mm256_min_ps(a, b);
}

LANE_INLINE Floats greater(Floats a, Floats b) {
    return _mm256_max_ps(a, b);
}

LANE_INLINE Floats square_root(Floats values) {
    return _mm256_sqrt_ps(values);
}

LANE_INLINE Floats rounded(Floats values) {
    return _mm256_round_ps(values, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}

#else

LANE_INLINE Floats either(Flags flags, Floats yes, Floats no) {
    return (Floats)((flags & (Ints)yes) | (~flags & (Ints)no));
}

LANE_INLINE Floats lesser(Floats a, Floats b) {
    return either(a < b, a, b);
}

LANE_INLINE Floats greater(Floats a, Floats b) {
    return either(a > b, a, b);
}

LANE_INLINE Floats square_root(Floats values) {
    return (Floats){sqrtf(values[0]), sqrtf(values[1]), sqrtf(values[2]), sqrtf(values[3])};
}

// For magnitudes below 2^22: the sum has no bits left for a fraction.
LANE_INLINE Floats rounded(Floats values) {
    return values + 0x1.8p23F - 0x1.8p23F;
}

#endif

LANE_INLINE Ints either_int(Flags flags, Ints yes, Ints no) {
    return (Ints)either(flags, (Floats)yes, (Floats)no);
}

// NaN becomes `low`.
LANE_INLINE Floats clamped(Floats values, float low, float high) {
    return lesser(greater(values, splat(low)), splat(high));
}
