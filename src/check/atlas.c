#include "check/atlas.h"

uint32_t atlas_first_straddling_level(const Image *image, Extent cell) {
    const uint32_t levels = full_level_count(image->width, image->height);
    for (uint32_t level = 1; level < levels; level++) {
        if ((cell.width < image->width && border_is_straddled(cell.width, image->width, level)) ||
            (cell.height < image->height &&
             border_is_straddled(cell.height, image->height, level))) {
            return level;
        }
    }
    return 0;
}
