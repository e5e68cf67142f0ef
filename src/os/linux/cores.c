#include "os/cores.h"

#include <sched.h>

// GLib would count those that `taskset` or a container withholds too.
size_t cores_allowed(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed) : 1;
}
