#include "gpu/target.h"

#include "base/limits.h"
#include "gpu/context.h"
#include "gpu/label.h"
#include "gpu/pipeline.h"

static const struct {
    GLenum stored;
    PixelFormat read;
} FORMATS[] = {
    [TARGET_SRGB] = {.stored = GL_SRGB8_ALPHA8, .read = FORMAT_RGB8},
    [TARGET_FLOATS] = {.stored = GL_RGBA32F, .read = FORMAT_RGBA32F},
    [TARGET_BYTES] = {.stored = GL_RGBA8, .read = FORMAT_RGBA8},
    [TARGET_DEPTH] = {.stored = GL_NONE},
};

// Attachments are textures and not renderbuffers, since the culler and the presenter sample them.
static GLuint attach(const Target *target, GLuint framebuffer, GLenum attachment, GLenum format,
                     uint32_t samples, const char *label) {
    const GLsizei width = (GLsizei)target->width;
    const GLsizei height = (GLsizei)target->height;
    GLuint texture = 0;
    if (samples > 1) {
        glCreateTextures(GL_TEXTURE_2D_MULTISAMPLE, 1, &texture);
        glTextureStorage2DMultisample(texture, (GLsizei)samples, format, width, height, GL_TRUE);
    } else {
        glCreateTextures(GL_TEXTURE_2D, 1, &texture);
        glTextureStorage2D(texture, 1, format, width, height);
    }
    label_object(GL_TEXTURE, texture, label);
    glNamedFramebufferTexture(framebuffer, attachment, texture, 0);
    return texture;
}

static GLuint create_framebuffer(const char *label) {
    GLuint framebuffer = 0;
    glCreateFramebuffers(1, &framebuffer);
    label_object(GL_FRAMEBUFFER, framebuffer, label);
    return framebuffer;
}

static bool check_complete(const Target *target, Error *error) {
    if (!gpu_check(error)) {
        return false;
    }
    const GLenum status = glCheckNamedFramebufferStatus(target->framebuffer, GL_FRAMEBUFFER);
    return status == GL_FRAMEBUFFER_COMPLETE ||
           FAIL(error,
                "the driver refuses it (0x%04x), or is out of memory; lower --resolution or --msaa",
                status);
}

Target *target_create(TargetDesc desc, Error *error) {
    const uint32_t most = MIN(gpu_info()->max_frame_side, (uint32_t)LIMIT_FRAME_SIDE);
    if (MIN(desc.width, desc.height) == 0 || MAX(desc.width, desc.height) > most) {
        error_set(error, "a frame of %u x %u is outside this GPU's limits of 1 to %u a side",
                  desc.width, desc.height, most);
        return NULL;
    }
    Target *target = g_new(Target, 1);
    *target = (Target){.width = desc.width,
                       .height = desc.height,
                       .samples = CLAMP(desc.samples, 1, MAX(gpu_info()->max_samples, 1)),
                       .asked_samples = desc.samples,
                       .format = desc.format,
                       .framebuffer = create_framebuffer("frame")};
    const GLenum format = FORMATS[desc.format].stored;
    if (format == GL_NONE) {
        glNamedFramebufferDrawBuffer(target->framebuffer, GL_NONE);
    } else {
        target->color = attach(target, target->framebuffer, GL_COLOR_ATTACHMENT0, format,
                               target->samples, "frame colour");
        // A driver rounds the count up to one that the GPU has.
        GLint samples = 0;
        glGetTextureLevelParameteriv(target->color, 0, GL_TEXTURE_SAMPLES, &samples);
        target->samples = MAX((uint32_t)samples, target->samples);
    }
    target->depth = attach(target, target->framebuffer, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F,
                           target->samples, "frame depth");
    if (target->samples > 1) {
        target->resolved_framebuffer = create_framebuffer("resolved frame");
        target->resolved_color = attach(target, target->resolved_framebuffer, GL_COLOR_ATTACHMENT0,
                                        format, 1, "resolved colour");
    }
    if (!check_complete(target, error)) {
        error_prefix(error, "a frame of %u x %u", desc.width, desc.height);
        target_destroy(target);
        return NULL;
    }
    return target;
}

bool target_fit(Target **target, TargetDesc desc, Error *error) {
    const Target *old = *target;
    if (!old || old->width != desc.width || old->height != desc.height ||
        old->asked_samples != desc.samples || old->format != desc.format) {
        target_destroy(*target);
        *target = target_create(desc, error);
    }
    return *target != NULL;
}

Target *target_create_for(const Texture *texture, uint32_t level, uint32_t face) {
    Target *target = g_new(Target, 1);
    *target = (Target){.width = level_extent(texture->width, level),
                       .height = level_extent(texture->height, level),
                       .samples = 1,
                       .format = TARGET_FLOATS,
                       .framebuffer = create_framebuffer("texture")};
    if (texture->is_cube) {
        // One layer: AMD's and Intel's Windows drivers fail on a whole cube array.
        glNamedFramebufferTextureLayer(target->framebuffer, GL_COLOR_ATTACHMENT0, texture->name,
                                       (GLint)level, (GLint)face);
    } else {
        glNamedFramebufferTexture(target->framebuffer, GL_COLOR_ATTACHMENT0, texture->name,
                                  (GLint)level);
    }
    return target;
}

void target_destroy(Target *target) {
    if (target) {
        glDeleteFramebuffers(2, (GLuint[]){target->framebuffer, target->resolved_framebuffer});
        glDeleteTextures(
            4, (GLuint[]){target->color, target->depth, target->resolved_color, target->bytes});
        g_free(target);
    }
}

Target target_of_window(uint32_t width, uint32_t height) {
    return (Target){.width = width, .height = height, .samples = 1, .format = TARGET_BYTES};
}

void target_require_stencil(Target *target) {
    if (!target->has_stencil) {
        glDeleteTextures(1, &target->depth);
        target->depth = attach(target, target->framebuffer, GL_DEPTH_STENCIL_ATTACHMENT,
                               GL_DEPTH32F_STENCIL8, target->samples, "frame depth and stencil");
        target->has_stencil = true;
    }
}

Rect target_rect(const Target *target) {
    return (Rect){.width = (int32_t)target->width, .height = (int32_t)target->height};
}

void target_bind(const Target *target) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    // GL_FRAMEBUFFER_SRGB blends in linear light and encodes on writing. Other targets turn that
    // off, since some drivers would encode for a window, or a clear, whatever the format says.
    if (target->format == TARGET_SRGB) {
        glEnable(GL_FRAMEBUFFER_SRGB);
    } else {
        glDisable(GL_FRAMEBUFFER_SRGB);
    }
    target_viewport(target, target_rect(target));
    target_scissor(target, target_rect(target));
}

// OpenGL counts rows from the bottom.
static GLint bottom_row(const Target *target, Rect rect) {
    return (GLint)target->height - rect.y - rect.height;
}

void target_viewport(const Target *target, Rect rect) {
    glViewport(rect.x, bottom_row(target, rect), rect.width, rect.height);
}

void target_scissor(const Target *target, Rect rect) {
    glScissor(rect.x, bottom_row(target, rect), rect.width, rect.height);
}

// Clears obey the write masks, which are the pipeline's. They go to the bound framebuffer, since
// on Intel's Windows driver a clear by name does nothing.
static void unmask_writes(void) {
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    glStencilMask(UINT8_MAX);
    pipeline_forget();
}

void target_clear_color(const float linear[4]) {
    unmask_writes();
    glClearBufferfv(GL_COLOR, 0, linear);
}

void target_fill(const Target *target, Rect rect, Color color) {
    float linear[4];
    color_to_linear(color, linear);
    target_bind(target);
    target_scissor(target, rect);
    target_clear_color(linear);
}

void target_clear_depth(const Target *target, float depth) {
    unmask_writes();
    if (target->has_stencil) {
        glClearBufferfi(GL_DEPTH_STENCIL, 0, depth, 0);
    } else {
        glClearBufferfv(GL_DEPTH, 0, &depth);
    }
}

void target_clear_stencil(void) {
    unmask_writes();
    glClearBufferiv(GL_STENCIL, 0, &(GLint){0});
}

void target_bind_depth_texture(const Target *target, uint32_t unit, Sampler sampler) {
    glBindTextureUnit(unit, target->depth);
    glBindSampler(unit, sampler.name);
}

// Averages the samples, in linear light. Returns the framebuffer that holds the result.
static GLuint resolve(const Target *target) {
    if (target->samples == 1) {
        return target->framebuffer;
    }
    const GLint width = (GLint)target->width;
    const GLint height = (GLint)target->height;
    target_bind(target); // a blit obeys the scissor and GL_FRAMEBUFFER_SRGB
    glBlitNamedFramebuffer(target->framebuffer, target->resolved_framebuffer, 0, 0, width, height,
                           0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    return target->resolved_framebuffer;
}

static GLuint resolved_texture(const Target *target) {
    resolve(target);
    return target->samples > 1 ? target->resolved_color : target->color;
}

void target_bind_color_texture(const Target *target, uint32_t unit, Sampler sampler) {
    glBindTextureUnit(unit, resolved_texture(target));
    glBindSampler(unit, sampler.name);
}

// A copy, since texture views fail on some drivers, and decoding only to encode again would round.
void target_bind_bytes_texture(Target *target, uint32_t raised, uint32_t unit) {
    g_assert(target->format == TARGET_SRGB);
    const GLsizei width = (GLsizei)target->width;
    const GLsizei height = (GLsizei)target->height;
    if (!target->bytes || target->bytes_raised != raised) {
        target->bytes_raised = raised;
        glDeleteTextures(1, &target->bytes);
        glCreateTextures(GL_TEXTURE_2D, 1, &target->bytes);
        glTextureStorage2D(target->bytes, 1, GL_RGBA8, width, height + (GLsizei)raised);
        label_object(GL_TEXTURE, target->bytes, "frame bytes");
    }
    glCopyImageSubData(resolved_texture(target), GL_TEXTURE_2D, 0, 0, 0, 0, target->bytes,
                       GL_TEXTURE_2D, 0, 0, (GLint)raised, 0, width, height, 1);
    glBindTextureUnit(unit, target->bytes);
    glBindSampler(unit, 0);
}

static void flip_rows(Image *image) {
    const size_t stride = image_surface_size(image, 0) / image->height;
    g_autofree uint8_t *spare = g_malloc(stride);
    for (size_t y = 0; y < image->height / 2; y++) {
        uint8_t *upper = image->data[0] + y * stride;
        uint8_t *lower = image->data[0] + (image->height - 1 - y) * stride;
        memcpy(spare, upper, stride);
        memcpy(upper, lower, stride);
        memcpy(lower, spare, stride);
    }
}

bool target_read(const Target *target, Image *image, Error *error) {
    *image = (Image){.width = target->width,
                     .height = target->height,
                     .format = FORMATS[target->format].read,
                     .color_space =
                         target->format == TARGET_FLOATS ? COLOR_SPACE_LINEAR : COLOR_SPACE_SRGB};
    if (!image_allocate(image, error)) {
        return false;
    }
    const FormatInfo *format = format_info(image->format);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolve(target));
    // The stored bytes are wanted, and drivers disagree on whether this decodes them.
    glDisable(GL_FRAMEBUFFER_SRGB);
    glReadPixels(0, 0, (GLsizei)target->width, (GLsizei)target->height, format->gl_format,
                 format->gl_type, image->data[0]);
    target_bind(target);
    if (!gpu_check(error)) {
        image_clear(image);
        return false;
    }
    flip_rows(image);
    return true;
}
