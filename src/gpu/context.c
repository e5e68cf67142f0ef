#include "gpu/context.h"

#include "gpu/pipeline.h"

#include <glad/gl.h>

// Unless the context is strict, the driver may write here from a thread of its own.
typedef struct Complaint {
    GMutex mutex;
    Error first;
    bool strict;
} Complaint;

static _Thread_local Complaint *complaint; // a context belongs to one thread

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
        // Slow, since the driver can then do no work on a second thread.
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    }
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
    gpu_info_read(loader);

    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS); // filters across a sky's edges
    glEnable(GL_SCISSOR_TEST);              // always on; target_bind opens the scissor wide
    glDisable(GL_DITHER);                   // on by default, and would change known pixels
    // Depth runs from 0 to 1, not from -1, so that reversed depth keeps a float's precision near 0.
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
                  gpu_info()->names.description, complaint->first.text);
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
