// Times the whole mip chain of one image three ways, in turn, and prints every time as JSON.
// Usage: bench_mips IMAGE ROUNDS
#include "mip/chain.h"
#include "platform/headless.h"
#include "prepare/pixels.h"
#include "require.h"

#include <glad/gl.h>
#include <stdio.h>

#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_STATIC
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image_resize.h>

static double ms_since(gint64 start) {
    return (double)(g_get_monotonic_time() - start) / 1000;
}

static Image fresh_copy(const Image *image) {
    Image copy;
    require(image_extract(image, (ImagePart){0}, &copy, &error));
    return copy;
}

// Includes allocating the levels and first touching their pages.
static double time_mipwalk(const Image *image, MipOptions options) {
    g_auto(Image) copy = fresh_copy(image);
    const gint64 start = g_get_monotonic_time();
    require(mip_build_chain(&copy, &options, &error));
    return ms_since(start);
}

// Each level from the one before, with the same box filter, sRGB and alpha weighting.
static double time_stb(const Image *image) {
    g_auto(Image) copy = fresh_copy(image);
    const gint64 start = g_get_monotonic_time();
    copy.levels = full_level_count(copy.width, copy.height);
    for (uint32_t level = 1; level < copy.levels; level++) {
        require(image_allocate_level(&copy, level, &error));
        stbir_resize_uint8_generic(copy.data[level - 1], (int)level_extent(copy.width, level - 1),
                                   (int)level_extent(copy.height, level - 1), 0, copy.data[level],
                                   (int)level_extent(copy.width, level),
                                   (int)level_extent(copy.height, level), 0, 4, 3, 0,
                                   STBIR_EDGE_CLAMP, STBIR_FILTER_BOX, STBIR_COLORSPACE_SRGB, NULL);
    }
    return ms_since(start);
}

// Level 0 is in the texture before the clock starts.
static double time_driver(const Image *image) {
    const GLsizei width = (GLsizei)image->width;
    const GLsizei height = (GLsizei)image->height;
    GLuint texture;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, (GLsizei)full_level_count(image->width, image->height),
                       GL_SRGB8_ALPHA8, width, height);
    glTextureSubImage2D(texture, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, image->data[0]);
    glFinish();
    const gint64 start = g_get_monotonic_time();
    glGenerateTextureMipmap(texture);
    glFinish();
    const double ms = ms_since(start);
    glDeleteTextures(1, &texture);
    return ms;
}

int main(int argc, char **argv) {
    g_auto(Image) image = {0};
    require(argc == 3 || FAIL(&error, "usage: bench_mips IMAGE ROUNDS"));
    require(pixels_load(argv[1], &image, &error));
    require(image.format == FORMAT_RGBA8 || FAIL(&error, "the image must have 8 bits a channel"));
    Headless *context = headless_create(&error);
    require(context);
    time_driver(&image); // compiles its shaders

    for (long round = strtol(argv[2], NULL, 10); round > 0; round--) {
        printf("{\"box\": %f, ", time_mipwalk(&image, (MipOptions){0}));
        printf("\"driver\": %f, ", time_driver(&image));
        printf("\"padded\": %f, ", time_mipwalk(&image, (MipOptions){.pad_edges = true}));
        printf("\"kaiser\": %f, ", time_mipwalk(&image, (MipOptions){.filter = MIP_FILTER_KAISER}));
        printf("\"stb\": %f}\n", time_stb(&image));
    }
    headless_destroy(context);
    return 0;
}
