#include "platform/driver.h"

#include <glib.h>

static void *read_environment(void *choice) {
    ((DriverChoice *)choice)->strict = g_strcmp0(g_getenv("MIPWALK_GL_DEBUG"), "1") == 0;
    return choice;
}

DriverChoice *driver_choice(void) {
    static DriverChoice choice;
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, read_environment, &choice);
}
