// SIMD with no intrinsics: plain loops over LANES values, which the compiler turns into vectors.
#pragma once

enum { LANES = 8 };

#define FOR_EACH_LANE(lane) _Pragma("omp simd") for (int32_t lane = 0; (lane) < LANES; (lane)++)

#define INLINED inline __attribute__((always_inline))

// The head of a static function that is compiled twice, and runs as the copy that suits the
// processor. Both round alike. What the function calls joins in only if it is INLINED.
//     WIDE_FUNCTION(float, sum, (const float *values, size_t count), (values, count)) { ... }
// NOLINTBEGIN(bugprone-macro-parentheses): these are parts of declarations
#if defined(__x86_64__) && defined(__ELF__)
#define WIDE_FUNCTION(type, name, parameters, arguments)                                           \
    __attribute__((target_clones("avx2", "default"))) static type name parameters
#elif defined(__x86_64__)
// Windows' loader cannot choose between copies, so each call does.
#define WIDE_FUNCTION(type, name, parameters, arguments)                                           \
    static INLINED type name##_body parameters;                                                    \
    __extension__ __attribute__((target("avx2"))) static type name##_wide parameters {             \
        return name##_body arguments;                                                              \
    }                                                                                              \
    __extension__ static type name parameters {                                                    \
        return __builtin_cpu_supports("avx2") ? name##_wide arguments : name##_body arguments;     \
    }                                                                                              \
    static INLINED type name##_body parameters
#else
#define WIDE_FUNCTION(type, name, parameters, arguments) static type name parameters
#endif
// NOLINTEND(bugprone-macro-parentheses)

// Four numbers that are worked on at once, such as a texel's channels.
typedef float Float4 __attribute__((vector_size(4 * sizeof(float))));
