// A perspective camera with +Y up.
#pragma once

#include <cglm/cglm.h>

typedef struct Camera {
    vec3 position, target;
    float fov; // vertical, in degrees
} Camera;

typedef struct CameraAxes {
    vec3 right, up, forward;
} CameraAxes;

// Defined everywhere: looking straight down, -Z is up; on its target, the camera looks along -Z.
CameraAxes camera_axes(const Camera *camera);

// To the target; 1 for a camera that stands on it.
float camera_distance(const Camera *camera);
// Of the frame, at a depth of 1.
float camera_half_height(const Camera *camera);

// World to clip space. Depth is reversed and has no far plane: 1 at the near plane, 0 at infinity,
// which spreads a float depth buffer's precision evenly. Needs clip depth from 0 to 1.
void camera_view_projection(const Camera *camera, float aspect, mat4 matrix);
float camera_near(const Camera *camera);

// The unit direction through a point of the frame, where (-1, -1) is the bottom left.
void camera_ray(const Camera *camera, float aspect, float x, float y, vec3 direction);
// The same through the middle of the pixel that holds (x, y), counted from the top left.
void camera_pixel_ray(const Camera *camera, float width, float height, float x, float y,
                      vec3 direction);

// Keeps the direction of view, and moves the camera until the box fills the frame.
void camera_frame(Camera *camera, float aspect, const vec3 low, const vec3 high);

bool cameras_equal(const Camera *a, const Camera *b);
