#include "render/view.h"

Color mip_level_color(uint32_t level) {
    static const Color colors[MIP_LEVEL_COLORS] = {
        {230, 60, 60, 255},  {245, 150, 40, 255},  {240, 225, 70, 255},  {80, 190, 80, 255},
        {60, 200, 210, 255}, {60, 110, 230, 255},  {150, 80, 220, 255},  {240, 120, 200, 255},
        {150, 100, 60, 255}, {180, 235, 190, 255}, {140, 140, 150, 255}, {245, 245, 245, 255},
    };
    return colors[MIN(level, MIP_LEVEL_COLORS - 1U)];
}
