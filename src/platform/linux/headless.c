#include "platform/headless.h"

#include "base/text.h"
#include "platform/driver.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <string.h>

enum { MOST_DEVICES = 32 };

struct Headless {
    EGLDisplay display;
    EGLContext context;
};

static const char *device_text(EGLDeviceEXT device, EGLint name) {
    const PFNEGLQUERYDEVICESTRINGEXTPROC query =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    return query ? query(device, name) : NULL;
}

static bool has_extension(EGLDeviceEXT device, const char *name) {
    const char *extensions = device_text(device, EGL_EXTENSIONS);
    return extensions && strstr(extensions, name);
}

static bool is_software(EGLDeviceEXT device) {
    return has_extension(device, "EGL_MESA_device_software");
}

// The software renderer comes last. Only its own device is sure to reach Mesa: NVIDIA's library,
// where installed, may answer first to any other request.
static EGLint list_devices(EGLDeviceEXT devices[MOST_DEVICES]) {
    const PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLint count = 0;
    if (!query || !query(MOST_DEVICES, devices, &count)) {
        return 0;
    }
    for (EGLint i = 0; i + 1 < count; i++) {
        if (is_software(devices[i])) {
            EGLDeviceEXT next = devices[i + 1];
            devices[i + 1] = devices[i];
            devices[i] = next;
        }
    }
    return count;
}

// With NULL for `attributes`, of any version.
static bool open_context(Headless *headless, EGLDeviceEXT device, const EGLint *attributes) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    if (!display || !eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) {
        return false;
    }
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    if (!context) {
        return false;
    }
    if (!eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        eglDestroyContext(display, context);
        return false;
    }
    *headless = (Headless){.display = display, .context = context};
    return true;
}

static bool open_core_context(Headless *headless, EGLDeviceEXT device) {
    const EGLint attributes[][2] = {
        {EGL_CONTEXT_MAJOR_VERSION, 4},
        {EGL_CONTEXT_MINOR_VERSION, 5},
        {EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT},
        {EGL_CONTEXT_OPENGL_DEBUG, driver_choice()->strict},
        {EGL_NONE, EGL_NONE},
    };
    return open_context(headless, device, (const EGLint *)attributes);
}

static void close_context(const Headless *headless) {
    // The display stays initialised: other threads may have contexts there.
    eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(headless->display, headless->context);
    eglReleaseThread();
}

static bool describe(EGLDeviceEXT handle, Device *device) {
    Headless any;
    if (!open_core_context(&any, handle) && !open_context(&any, handle, NULL)) {
        return false;
    }
    const DriverNames names = gpu_names(eglGetProcAddress);
    close_context(&any);
    const bool has_file = has_extension(handle, "EGL_EXT_device_drm");
    *device = (Device){
        .handle = handle,
        .names = names,
        .file = text_intern(has_file ? device_text(handle, EGL_DRM_DEVICE_FILE_EXT) : NULL),
        .is_software = is_software(handle)};
    return true;
}

GArray *headless_devices(void) {
    GArray *devices = g_array_new(FALSE, FALSE, sizeof(Device));
    EGLDeviceEXT handles[MOST_DEVICES];
    const EGLint count = list_devices(handles);
    for (EGLint i = 0; i < count; i++) {
        Device device;
        if (describe(handles[i], &device)) {
            g_array_append_val(devices, device);
        }
    }
    return devices;
}

// Mesa's own variable is obeyed as Mesa does.
static bool wants_software(void) {
    const char *value = g_getenv("LIBGL_ALWAYS_SOFTWARE");
    return value && value[0] && strchr("1tTyY", value[0]);
}

static bool is_allowed(EGLDeviceEXT device) {
    const void *chosen = driver_choice()->device;
    return chosen ? device == chosen : !wants_software() || is_software(device);
}

static void explain_failure(const EGLDeviceEXT *devices, EGLint count, Error *error) {
    static const char install[] = "install Mesa (libegl-mesa0 and libgl1-mesa-dri)";
    const bool has_mesa = count > 0 && is_software(devices[count - 1]);
    for (EGLint i = 0; i < count; i++) {
        Device device;
        if (is_allowed(devices[i]) && describe(devices[i], &device)) {
            error_set(error, "%s lacks OpenGL 4.5; update the driver%s%s; " GPU_ADVICE,
                      device.names.description, has_mesa ? "" : ", or ", has_mesa ? "" : install);
            return;
        }
    }
    if (wants_software()) {
        error_set(error, "there is no software renderer; %s", install);
    } else {
        error_set(error,
                  "no driver offers OpenGL 4.5 through EGL; install your GPU's, or %s; " GPU_ADVICE,
                  install);
    }
}

Headless *headless_create(Error *error) {
    EGLDeviceEXT devices[MOST_DEVICES];
    const EGLint count = list_devices(devices);
    Headless opened;
    for (EGLint i = 0; i < count; i++) {
        if (is_allowed(devices[i]) && open_core_context(&opened, devices[i])) {
            Headless *headless = g_memdup2(&opened, sizeof opened);
            if (!gpu_start(eglGetProcAddress, driver_choice()->strict, error)) {
                g_clear_pointer(&headless, headless_destroy);
            }
            return headless;
        }
    }
    explain_failure(devices, count, error);
    return NULL;
}

void headless_destroy(Headless *headless) {
    if (headless) {
        gpu_stop();
        close_context(headless);
        g_free(headless);
    }
}
