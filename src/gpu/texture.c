#include "gpu/texture.h"

#include "gpu/context.h"
#include "gpu/label.h"
#include "os/memory.h"

#include <string.h>

// An sRGB format makes the GPU decode each texel to linear light before filtering.
static GLenum internal_format(const Image *image) {
    const FormatInfo *format = format_info(image->format);
    const bool decode = image->color_space == COLOR_SPACE_SRGB && format->gl_internal_srgb;
    return decode ? format->gl_internal_srgb : format->gl_internal;
}

static void upload_level(const Texture *texture, const Image *image, uint32_t source,
                         uint32_t level) {
    const FormatInfo *format = format_info(image->format);
    const GLsizei width = (GLsizei)level_extent(image->width, source);
    const GLsizei height = (GLsizei)level_extent(image->height, source);
    const GLsizei bytes = (GLsizei)(image_surface_size(image, source) * image->faces);
    const uint8_t *data = image_surface(image, source, 0, 0);
    const bool compressed = format_is_compressed(image->format);
    if (texture->is_cube && compressed) {
        glCompressedTextureSubImage3D(texture->name, (GLint)level, 0, 0, 0, width, height,
                                      CUBE_FACES, texture->gl_format, bytes, data);
    } else if (texture->is_cube) {
        glTextureSubImage3D(texture->name, (GLint)level, 0, 0, 0, width, height, CUBE_FACES,
                            format->gl_format, format->gl_type, data);
    } else if (compressed) {
        glCompressedTextureSubImage2D(texture->name, (GLint)level, 0, 0, width, height,
                                      texture->gl_format, bytes, data);
    } else {
        glTextureSubImage2D(texture->name, (GLint)level, 0, 0, width, height, format->gl_format,
                            format->gl_type, data);
    }
}

static GLint swizzle_source(char letter) {
    switch (letter) {
    case 'r': return GL_RED;
    case 'g': return GL_GREEN;
    case 'b': return GL_BLUE;
    case 'a': return GL_ALPHA;
    case '0': return GL_ZERO;
    default: return GL_ONE;
    }
}

// A swizzle rearranges channels as they are sampled, so a grey image takes one channel of memory.
static void set_swizzle(const Texture *texture) {
    GLint swizzle[4];
    for (size_t i = 0; i < 4; i++) {
        swizzle[i] = swizzle_source(texture->swizzle[i]);
    }
    glTextureParameteriv(texture->name, GL_TEXTURE_SWIZZLE_RGBA, swizzle);
}

// Makes room for every level, once and for all. `layers` is 0 for GL_TEXTURE_2D.
static void create_storage(Texture *texture, GLenum kind, uint32_t layers, const char *label) {
    const GLsizei width = (GLsizei)texture->width;
    const GLsizei height = (GLsizei)texture->height;
    glCreateTextures(kind, 1, &texture->name);
    label_object(GL_TEXTURE, texture->name, label);
    if (layers > 0) {
        glTextureStorage3D(texture->name, (GLsizei)texture->levels, texture->gl_format, width,
                           height, (GLsizei)layers);
    } else {
        glTextureStorage2D(texture->name, (GLsizei)texture->levels, texture->gl_format, width,
                           height);
    }
}

static void create_single_storage(Texture *texture, const char *label) {
    if (texture->is_cube) {
        // AMD's and Intel's Windows drivers get plain cube maps wrong under direct state access.
        create_storage(texture, GL_TEXTURE_CUBE_MAP_ARRAY, CUBE_FACES, label);
    } else {
        create_storage(texture, GL_TEXTURE_2D, 0, label);
    }
}

bool texture_format_exists(PixelFormat format) {
    const bool is_s3tc = format >= FORMAT_BC1 && format <= FORMAT_BC3;
    return !is_s3tc || gpu_info()->has_s3tc;
}

static bool check_format(PixelFormat format, Error *error) {
    return texture_format_exists(format) ||
           FAIL(error, "%s lacks S3TC, which %s needs; " GPU_ADVICE, gpu_info()->names.description,
                format_info(format)->name);
}

static bool find_first_level(const Image *image, const char *label, const Listener *listener,
                             uint32_t *first, Error *error) {
    const uint32_t most =
        image->faces == CUBE_FACES ? gpu_info()->max_cube_side : gpu_info()->max_texture_side;
    while (level_extent(MAX(image->width, image->height), *first) > most) {
        ++*first;
    }
    if (*first >= image->levels) {
        return FAIL(error, "%s: %u x %u is over this GPU's limit of %u a side; scale it down",
                    label, image->width, image->height, most);
    }
    if (*first > 0) {
        listener_warn(listener,
                      "%s: %u x %u is over this GPU's limit of %u a side; showing level %u", label,
                      image->width, image->height, most, *first);
    }
    return true;
}

// Immutable storage fixes a texture's size and format, and not its texels.
void texture_replace(const Texture *texture, const Image *image, bool driver_mips) {
    // Levels that are too large for the GPU were left out.
    const uint32_t first = full_level_count(image->width, image->height) -
                           full_level_count(texture->width, texture->height);
    for (uint32_t level = 0; level < (driver_mips ? 1 : texture->levels); level++) {
        upload_level(texture, image, first + level, level);
    }
    if (driver_mips) {
        glGenerateTextureMipmap(texture->name);
    }
}

Texture *texture_create(const Image *image, bool driver_mips, const char *label,
                        const Listener *listener, Error *error) {
    if (!check_format(image->format, error)) {
        error_prefix(error, "%s", label);
        return NULL;
    }
    uint32_t first = 0;
    if (!find_first_level(image, label, listener, &first, error)) {
        return NULL;
    }
    Texture *texture = g_new(Texture, 1);
    *texture = (Texture){
        .width = level_extent(image->width, first),
        .height = level_extent(image->height, first),
        .levels =
            (driver_mips ? full_level_count(image->width, image->height) : image->levels) - first,
        .format = image->format,
        .gl_format = internal_format(image),
        .is_cube = image->faces == CUBE_FACES,
        .has_blue = format_info(image->format)->channels > 2 && image->swizzle[2] != '0' &&
                    !image->origin.lacks_blue,
        .is_srgb = image->color_space == COLOR_SPACE_SRGB ||
                   (image->usage == USAGE_COLOR && !format_info(image->format)->gl_internal_srgb),
        .premultiplied = image->premultiplied,
    };
    memcpy(texture->swizzle, image->swizzle, sizeof texture->swizzle);
    // Page faults are most of a software rasteriser's upload.
    const bool is_large = gpu_info()->is_software && expect_large_allocation(image_size(image));
    create_single_storage(texture, label);
    texture_replace(texture, image, driver_mips);
    if (is_large) {
        end_large_allocation();
    }
    set_swizzle(texture);
    if (!gpu_check(error)) {
        error_prefix(error, "%s", label);
        texture_destroy(texture);
        return NULL;
    }
    return texture;
}

Texture *texture_create_blank(uint32_t side, uint32_t levels, bool is_cube, const char *label) {
    Texture *texture = g_new(Texture, 1);
    *texture = (Texture){.width = side,
                         .height = side,
                         .levels = levels,
                         .format = FORMAT_RGBA32F,
                         .gl_format = GL_RGBA32F,
                         .is_cube = is_cube};
    const size_t bytes = sizeof(float[4]) * side * side * (is_cube ? CUBE_FACES : 1) * 4 / 3;
    const bool is_large = gpu_info()->is_software && expect_large_allocation(bytes);
    create_single_storage(texture, label);
    if (is_large) {
        end_large_allocation();
    }
    return texture;
}

Texture *texture_create_array(const Texture *const *layers, uint32_t count, const char *label) {
    g_assert(count > 0);
    Texture *array = g_memdup2(layers[0], sizeof *array);
    create_storage(array, GL_TEXTURE_2D_ARRAY, count, label);
    // The copies stay on the GPU, and compressed blocks stay compressed.
    for (uint32_t layer = 0; layer < count; layer++) {
        g_assert(layers[layer]->gl_format == array->gl_format);
        for (uint32_t level = 0; level < array->levels; level++) {
            glCopyImageSubData(layers[layer]->name, GL_TEXTURE_2D, (GLint)level, 0, 0, 0,
                               array->name, GL_TEXTURE_2D_ARRAY, (GLint)level, 0, 0, (GLint)layer,
                               (GLsizei)level_extent(array->width, level),
                               (GLsizei)level_extent(array->height, level), 1);
        }
    }
    set_swizzle(array);
    return array;
}

void texture_destroy(Texture *texture) {
    if (texture) {
        glDeleteTextures(1, &texture->name);
        g_free(texture);
    }
}

void texture_update(const Texture *texture, const Image *image, Rect rect) {
    g_assert(image->format == texture->format && !format_is_compressed(image->format));
    const FormatInfo *format = format_info(image->format);
    const size_t first_texel = (size_t)rect.y * image->width + (size_t)rect.x;
    // The rectangle's rows lie a whole image row apart in memory.
    glPixelStorei(GL_UNPACK_ROW_LENGTH, (GLint)image->width);
    glTextureSubImage2D(texture->name, 0, rect.x, rect.y, rect.width, rect.height,
                        format->gl_format, format->gl_type,
                        image->data[0] + first_texel * format->block_bytes);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

// A sampler object holds the filter and the wraps apart from any texture, so one image can be read
// in two ways at once.
Sampler sampler_create(const Sampling *sampling, const char *label) {
    // In GL_A_MIPMAP_B, A is the filter within a level and B the filter between levels.
    static const struct {
        GLint minify, magnify;
    } filters[] = {
        [FILTER_TRILINEAR] = {.minify = GL_LINEAR_MIPMAP_LINEAR, .magnify = GL_LINEAR},
        [FILTER_NEAREST] = {.minify = GL_NEAREST, .magnify = GL_NEAREST},
        [FILTER_LINEAR] = {.minify = GL_LINEAR, .magnify = GL_LINEAR},
        [FILTER_NEAREST_MIPMAP] = {.minify = GL_NEAREST_MIPMAP_NEAREST, .magnify = GL_NEAREST},
        [FILTER_BILINEAR] = {.minify = GL_LINEAR_MIPMAP_NEAREST, .magnify = GL_LINEAR},
    };
    static const GLint wraps[] = {
        [WRAP_REPEAT] = GL_REPEAT,
        [WRAP_MIRROR] = GL_MIRRORED_REPEAT,
        [WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
        [WRAP_BORDER] = GL_CLAMP_TO_BORDER,
        [WRAP_MIRROR_ONCE] = GL_MIRROR_CLAMP_TO_EDGE,
    };
    Sampler sampler = {0};
    glCreateSamplers(1, &sampler.name);
    label_object(GL_SAMPLER, sampler.name, label);
    glSamplerParameteri(sampler.name, GL_TEXTURE_MIN_FILTER, filters[sampling->filter].minify);
    glSamplerParameteri(sampler.name, GL_TEXTURE_MAG_FILTER, filters[sampling->filter].magnify);
    glSamplerParameteri(sampler.name, GL_TEXTURE_WRAP_S, wraps[sampling->wrap_u]);
    glSamplerParameteri(sampler.name, GL_TEXTURE_WRAP_T, wraps[sampling->wrap_v]);
    glSamplerParameterf(sampler.name, GL_TEXTURE_LOD_BIAS, sampling->lod_bias);
    float border[4];
    color_to_linear(sampling->border_color, border);
    glSamplerParameterfv(sampler.name, GL_TEXTURE_BORDER_COLOR, border);
    if (sampler_anisotropy(sampling) > 1 && !sampler_leaves_anisotropy_to_shader(sampling)) {
        glSamplerParameterf(sampler.name, GL_TEXTURE_MAX_ANISOTROPY_EXT,
                            sampler_anisotropy(sampling));
    }
    return sampler;
}

Sampler sampler_create_comparing(const char *label) {
    // The border's red is its depth, and 0 is the farthest.
    const Sampling sampling = {
        .filter = FILTER_LINEAR, .wrap_u = WRAP_BORDER, .wrap_v = WRAP_BORDER};
    const Sampler sampler = sampler_create(&sampling, label);
    glSamplerParameteri(sampler.name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glSamplerParameteri(sampler.name, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    return sampler;
}

float sampler_anisotropy(const Sampling *sampling) {
    // Drivers disagree on what anisotropy does to the other filters.
    const bool applies =
        sampling->filter == FILTER_TRILINEAR || sampling->filter == FILTER_BILINEAR;
    return applies ? CLAMP(sampling->anisotropy, 1, gpu_info()->max_anisotropy) : 1;
}

bool sampler_leaves_anisotropy_to_shader(const Sampling *sampling) {
    return gpu_info()->is_software && sampler_anisotropy(sampling) > 1;
}

void sampler_destroy(Sampler *sampler) {
    if (sampler->name) {
        glDeleteSamplers(1, &sampler->name);
    }
    sampler->name = 0;
}

void texture_bind(uint32_t unit, const Texture *texture, Sampler sampler) {
    glBindTextureUnit(unit, texture->name);
    glBindSampler(unit, sampler.name);
}
