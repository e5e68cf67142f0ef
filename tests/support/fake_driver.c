// Preloaded into mipwalk, this stands between it and the driver, and plays drivers that CI lacks.
//   FAKE_TRACE=FILE       writes a line for each call that the tests look at
//   FAKE_LIMIT=NAME=VALUE answers so for that limit; NAME is OpenGL's number in hexadecimal
//   FAKE_IDLE=FUNCTION    makes that function do nothing
//   FAKE_MESSAGE=TYPE     sends a debug message of that type from another thread, at each clear
//   FAKE_GPU=old|new      lists a GPU before the real devices; the old one has only OpenGL 3.3
#define EGL_NO_X11
#include <glad/gl.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void (*Function)(void);

static bool is_set_to(const char *name, const char *value) {
    const char *found = getenv(name);
    return found && strcmp(found, value) == 0;
}

static FILE *trace_file(void) {
    static FILE *file;
    const char *path = getenv("FAKE_TRACE");
    if (!file) {
        file = fopen(path ? path : "/dev/null", "w");
        setvbuf(file, NULL, _IOLBF, 0); // a test may read it while the program runs
    }
    return file;
}

#define TRACED(name, parameters, arguments, ...)                                                   \
    static void(*real_##name) parameters;                                                          \
    static void fake_##name parameters {                                                           \
        fprintf(trace_file(), __VA_ARGS__);                                                        \
        real_##name arguments;                                                                     \
    }

TRACED(glPushDebugGroup, (GLenum a, GLuint b, GLsizei c, const char *name), (a, b, c, name),
       "begin %s\n", name)
TRACED(glPopDebugGroup, (void), (), "end\n")
TRACED(glFinish, (void), (), "finish\n")
TRACED(glEnable, (GLenum what), (what), "enable %x\n", what)
TRACED(glMemoryBarrier, (GLbitfield bits), (bits), "barrier %x\n", bits)
TRACED(glDispatchCompute, (GLuint x, GLuint y, GLuint z), (x, y, z), "dispatch %u\n", x)
TRACED(glBindBufferRange, (GLenum a, GLuint b, GLuint c, GLintptr offset, GLsizeiptr size),
       (a, b, c, offset, size), "range %ld %ld\n", offset, size)
TRACED(glDrawArrays, (GLenum a, GLint b, GLsizei c), (a, b, c), "draw\n")
TRACED(glMultiDrawElementsIndirect, (GLenum a, GLenum b, const void *c, GLsizei d, GLsizei e),
       (a, b, c, d, e), "draw\n")
TRACED(glDrawElementsInstancedBaseVertexBaseInstance,
       (GLenum a, GLsizei b, GLenum c, const void *d, GLsizei e, GLint f, GLuint g),
       (a, b, c, d, e, f, g), "draw\n")

static PFNGLGETINTEGER64VPROC real_glGetInteger64v;
static void fake_glGetInteger64v(GLenum name, GLint64 *value) {
    char *rest = getenv("FAKE_LIMIT");
    if (rest && strtoul(rest, &rest, 16) == name) {
        *value = strtol(rest + 1, NULL, 10);
    } else {
        real_glGetInteger64v(name, value);
    }
}

static GLDEBUGPROC callback;
static const void *callback_user;

static PFNGLDEBUGMESSAGECALLBACKPROC real_glDebugMessageCallback;
static void fake_glDebugMessageCallback(GLDEBUGPROC function, const void *user) {
    callback = function;
    callback_user = user;
    real_glDebugMessageCallback(function, user);
}

static void *send_message(void *type) {
    callback(GL_DEBUG_SOURCE_API, strtoul(type, NULL, 16), 1, GL_DEBUG_SEVERITY_HIGH, -1,
             "word from another thread", callback_user);
    return NULL;
}

static PFNGLCLEARBUFFERFVPROC real_glClearBufferfv;
static void fake_glClearBufferfv(GLenum buffer, GLint index, const GLfloat *value) {
    char *type = getenv("FAKE_MESSAGE");
    pthread_t thread;
    if (type && pthread_create(&thread, NULL, send_message, type) == 0) {
        pthread_join(thread, NULL);
    }
    real_glClearBufferfv(buffer, index, value);
}

// The made-up GPU draws with the last real device.
static char fake_device;
static EGLDeviceEXT stand_in;
static _Thread_local bool on_fake_device;

static PFNEGLQUERYDEVICESEXTPROC real_eglQueryDevicesEXT;
static EGLBoolean fake_eglQueryDevicesEXT(EGLint most, EGLDeviceEXT *devices, EGLint *count) {
    if (!getenv("FAKE_GPU")) {
        return real_eglQueryDevicesEXT(most, devices, count);
    }
    real_eglQueryDevicesEXT(most - 1, devices + 1, count);
    devices[0] = &fake_device;
    stand_in = devices[(*count)++];
    return EGL_TRUE;
}

static PFNEGLQUERYDEVICESTRINGEXTPROC real_eglQueryDeviceStringEXT;
static const char *fake_eglQueryDeviceStringEXT(EGLDeviceEXT device, EGLint name) {
    return device == &fake_device ? "" : real_eglQueryDeviceStringEXT(device, name);
}

static PFNGLGETSTRINGPROC real_glGetString;
static const GLubyte *fake_glGetString(GLenum name) {
    if (on_fake_device && name == GL_RENDERER) {
        return (const GLubyte *)"Made-up GPU";
    }
    const bool is_old = on_fake_device && is_set_to("FAKE_GPU", "old");
    return is_old && name == GL_VERSION ? (const GLubyte *)"3.3" : real_glGetString(name);
}

EGLDisplay eglGetPlatformDisplay(EGLenum platform, void *native_display,
                                 const EGLAttrib *attrib_list) {
    const PFNEGLGETPLATFORMDISPLAYPROC real = dlsym(RTLD_NEXT, "eglGetPlatformDisplay");
    // Whoever names no device gets the first.
    on_fake_device = getenv("FAKE_GPU") && (native_display == &fake_device || !native_display);
    return real(platform, native_display == &fake_device ? stand_in : native_display, attrib_list);
}

EGLContext eglCreateContext(EGLDisplay dpy, EGLConfig config, EGLContext share_context,
                            const EGLint *attrib_list) {
    const PFNEGLCREATECONTEXTPROC real = dlsym(RTLD_NEXT, "eglCreateContext");
    const bool refuses = attrib_list && on_fake_device && is_set_to("FAKE_GPU", "old");
    return refuses ? EGL_NO_CONTEXT : real(dpy, config, share_context, attrib_list);
}

static void do_nothing(void) {
}

static Function wrap(const char *name, Function real) {
#define WRAP(function)                                                                             \
    { #function, (Function *)&real_##function, (Function)fake_##function }
    static const struct {
        const char *name;
        Function *real, fake;
    } wrapped[] = {
        WRAP(glPushDebugGroup),
        WRAP(glPopDebugGroup),
        WRAP(glFinish),
        WRAP(glEnable),
        WRAP(glMemoryBarrier),
        WRAP(glDispatchCompute),
        WRAP(glBindBufferRange),
        WRAP(glDrawArrays),
        WRAP(glMultiDrawElementsIndirect),
        WRAP(glDrawElementsInstancedBaseVertexBaseInstance),
        WRAP(glGetInteger64v),
        WRAP(glDebugMessageCallback),
        WRAP(glClearBufferfv),
        WRAP(glGetString),
        WRAP(eglQueryDevicesEXT),
        WRAP(eglQueryDeviceStringEXT),
    };
    if (is_set_to("FAKE_IDLE", name)) {
        return do_nothing;
    }
    for (size_t i = 0; real && i < sizeof wrapped / sizeof *wrapped; i++) {
        if (strcmp(wrapped[i].name, name) == 0) {
            *wrapped[i].real = real;
            return wrapped[i].fake;
        }
    }
    return real;
}

Function eglGetProcAddress(const char *procname) {
    Function (*real)(const char *) = dlsym(RTLD_NEXT, "eglGetProcAddress");
    return wrap(procname, real(procname));
}

Function glfwGetProcAddress(const char *name) {
    Function (*real)(const char *) = dlsym(RTLD_NEXT, "glfwGetProcAddress");
    return wrap(name, real(name));
}
