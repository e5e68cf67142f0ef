// An animated GIF or WebP: which frame shows when, and that frame's pixels. It holds the file and
// one or two canvases, however many frames there are. One thread at a time may read frames, while
// any other asks about times.
#pragma once

#include "image/image.h"

typedef struct Animation Animation;

// Whether the decoded image is the first frame of a file that animation_open takes.
bool image_is_animated(const Image *image);

// Decodes every frame once, so that a broken one is found now. Errors don't name the file.
Animation *animation_open(GBytes *file, Error *error);
void animation_destroy(Animation *animation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Animation, animation_destroy)

uint32_t animation_frame_count(const Animation *animation);
// Whether any frame has a texel that is not opaque.
bool animation_is_translucent(const Animation *animation);
// It repeats for ever, before time 0 too, whatever number of loops the file asks for.
uint32_t animation_frame_at(const Animation *animation, double seconds);

// Into a new RGBA8 image of colour. The frame after the last one read is the quickest.
bool animation_read(Animation *animation, uint32_t index, Image *frame, Error *error);
