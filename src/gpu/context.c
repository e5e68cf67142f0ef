#include "gpu/context.h"

#include "base/text.h"
#include "gpu/pipeline.h"

#include <glad/gl.h>
#include <string.h>

// A context belongs to one thread, and so does what we know about it.
static _Thread_local GpuInfo info;
static _Thread_local Error first_error;

static void GLAD_API_PTR on_debug_message(GLenum source, GLenum type, G_GNUC_UNUSED GLuint id,
                                          G_GNUC_UNUSED GLenum severity,
                                          G_GNUC_UNUSED GLsizei length, const GLchar *message,
                                          G_GNUC_UNUSED const void *user) {
    // The compiler's errors are reported from its log, which names the file.
    const bool is_fault = type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR;
    if (is_fault && source != GL_DEBUG_SOURCE_SHADER_COMPILER && !first_error.text[0]) {
        error_set(&first_error, "%s", message);
    }
}

static uint32_t get_limit(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return (uint32_t)value;
}

static GpuInfo read_info(void) {
    GpuInfo read = {
        .renderer = text_intern((const char *)glGetString(GL_RENDERER)),
        .max_texture_side = get_limit(GL_MAX_TEXTURE_SIZE),
        .max_cube_side = get_limit(GL_MAX_CUBE_MAP_TEXTURE_SIZE),
        .max_frame_side = get_limit(GL_MAX_RENDERBUFFER_SIZE),
        .max_samples = get_limit(GL_MAX_DEPTH_TEXTURE_SAMPLES),
        .max_anisotropy = 1,
    };
    read.is_software = strstr(read.renderer, "llvmpipe") || strstr(read.renderer, "softpipe");
    if (GLAD_GL_EXT_texture_filter_anisotropic) {
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &read.max_anisotropy);
    }
    return read;
}

// The function pointers are shared by all contexts, so loading them again would race with a
// thread that is drawing.
static bool load_functions(GpuLoader loader) {
    static GMutex mutex;
    static bool loaded;
    g_mutex_lock(&mutex);
    loaded = loaded || gladLoadGL(loader) >= GLAD_MAKE_VERSION(4, 5);
    const bool usable = loaded;
    g_mutex_unlock(&mutex);
    return usable;
}

bool gpu_start(GpuLoader loader, Error *error) {
    if (!load_functions(loader)) {
        return FAIL(error, "this driver lacks OpenGL 4.5; update it, or set "
                           "LIBGL_ALWAYS_SOFTWARE=1 to draw with Mesa's llvmpipe");
    }
    info = read_info();
    first_error.text[0] = '\0';
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(on_debug_message, NULL);

    glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glEnable(GL_SCISSOR_TEST);
    glDisable(GL_DITHER);
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    // The default of 4 skews images whose rows are not a multiple of four bytes.
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    pipeline_forget();
    return gpu_check(error);
}

const GpuInfo *gpu_info(void) {
    return &info;
}

bool gpu_check(Error *error) {
    const GLenum code = glGetError();
    if (code == GL_NO_ERROR && !first_error.text[0]) {
        return true;
    }
    if (code == GL_OUT_OF_MEMORY) {
        error_set(error, "the GPU is out of memory (GL_OUT_OF_MEMORY); use smaller images, or a "
                         "lower --resolution or --msaa");
    } else {
        error_set(error, "OpenGL error 0x%04x: %s", code, first_error.text);
    }
    first_error.text[0] = '\0';
    return false;
}

void gpu_flush(void) {
    glFlush();
}

void gpu_finish(void) {
    glFinish();
}
