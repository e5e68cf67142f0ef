// Motions that start and stop softly. Each step is the exact solution over its time, so a thousand
// short frames end where one long frame does.
#pragma once

#include <math.h>
#include <stdbool.h>

// An amount that is paid out by a critically damped spring: slowly, then fast, then slowly. More
// may be added to `left` at any time, with no jump in the rate. Zeroed, it is at rest.
typedef struct Spring {
    double left, rate;
} Spring;

static inline bool spring_is_moving(Spring spring) {
    return spring.left != 0 || spring.rate != 0;
}

// Returns what is paid out in that time; with INFINITY, all that is left.
static inline double spring_step(Spring *spring, double seconds) {
    const double stiffness = 20; // a second: nine tenths are paid out in 0.2 s
    const double unseen = 2e-4;
    const double before = spring->left;
    const double time = fmin(seconds, 10), decay = exp(-stiffness * time);
    const double push = stiffness * spring->left - spring->rate;
    spring->left = (spring->left + push * time) * decay;
    spring->rate = (spring->rate + stiffness * push * time) * decay;
    if (fabs(spring->left) < unseen && fabs(spring->rate) < stiffness * unseen) {
        *spring = (Spring){0};
    }
    return before - spring->left;
}

// The seconds in which a velocity closes all but 1/e of its gap to the one that is wanted.
#define VELOCITY_LAG 0.1

// Returns the distance covered. Whatever is lost in starting is made up in stopping.
static inline double velocity_step(double *velocity, double wanted, double seconds) {
    const double unseen = 1e-3;
    const double gap = *velocity - wanted;
    *velocity = wanted + gap * exp(-seconds / VELOCITY_LAG);
    if (fabs(*velocity - wanted) < unseen) {
        *velocity = wanted;
    }
    return (wanted == 0 ? 0 : wanted * seconds) + (gap - (*velocity - wanted)) * VELOCITY_LAG;
}
