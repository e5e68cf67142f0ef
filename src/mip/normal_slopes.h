// What the slopes of a normal map say of the way that its red and green point.
#pragma once

#include "mip/normal_reading.h"

#define SURE_INTEGRABILITY 0.3

// Each figure here is a correlation from -1 to 1, or 0 where chance could explain it.

// Near 1 for the slopes of a surface read green up, and near -1 with red or green inverted.
double slopes_integrability(const NormalReading *reading);

// The same from far fewer texels, which show it only where it is plain.
double slopes_plain_integrability(const NormalReading *reading);

// The same from every texel, for a map of panels and grooves, whose only evidence is at their
// corners.
double slopes_thorough_integrability(const NormalReading *reading);

// How red, and green read up, agree with the slopes of one channel of an image that is light where
// the surface is high. That has a working format, and any size.
void slopes_against_heights(const NormalReading *reading, const Image *heights, size_t channel,
                            double agreement[2]);
