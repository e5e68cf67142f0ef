#include "viewer/paint/ring.h"

#include "ui/theme.h"

#include <string.h>

// A point of the ring, which lies on the ground, in the overlay's units. False behind the camera.
static bool ring_point(const Painter *painter, Box frame, const float center[3], float angle,
                       float place[2]) {
    const float x = center[0] + painter->brush.radius * cosf(angle);
    const float z = center[2] + painter->brush.radius * sinf(angle);
    vec4 point = {x, ground_height(&painter_maps(painter)->ground, x, z), z, 1};
    mat4 matrix;
    camera_view_projection(&painter->host->shot->frame.camera, frame.width / frame.height, matrix);
    glm_mat4_mulv(matrix, point, point);
    place[0] = (0.5F + point[0] / point[3] / 2) * frame.width;
    place[1] = (0.5F - point[1] / point[3] / 2) * frame.height;
    return point[3] > camera_near(&painter->host->shot->frame.camera);
}

static void draw_ring(const Painter *painter, Overlay *overlay, Box frame, const float center[3],
                      float width, Color color) {
    enum { SEGMENTS = 96 };
    float from[2], to[2];
    bool from_shows = ring_point(painter, frame, center, 0, from);
    for (uint32_t i = 1; i <= SEGMENTS; i++) {
        const bool to_shows =
            ring_point(painter, frame, center, 2 * GLM_PIf * (float)i / SEGMENTS, to);
        if (from_shows && to_shows) {
            overlay_line(overlay, from[0], from[1], to[0], to[1], width, color);
        }
        memcpy(from, to, sizeof from);
        from_shows = to_shows;
    }
}

void brush_ring_draw(const void *self, Overlay *overlay, Box frame) {
    const Painter *painter = self;
    vec3 center;
    if (!question_is_open(painter->host->question) && painter_pick(painter, center)) {
        draw_ring(painter, overlay, frame, center, 4, THEME_SHADE);
        draw_ring(painter, overlay, frame, center, 2, THEME_ACCENT);
    }
}
