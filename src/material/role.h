// What an image is used for, which decides how its texels are read.
#pragma once

typedef enum Role {
    ROLE_COLOR,
    ROLE_OPAQUE_COLOR, // colour whose alpha is ignored
    ROLE_DATA,         // numbers, with no sRGB curve
    ROLE_NORMALS,
    ROLE_HEIGHT, // becomes normals
    ROLE_ENVIRONMENT,
} Role;
