#include "platform/headless.h"

#include "gpu/context.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <string.h>

struct Headless {
    EGLDisplay display;
    EGLContext context;
};

static bool try_display(Headless *headless, EGLenum platform, void *device) {
    static const EGLint attributes[][2] = {
        {EGL_CONTEXT_MAJOR_VERSION, 4},
        {EGL_CONTEXT_MINOR_VERSION, 5},
        {EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT},
        {EGL_NONE, EGL_NONE},
    };
    EGLDisplay display = eglGetPlatformDisplay(platform, device, NULL);
    if (!display || !eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) {
        return false;
    }
    EGLContext context =
        eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, (const EGLint *)attributes);
    if (!context) {
        return false;
    }
    if (!eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        eglDestroyContext(display, context);
        return false;
    }
    *headless = (Headless){display, context};
    return true;
}

// NVIDIA's driver can be reached only as a device.
static bool try_hardware(Headless *headless) {
    const PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    const PFNEGLQUERYDEVICESTRINGEXTPROC query_string =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    if (!query_devices || !query_string || !query_devices(G_N_ELEMENTS(devices), devices, &count)) {
        return false;
    }
    for (EGLint i = 0; i < count; i++) {
        const char *extensions = query_string(devices[i], EGL_EXTENSIONS);
        const bool is_software = extensions && strstr(extensions, "EGL_MESA_device_software");
        if (!is_software && try_display(headless, EGL_PLATFORM_DEVICE_EXT, devices[i])) {
            return true;
        }
    }
    return false;
}

Headless *headless_create(Error *error) {
    const char *software = g_getenv("LIBGL_ALWAYS_SOFTWARE");
    const bool wants_hardware = !software || !strchr("1tTyY", software[0]) || !software[0];
    Headless *headless = g_new0(Headless, 1);
    if (!(wants_hardware && try_hardware(headless)) &&
        !try_display(headless, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY)) {
        error_set(error, "no driver offers OpenGL 4.5 through EGL; update your GPU's driver, or "
                         "install Mesa (libegl-mesa0 and libgl1-mesa-dri) to draw without a GPU");
        g_free(headless);
        return NULL;
    }
    if (!gpu_start(eglGetProcAddress, error)) {
        headless_destroy(headless);
        return NULL;
    }
    return headless;
}

void headless_destroy(Headless *headless) {
    if (!headless) {
        return;
    }
    // The display stays initialised: other threads' contexts share it.
    eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(headless->display, headless->context);
    eglReleaseThread();
    g_free(headless);
}
