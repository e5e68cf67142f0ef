#include "gpu/info.h"

#include "base/text.h"

#include <glad/gl.h>

static _Thread_local GpuInfo info; // a context belongs to one thread

static const char *get_text(PFNGLGETSTRINGPROC get_string, GLenum name) {
    const char *text = get_string ? (const char *)get_string(name) : NULL;
    return text_intern(text ? text : "unknown");
}

DriverNames gpu_names(GpuLoader loader) {
    const PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)loader("glGetString");
    DriverNames names = {.renderer = get_text(get_string, GL_RENDERER),
                         .vendor = get_text(get_string, GL_VENDOR),
                         .version = get_text(get_string, GL_VERSION)};
    g_autofree char *text = g_strdup_printf("%s (OpenGL %s)", names.renderer, names.version);
    names.description = text_intern(text);
    return names;
}

static size_t get_size(GLenum name) {
    GLint64 value = 0;
    glGetInteger64v(name, &value);
    return (size_t)CLAMP(value, 0, INT32_MAX);
}

static uint32_t get_limit(GLenum name) {
    return (uint32_t)get_size(name);
}

void gpu_info_read(GpuLoader loader) {
    info = (GpuInfo){
        .names = gpu_names(loader),
        .has_s3tc = GLAD_GL_EXT_texture_compression_s3tc && GLAD_GL_EXT_texture_sRGB,
        .has_vertex_storage = get_limit(GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS) > 0,
        .max_texture_side = get_limit(GL_MAX_TEXTURE_SIZE),
        .max_cube_side = get_limit(GL_MAX_CUBE_MAP_TEXTURE_SIZE),
        .max_layers = get_limit(GL_MAX_ARRAY_TEXTURE_LAYERS),
        .max_frame_side = get_limit(GL_MAX_RENDERBUFFER_SIZE),
        .max_samples =
            MIN(get_limit(GL_MAX_COLOR_TEXTURE_SAMPLES), get_limit(GL_MAX_DEPTH_TEXTURE_SAMPLES)),
        .max_texture_units = get_limit(GL_MAX_TEXTURE_IMAGE_UNITS),
        .max_anisotropy = 1,
        .max_storage_bytes = get_size(GL_MAX_SHADER_STORAGE_BLOCK_SIZE),
        .block_alignment = MAX(get_size(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT),
                               get_size(GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT)),
    };
    // By its start: "zink (llvmpipe ...)" is a driver for GPUs, and is given a GPU's work.
    info.is_software = g_str_has_prefix(info.names.renderer, "llvmpipe") ||
                       g_str_has_prefix(info.names.renderer, "softpipe");
    if (GLAD_GL_EXT_texture_filter_anisotropic) {
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &info.max_anisotropy);
    }
}

const GpuInfo *gpu_info(void) {
    return &info;
}
