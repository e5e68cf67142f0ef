// A context on Windows needs a window, so this makes one that is never shown. It is not GLFW's,
// since any thread may need it.
#include "platform/headless.h"

#include "os/windows/win32.h"
#include "platform/advice.h"
#include "platform/driver.h"

// From WGL_ARB_create_context.
enum {
    CONTEXT_MAJOR_VERSION = 0x2091,
    CONTEXT_MINOR_VERSION = 0x2092,
    CONTEXT_FLAGS = 0x2094,
    CONTEXT_PROFILE_MASK = 0x9126,
    CONTEXT_CORE_PROFILE_BIT = 1,
};
typedef HGLRC WINAPI CreateContextAttribs(HDC surface, HGLRC shared, const int *attributes);

typedef void Function(void);

// Not linked, so that --software can load another opengl32.dll first.
#define FOR_EACH_FUNCTION(DO) DO(CreateContext) DO(DeleteContext) DO(MakeCurrent) DO(GetProcAddress)
// NOLINTNEXTLINE(bugprone-macro-parentheses): `name` is declared here
#define DECLARE(name) __typeof__(wgl##name) *name;
static struct {
    HMODULE library;
    FOR_EACH_FUNCTION(DECLARE)
} wgl;

struct Headless {
    HWND window;
    HDC surface;
    HGLRC context;
};

static const wchar_t WINDOW_CLASS[] = L"mipwalk headless";

static void *set_up(G_GNUC_UNUSED void *unused) {
    RegisterClassW(&(WNDCLASSW){
        .style = CS_OWNDC, .lpfnWndProc = DefWindowProcW, .lpszClassName = WINDOW_CLASS});
    wgl.library = LoadLibraryW(L"opengl32.dll");
#define FIND(name)                                                                                 \
    wgl.name = (__typeof__(wgl.name))(Function *)GetProcAddress(wgl.library, "wgl" #name);
    FOR_EACH_FUNCTION(FIND)
    return wgl.library;
}

// The driver gives only what came after OpenGL 1.1.
static Function *find_function(const char *name) {
    Function *newer = (Function *)wgl.GetProcAddress(name);
    return newer ? newer : (Function *)GetProcAddress(wgl.library, name);
}

static void close_context(const Headless *headless) {
    if (headless->context) {
        wgl.MakeCurrent(NULL, NULL);
        wgl.DeleteContext(headless->context);
    }
    if (headless->window) {
        ReleaseDC(headless->window, headless->surface);
        DestroyWindow(headless->window);
    }
}

// Of any version. Close it whether or not this works.
static bool open_context(Headless *headless) {
    static GOnce once = G_ONCE_INIT;
    const PIXELFORMATDESCRIPTOR format = {.nSize = sizeof format,
                                          .nVersion = 1,
                                          .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL |
                                                     PFD_DOUBLEBUFFER,
                                          .cColorBits = 24};
    *headless = (Headless){0};
    if (!g_once(&once, set_up, NULL)) {
        return false;
    }
    headless->window =
        CreateWindowW(WINDOW_CLASS, L"", WS_POPUP | WS_CLIPSIBLINGS | WS_CLIPCHILDREN, 0, 0, 1, 1,
                      NULL, NULL, NULL, NULL);
    HDC surface = headless->surface = headless->window ? GetDC(headless->window) : NULL;
    if (!surface || !SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format)) {
        return false;
    }
    headless->context = wgl.CreateContext(surface);
    return headless->context && wgl.MakeCurrent(surface, headless->context);
}

// The function that makes a modern context can only be had through an old one.
static bool move_to_core_context(Headless *headless) {
    const int attributes[][2] = {
        {CONTEXT_MAJOR_VERSION, 4},
        {CONTEXT_MINOR_VERSION, 5},
        {CONTEXT_PROFILE_MASK, CONTEXT_CORE_PROFILE_BIT},
        {CONTEXT_FLAGS, driver_choice()->strict},
        {0, 0},
    };
    CreateContextAttribs *create =
        (CreateContextAttribs *)find_function("wglCreateContextAttribsARB");
    HGLRC core = create ? create(headless->surface, NULL, (const int *)attributes) : NULL;
    if (!core) {
        return false;
    }
    wgl.MakeCurrent(NULL, NULL);
    wgl.DeleteContext(headless->context);
    headless->context = core;
    return wgl.MakeCurrent(headless->surface, core);
}

GArray *headless_devices(void) {
    GArray *devices = g_array_new(FALSE, FALSE, sizeof(Device));
    Headless any;
    if (open_context(&any)) {
        move_to_core_context(&any);
        const DriverNames names = gpu_names(find_function);
        const Device device = {.handle = wgl.library,
                               .names = names,
                               .is_software = g_str_has_prefix(names.renderer, "llvmpipe")};
        g_array_append_val(devices, device);
    }
    close_context(&any);
    return devices;
}

Headless *headless_create(Error *error) {
    Headless opened;
    const bool has_any = open_context(&opened);
    if (!has_any || !move_to_core_context(&opened)) {
        error_set(error, "%s lacks OpenGL 4.5; %s; " GPU_ADVICE,
                  has_any ? gpu_names(find_function).description : "this computer",
                  advice_on_old_driver());
        close_context(&opened);
        return NULL;
    }
    Headless *headless = g_memdup2(&opened, sizeof opened);
    if (!gpu_start(find_function, driver_choice()->strict, error)) {
        g_clear_pointer(&headless, headless_destroy);
    }
    return headless;
}

void headless_destroy(Headless *headless) {
    if (headless) {
        gpu_stop();
        close_context(headless);
        g_free(headless);
    }
}
