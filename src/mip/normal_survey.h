// How a normal map is known by its content, and which way its green points.
#pragma once

#include "image/image.h"

#define NORMAL_LENGTH_TOLERANCE 0.1
#define NORMALS_MOST_OFF_UNIT (1.0 / 3) // JPEG or BC1 puts up to a quarter of a rough map off

// What a surface looks like when it is read as tangent-space normals.
typedef struct NormalSurvey {
    bool is_normal_map;
    bool is_curved; // it is one only once an sRGB curve is taken off, or put back
    double mean_length;
    double off_unit;      // the share of texels whose length is far from 1
    double integrability; // 1 for the slopes of a surface read green up, -1 green down, 0 unknown
} NormalSurvey;

// Of level 0 of an image in a working format.
NormalSurvey survey_normals(const Image *image);
bool survey_finds_green_down(const NormalSurvey *survey);
