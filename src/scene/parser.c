#include "scene/parser.h"

bool read_direction(Json json, vec3 direction, Error *error) {
    if (!read_vector(json, direction, error)) {
        return false;
    }
    const float length = hypotf(hypotf(direction[0], direction[1]), direction[2]);
    if (length < FLT_MIN) {
        return JSON_FAIL(json, error, "a direction cannot be [0, 0, 0]");
    }
    glm_vec3_divs(direction, length, direction);
    return true;
}
