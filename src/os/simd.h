// SIMD with no intrinsics: plain loops over LANES values, which the compiler turns into vectors.
#pragma once

enum { LANES = 8 };

#define FOR_EACH_LANE(lane) _Pragma("omp simd") for (int32_t lane = 0; (lane) < LANES; (lane)++)

// Compiles a static function twice; the loader picks the copy that suits the processor. Both round
// alike. What the function calls joins in only if it is INLINED.
#ifdef __x86_64__
#define WIDE_IF_POSSIBLE __attribute__((target_clones("avx2", "default")))
#else
#define WIDE_IF_POSSIBLE
#endif

#define INLINED inline __attribute__((always_inline))

// Four numbers that are worked on at once, such as a texel's channels.
typedef float Float4 __attribute__((vector_size(4 * sizeof(float))));
