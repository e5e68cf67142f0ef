// Time and speed as shaders/time.glsl takes them.
#pragma once

#include <stdint.h>

// The low and the high word of a count of ticks.
void time_to_ticks(double seconds, uint32_t ticks[2]);

// In 2^-64 turns, without the whole ones.
uint64_t fraction_of_turn(double turns);
// The low and the high word of that for one tick.
void speed_to_ticks(double turns_a_second, uint32_t *low, uint32_t *high);
