// Objects as shaders/motion.glsl takes them, for the stages that move objects on the GPU.
#pragma once

#include "render/blocks.h"

MovingObject moving_object(const Object *object, const Mesh *mesh, uint32_t index,
                           uint32_t material);
