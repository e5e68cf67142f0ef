#include "platform/choose.h"

#include "platform/advice.h"
#include "platform/driver.h"
#include "platform/system.h"

#include <string.h>

bool choose_software(Error *error) {
    DriverChoice *choice = driver_choice();
    *choice = (DriverChoice){.software = true, .strict = choice->strict};
    return system_prefer_software(error);
}

static bool answers_to(const Device *device, uint32_t number, const char *wanted) {
    guint64 wanted_number = 0;
    if (g_ascii_string_to_unsigned(wanted, 10, 1, 99, &wanted_number, NULL)) {
        return wanted_number == number;
    }
    g_autofree char *part = g_ascii_strdown(wanted, -1);
    g_autofree char *renderer = g_ascii_strdown(device->names.renderer, -1);
    g_autofree char *vendor = g_ascii_strdown(device->names.vendor, -1);
    return strstr(renderer, part) || strstr(vendor, part);
}

bool choose_gpu(const char *wanted, Error *error) {
    g_autoptr(GArray) devices = headless_devices();
    g_autoptr(GString) list = g_string_new(devices->len ? "" : "none");
    const Device *found = NULL;
    uint32_t matches = 0;
    for (uint32_t i = 0; i < devices->len; i++) {
        const Device *device = &g_array_index(devices, Device, i);
        g_string_append_printf(list, "%s%u: %s", i ? "; " : "", i + 1, device->names.renderer);
        if (*wanted && answers_to(device, i + 1, wanted)) {
            found = device;
            matches++;
        }
    }
    if (matches != 1) {
        return FAIL(error, "\"%s\" names %s of the GPUs here, which are %s%s", wanted,
                    matches ? "more than one" : "none", list->str, advice_on_choosing_gpu());
    }
    if (found->is_software) {
        return choose_software(error);
    }
    DriverChoice *choice = driver_choice();
    *choice = (DriverChoice){
        .device = found->handle, .renderer = found->names.renderer, .strict = choice->strict};
    system_prefer_device(found);
    return true;
}
