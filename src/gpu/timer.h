// How long the GPU takes over a run of commands. Its answers come some frames later, and asking
// for them never waits.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { TIMER_SPANS = 8 }; // more than a ring lets the CPU run ahead

// Zeroed at first.
typedef struct Timer {
    uint32_t queries[TIMER_SPANS][2];
    uint64_t begun, answered; // counts of spans
} Timer;

void timer_clear(Timer *timer);

// With TIMER_SPANS unanswered, the oldest is forgotten.
void timer_begin(Timer *timer);
void timer_end(Timer *timer);

// Gives the time of the oldest unanswered span and its number, counted from 0, once ready.
bool timer_poll(Timer *timer, uint64_t *span, float *milliseconds);
