// How a normal map is known by its content, and which way its green points.
#pragma once

#include "mip/normal_slopes.h"

#define NORMAL_LENGTH_TOLERANCE 0.1
#define NORMALS_MOST_OFF_UNIT (1.0 / 3) // JPEG or BC1 puts up to a quarter of a rough map off

// What a surface looks like when it is read as tangent-space normals.
typedef struct NormalSurvey {
    bool is_normal_map;
    bool faces_out;  // as any normal map does, however odd, and so do blue pictures
    bool has_bumps;  // it leans every way, and is no flat colour
    Undoing undoing; // if it is a normal map, then only once that is done
    double mean_length;
    double lean;          // the sine of the mean normal's tilt
    double off_unit;      // the share of texels whose length is far from 1
    double integrability; // see mip/normal_slopes.h
} NormalSurvey;

// X and Y in red and green, and Z in blue unless that is empty.
const char *usual_normal_layout(const Image *image);
// Of level 0 of an image in a working format.
NormalSurvey survey_normals(const Image *image);
// The same with X, Y and Z elsewhere; see normal_reading.
NormalSurvey survey_normals_in(const Image *image, const char *layout);
bool survey_finds_green_down(const NormalSurvey *survey);
