#include "mip/normal_reading.h"

#include "image/srgb.h"
#include "image/swizzle.h"

float normal_component(Undoing undoing, float stored) {
    const float value = undoing == UNDO_SRGB_ENCODING   ? srgb_to_linear(stored)
                        : undoing == UNDO_SRGB_DECODING ? linear_to_srgb(stored)
                                                        : stored;
    return 2 * value - 1;
}

static const float *byte_table(Undoing undoing) {
    static float tables[UNDO_COUNT][UINT8_MAX + 1];
    static gsize is_filled;
    if (g_once_init_enter(&is_filled)) {
        for (Undoing each = 0; each < UNDO_COUNT; each++) {
            for (uint32_t byte = 0; byte <= UINT8_MAX; byte++) {
                tables[each][byte] = normal_component(each, (float)byte / UINT8_MAX);
            }
        }
        g_once_init_leave(&is_filled, 1);
    }
    return tables[undoing];
}

NormalReading normal_reading(const Image *image, const char *layout, Undoing undoing) {
    NormalReading reading = {.image = image,
                             .stores_z = layout[2] != '0',
                             .undoing = undoing,
                             .of_byte = byte_table(undoing)};
    for (size_t c = 0; c < 2U + reading.stores_z; c++) {
        reading.channels[c] = (uint8_t)(strchr(SWIZZLE_LETTERS, layout[c]) - SWIZZLE_LETTERS);
    }
    return reading;
}
