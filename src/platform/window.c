#include "platform/window.h"

#include "gpu/context.h"
#include "os/path.h"
#include "platform/advice.h"
#include "platform/driver.h"
#include "platform/system.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <math.h>

// GLFW reports no double clicks, and no times of events.
typedef struct Clicks {
    uint32_t count; // so far, of that button on that spot
    int button;
    float spot[2];
    double age; // of the first, in seconds
} Clicks;

struct Window {
    GLFWwindow *glfw;
    WindowDesc desc;
    bool polling;
    float cursor[2];
    Clicks clicks;
    double polled_at;
    int windowed[4]; // x, y, width and height to go back to from full screen
};

static void deliver(GLFWwindow *glfw, Event event, int modifiers) {
    const Window *window = glfwGetWindowUserPointer(glfw);
    event.x = window->cursor[0];
    event.y = window->cursor[1];
    event.shift = modifiers & GLFW_MOD_SHIFT;
    event.control = modifiers & GLFW_MOD_CONTROL;
    if (window->polling) {
        window->desc.handle(window->desc.context, &event);
    }
}

static int32_t translate_key(int key) {
    switch (key) {
    case GLFW_KEY_ESCAPE: return KEY_ESCAPE;
    case GLFW_KEY_ENTER:
    case GLFW_KEY_KP_ENTER: return KEY_ENTER;
    case GLFW_KEY_TAB: return KEY_TAB;
    case GLFW_KEY_BACKSPACE: return KEY_BACKSPACE;
    case GLFW_KEY_LEFT: return KEY_LEFT;
    case GLFW_KEY_RIGHT: return KEY_RIGHT;
    case GLFW_KEY_UP: return KEY_UP;
    case GLFW_KEY_DOWN: return KEY_DOWN;
    case GLFW_KEY_LEFT_SHIFT:
    case GLFW_KEY_RIGHT_SHIFT: return KEY_SHIFT;
    case GLFW_KEY_HOME: return KEY_HOME;
    case GLFW_KEY_END: return KEY_END;
    case GLFW_KEY_DELETE: return KEY_DELETE;
    case GLFW_KEY_PAGE_UP: return KEY_PAGE_UP;
    case GLFW_KEY_PAGE_DOWN: return KEY_PAGE_DOWN;
    default: break;
    }
    if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) {
        return KEY_F1 + (key - GLFW_KEY_F1);
    }
    if (key < GLFW_KEY_SPACE || key > GLFW_KEY_GRAVE_ACCENT) {
        return KEY_NONE;
    }
    // GLFW numbers these keys by their character on a US keyboard.
    const char *name = glfwGetKeyName(key, 0);
    if (name && g_ascii_isgraph(name[0]) && (g_ascii_isalpha(name[0]) || g_ascii_isalpha(key))) {
        return g_ascii_toupper(name[0]);
    }
    return key;
}

static void on_key(GLFWwindow *glfw, int key, G_GNUC_UNUSED int scancode, int action,
                   int modifiers) {
    const Event event = {.kind = action == GLFW_RELEASE ? EVENT_KEY_UP : EVENT_KEY_DOWN,
                         .key = translate_key(key),
                         .repeat = action == GLFW_REPEAT};
    if (event.key != KEY_NONE) {
        deliver(glfw, event, modifiers);
    }
}

static void on_character(GLFWwindow *glfw, unsigned character) {
    deliver(glfw, (Event){.kind = EVENT_TEXT, .character = character}, 0);
}

static void count_click(Window *window, int button) {
    const double longest = 0.5;
    Clicks *clicks = &window->clicks;
    if (clicks->count == 1 && clicks->button == button && clicks->age <= longest) {
        clicks->count = 2;
    } else {
        *clicks =
            (Clicks){.count = 1, .button = button, .spot = {window->cursor[0], window->cursor[1]}};
    }
}

static void on_button(GLFWwindow *glfw, int button, int action, int modifiers) {
    const EventKind kind = action == GLFW_PRESS ? EVENT_BUTTON_DOWN : EVENT_BUTTON_UP;
    Window *window = glfwGetWindowUserPointer(glfw);
    if (action == GLFW_PRESS) {
        count_click(window, button);
    }
    const bool is_double = action == GLFW_RELEASE && window->clicks.count == 2;
    if (button < BUTTON_COUNT) { // GLFW's first three are in our order
        deliver(glfw, (Event){.kind = kind, .button = (Button)button, .is_double = is_double},
                modifiers);
    }
}

// Returns how far the cursor moved.
static Event place_cursor(Window *window, double x, double y) {
    const float tremble = 6; // pixels that a hand may move between two clicks
    int width = 0;
    int pixels = 0;
    glfwGetWindowSize(window->glfw, &width, NULL);
    glfwGetFramebufferSize(window->glfw, &pixels, NULL);
    const double ratio = width > 0 ? (double)pixels / width : 1;
    const Event move = {.kind = EVENT_MOVE,
                        .dx = (float)(x * ratio) - window->cursor[0],
                        .dy = (float)(y * ratio) - window->cursor[1]};
    window->cursor[0] = (float)(x * ratio);
    window->cursor[1] = (float)(y * ratio);
    const float *spot = window->clicks.spot;
    if (hypotf(window->cursor[0] - spot[0], window->cursor[1] - spot[1]) > tremble) {
        window->clicks.count = 0;
    }
    return move;
}

static void on_move(GLFWwindow *glfw, double x, double y) {
    const Event move = place_cursor(glfwGetWindowUserPointer(glfw), x, y);
    if (move.dx != 0 || move.dy != 0) {
        deliver(glfw, move, 0);
    }
}

static void on_enter(GLFWwindow *glfw, int entered) {
    if (!entered) {
        deliver(glfw, (Event){.kind = EVENT_LEAVE}, 0);
    }
}

static void on_wheel(GLFWwindow *glfw, G_GNUC_UNUSED double x, double y) {
    deliver(glfw, (Event){.kind = EVENT_WHEEL, .dy = (float)y}, 0);
}

static void on_drop(GLFWwindow *glfw, int count, const char **paths) {
    g_auto(GStrv) own = g_new0(char *, (size_t)count + 1);
    for (int i = 0; i < count; i++) {
        own[i] = path_join(".", paths[i]);
    }
    deliver(glfw,
            (Event){.kind = EVENT_DROP, .paths = (const char **)own, .path_count = (size_t)count},
            0);
}

static void on_damage(GLFWwindow *glfw) {
    deliver(glfw, (Event){.kind = EVENT_DAMAGE}, 0);
}

static void on_resize(GLFWwindow *glfw, G_GNUC_UNUSED int width, G_GNUC_UNUSED int height) {
    on_damage(glfw);
}

static void on_rescale(GLFWwindow *glfw, G_GNUC_UNUSED float x, G_GNUC_UNUSED float y) {
    on_damage(glfw);
}

static void on_minimise(GLFWwindow *glfw, G_GNUC_UNUSED int minimised) {
    on_damage(glfw);
}

static void on_close(GLFWwindow *glfw) {
    deliver(glfw, (Event){.kind = EVENT_CLOSE}, 0);
}

static void set_callbacks(Window *window) {
    GLFWwindow *glfw = window->glfw;
    glfwSetWindowUserPointer(glfw, window);
    glfwSetKeyCallback(glfw, on_key);
    glfwSetCharCallback(glfw, on_character);
    glfwSetMouseButtonCallback(glfw, on_button);
    glfwSetCursorPosCallback(glfw, on_move);
    glfwSetCursorEnterCallback(glfw, on_enter);
    glfwSetScrollCallback(glfw, on_wheel);
    glfwSetDropCallback(glfw, on_drop);
    glfwSetWindowRefreshCallback(glfw, on_damage);
    glfwSetFramebufferSizeCallback(glfw, on_resize);
    glfwSetWindowContentScaleCallback(glfw, on_rescale);
    glfwSetWindowIconifyCallback(glfw, on_minimise);
    glfwSetWindowCloseCallback(glfw, on_close);
    double x = 0;
    double y = 0;
    glfwGetCursorPos(glfw, &x, &y);
    place_cursor(window, x, y);
}

static const char *last_failure(void) {
    const char *description = NULL;
    glfwGetError(&description);
    return description ? description : "no cause given";
}

// A context of any version tells which driver it was that refused.
static bool explain_refusal(Error *error) {
    g_autofree char *cause = g_strdup(last_failure());
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    GLFWwindow *any = glfwCreateWindow(1, 1, "mipwalk", NULL, NULL);
    glfwMakeContextCurrent(any);
    return FAIL(error, "%s cannot open a window with OpenGL 4.5 (%s); %s; " GPU_ADVICE,
                any ? gpu_names(glfwGetProcAddress).description : "this display's driver", cause,
                advice_on_old_driver());
}

// The environment only asks for a driver, and the display may not be able to use it.
static bool check_choice(Error *error) {
    const DriverChoice *choice = driver_choice();
    const GpuInfo *info = gpu_info();
    const bool obeyed = choice->software
                            ? info->is_software
                            : !choice->device || choice->renderer == info->names.renderer;
    return obeyed ||
           FAIL(error, "this display draws with %s, and not with %s; --output needs no display",
                info->names.renderer, choice->software ? "llvmpipe" : choice->renderer);
}

static bool open_window(Window *window, Error *error) {
    if (!glfwInit()) {
        return FAIL(error, "no display to open a window on (%s); --output FILE.png needs none",
                    last_failure());
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, driver_choice()->strict);
    glfwWindowHint(GLFW_VISIBLE, !window->desc.hidden);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    // Full screen stays while the user edits a texture on another monitor.
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    // Frames are drawn into a target and copied here, so the window needs only colour.
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "mipwalk");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "mipwalk");
    window->glfw =
        glfwCreateWindow((int)window->desc.width, (int)window->desc.height, "mipwalk", NULL, NULL);
    if (!window->glfw) {
        return explain_refusal(error);
    }
    glfwMakeContextCurrent(window->glfw);
    glfwSwapInterval(window->desc.vsync);
    set_callbacks(window);
    return gpu_start(glfwGetProcAddress, driver_choice()->strict, error) && check_choice(error);
}

bool window_has_display(void) {
    return system_has_display();
}

Window *window_create(const WindowDesc *desc, Error *error) {
    Window *window = g_new0(Window, 1);
    window->desc = *desc;
    if (!open_window(window, error)) {
        window_destroy(window);
        return NULL;
    }
    return window;
}

void window_destroy(Window *window) {
    if (window) {
        gpu_stop();
        glfwTerminate();
        g_free(window);
    }
}

void window_hide(Window *window) {
    glfwHideWindow(window->glfw);
}

void window_poll(Window *window, double seconds) {
    // A slow frame between two clicks does not make them any less quick.
    const double now = glfwGetTime();
    window->clicks.age += fmin(now - window->polled_at, 0.1);
    window->polled_at = now;
    window->polling = true;
    if (seconds > 0) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
    window->polling = false;
}

void window_swap(Window *window) {
    glfwSwapBuffers(window->glfw);
}

WindowSize window_size(const Window *window) {
    int width = 0;
    int height = 0;
    float scale = 1;
    glfwGetWindowContentScale(window->glfw, &scale, NULL);
    if (!glfwGetWindowAttrib(window->glfw, GLFW_ICONIFIED)) {
        glfwGetFramebufferSize(window->glfw, &width, &height);
    }
    return (WindowSize){(uint32_t)width, (uint32_t)height, MAX(scale, 1)};
}

void window_size_before_scale(const Window *window, uint32_t *width, uint32_t *height) {
    int pixels[2] = {0};
    float scale[2] = {1, 1};
    glfwGetFramebufferSize(window->glfw, &pixels[0], &pixels[1]);
    glfwGetWindowContentScale(window->glfw, &scale[0], &scale[1]);
    *width = (uint32_t)MAX(lroundf((float)pixels[0] / scale[0]), 1);
    *height = (uint32_t)MAX(lroundf((float)pixels[1] / scale[1]), 1);
}

void window_set_title(Window *window, const char *title) {
    glfwSetWindowTitle(window->glfw, title);
}

void window_set_clipboard(Window *window, const char *text) {
    glfwSetClipboardString(window->glfw, text);
}

const char *window_clipboard(Window *window) {
    return glfwGetClipboardString(window->glfw);
}

// The monitor under the point, or else the primary one.
static GLFWmonitor *monitor_at(int x, int y) {
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        int left = 0;
        int top = 0;
        glfwGetMonitorPos(monitors[i], &left, &top);
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        if (mode && x >= left && x < left + mode->width && y >= top && y < top + mode->height) {
            return monitors[i];
        }
    }
    return glfwGetPrimaryMonitor();
}

void window_toggle_full_screen(Window *window) {
    int *place = window->windowed;
    if (glfwGetWindowMonitor(window->glfw)) {
        glfwSetWindowMonitor(window->glfw, NULL, place[0], place[1], place[2], place[3], 0);
        return;
    }
    glfwGetWindowPos(window->glfw, &place[0], &place[1]);
    glfwGetWindowSize(window->glfw, &place[2], &place[3]);
    GLFWmonitor *monitor = monitor_at(place[0] + place[2] / 2, place[1] + place[3] / 2);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (mode) {
        glfwSetWindowMonitor(window->glfw, monitor, 0, 0, mode->width, mode->height,
                             mode->refreshRate);
    }
}
