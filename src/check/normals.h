// normal-length and normal-green, and how a normal map is known by its content.
#pragma once

#include "check/specimen.h"

RuleFunction find_normal_length, find_normal_green;

NormalSurvey survey_normals(const Image *image);
