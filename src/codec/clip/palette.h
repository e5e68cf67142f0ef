// The few colours that stand for a picture in a GIF. giflib's own choice has five bits a channel
// and is not safe on two threads, and libimagequant's licence is not ours.
#pragma once

#include "image/image.h"

enum { GIF_COLORS = 255 }; // which leaves an index for transparency

typedef struct GifPalette {
    uint8_t colors[GIF_COLORS][3];
    uint32_t count;
    uint8_t *nearest; // for each cell of the colour cube, 1 more than its index; 0 until asked for
} GifPalette;

// For an RGB8 image. False if memory runs out.
bool gif_palette_choose(GifPalette *palette, const Image *image);
void gif_palette_clear(GifPalette *palette);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GifPalette, gif_palette_clear)

// Dithered by a pattern that is fixed to the frame. Diffused error would crawl from one frame to
// the next, and look like the shimmer that a clip is meant to judge.
uint8_t gif_palette_index(GifPalette *palette, const uint8_t rgb[3], uint32_t x, uint32_t y);
