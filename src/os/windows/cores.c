#include "os/cores.h"

#include <glib.h>

size_t cores_allowed(void) {
    static size_t count;
    if (g_once_init_enter(&count)) {
        g_once_init_leave(&count, g_get_num_processors());
    }
    return count;
}
