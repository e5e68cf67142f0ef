#include "gpu/context.h"

#include "base/text.h"
#include "gpu/pipeline.h"

#include <glad/gl.h>

// Unless the context is strict, the driver may write here from a thread of its own.
typedef struct Complaint {
    GMutex mutex;
    Error first;
    bool strict;
} Complaint;

// A context belongs to one thread, and so does what we know about it.
static _Thread_local GpuInfo info;
static _Thread_local Complaint *complaint;

static void GLAD_API_PTR on_debug_message(GLenum source, GLenum type, G_GNUC_UNUSED GLuint id,
                                          G_GNUC_UNUSED GLenum severity,
                                          G_GNUC_UNUSED GLsizei length, const GLchar *message,
                                          const void *user) {
    Complaint *kept = (Complaint *)user;
    // NVIDIA and AMD call some harmless things undefined, which must not stop a user's work.
    const bool is_fault =
        type == GL_DEBUG_TYPE_ERROR || (kept->strict && type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR);
    // The compiler's errors are reported from its log, which names the file.
    if (is_fault && source != GL_DEBUG_SOURCE_SHADER_COMPILER) {
        g_mutex_lock(&kept->mutex);
        if (!kept->first.text[0]) {
            error_set(&kept->first, "%s", message);
        }
        g_mutex_unlock(&kept->mutex);
    }
}

static void listen_to_driver(bool strict) {
    complaint = g_new0(Complaint, 1);
    g_mutex_init(&complaint->mutex);
    complaint->strict = strict;
    glDebugMessageCallback(on_debug_message, complaint);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_FALSE);
    glDebugMessageControl(GL_DONT_CARE, GL_DEBUG_TYPE_ERROR, GL_DONT_CARE, 0, NULL, GL_TRUE);
    glEnable(GL_DEBUG_OUTPUT);
    if (strict) {
        glDebugMessageControl(GL_DONT_CARE, GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR, GL_DONT_CARE, 0, NULL,
                              GL_TRUE);
        // This keeps a driver from working on a second thread, so it is slow.
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    }
}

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

static GpuInfo read_info(GpuLoader loader) {
    GpuInfo read = {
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
    read.is_software = g_str_has_prefix(read.names.renderer, "llvmpipe") ||
                       g_str_has_prefix(read.names.renderer, "softpipe");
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

bool gpu_start(GpuLoader loader, bool strict, Error *error) {
    if (!load_functions(loader)) {
        return FAIL(error, "%s lacks OpenGL 4.5; update the driver; " GPU_ADVICE,
                    gpu_names(loader).description);
    }
    listen_to_driver(strict);
    info = read_info(loader);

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

void gpu_stop(void) {
    if (complaint) {
        glDebugMessageCallback(NULL, NULL);
        glFinish(); // a message may be on its way
        g_mutex_clear(&complaint->mutex);
        g_clear_pointer(&complaint, g_free);
    }
}

const GpuInfo *gpu_info(void) {
    return &info;
}

bool gpu_check(Error *error) {
    const GLenum code = glGetError();
    if (code != GL_NO_ERROR) {
        glFinish(); // lets the message that goes with the code arrive
    }
    g_mutex_lock(&complaint->mutex);
    const bool ok = code == GL_NO_ERROR && !complaint->first.text[0];
    if (code == GL_OUT_OF_MEMORY) {
        error_set(error, "the GPU is out of memory (GL_OUT_OF_MEMORY); use smaller images, or a "
                         "lower --resolution or --msaa");
    } else if (!ok) {
        error_set(error, "OpenGL error 0x%04x from %s: %s; " GPU_ADVICE, code,
                  info.names.description, complaint->first.text);
    }
    complaint->first.text[0] = '\0';
    g_mutex_unlock(&complaint->mutex);
    return ok;
}

void gpu_group_begin(const char *name) {
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, name);
}

void gpu_group_end(void) {
    glPopDebugGroup();
}

void gpu_flush(void) {
    glFlush();
}

void gpu_finish(void) {
    glFinish();
}
