#include "render/ticks.h"

#include <math.h>

// About a microsecond. Shorter ticks would leave fewer bits for a speed: with these, an angle is
// still within a hundredth of a degree after thirty years.
#define TICKS_A_SECOND 0x1p20

void time_to_ticks(double seconds, uint32_t ticks[2]) {
    const uint64_t count = (uint64_t)llround(seconds * TICKS_A_SECOND);
    ticks[0] = (uint32_t)count;
    ticks[1] = (uint32_t)(count >> 32);
}

uint64_t fraction_of_turn(double turns) {
    const double rest = remainder(turns, 1);
    const uint64_t size = (uint64_t)(fabs(rest) * 0x1p64);
    return rest < 0 ? -size : size;
}

void speed_to_ticks(double turns_a_second, uint32_t *low, uint32_t *high) {
    const uint64_t speed = fraction_of_turn(turns_a_second / TICKS_A_SECOND);
    *low = (uint32_t)speed;
    *high = (uint32_t)(speed >> 32);
}
