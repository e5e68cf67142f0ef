// Steady motion that stays exact for years. A float is too coarse for the time after a few hours,
// and many GPUs have no doubles of their own. So a place in a cycle is an integer, with 2^32 to a
// turn, and overflow takes out the whole turns exactly. render/ticks.c is the other side.
#include "view.glsl"

// Bits 32 to 63 of the time times a speed, which is in 2^-64 turns a tick.
uint turned(uint speed_low, uint speed_high) {
    uint carry, unused;
    umulExtended(speed_low, view.ticks.x, carry, unused);
    return carry + speed_low * view.ticks.y + speed_high * view.ticks.x;
}
