#include "platform/choose.h"

#include "platform/driver.h"
#include "platform/headless.h"

#include <string.h>

// glvnd picks the vendor by the first, and NVIDIA's library draws for another GPU's screen by the
// second.
static void choose_window_vendor(bool nvidia) {
    g_setenv("__GLX_VENDOR_LIBRARY_NAME", nvidia ? "nvidia" : "mesa", TRUE);
    g_setenv("__NV_PRIME_RENDER_OFFLOAD", nvidia ? "1" : "0", TRUE);
}

void choose_software(void) {
    DriverChoice *choice = driver_choice();
    *choice = (DriverChoice){.software = true, .strict = choice->strict};
    choose_window_vendor(false);
    g_setenv("LIBGL_ALWAYS_SOFTWARE", "1", TRUE);
    g_setenv("GALLIUM_DRIVER", "llvmpipe", TRUE);
    g_unsetenv("MESA_LOADER_DRIVER_OVERRIDE");
}

// Mesa names a device by its place on the bus: 0000:01:00.0 is pci-0000_01_00_0.
static void choose_mesa_device(const char *file) {
    g_autofree char *card = g_path_get_basename(file);
    g_autofree char *link = g_build_filename("/sys/class/drm", card, "device", NULL);
    g_autofree char *target = g_file_read_link(link, NULL);
    if (target) {
        g_autofree char *place = g_path_get_basename(target);
        g_autofree char *tag = g_strconcat("pci-", g_strdelimit(place, ":.", '_'), NULL);
        g_setenv("DRI_PRIME", tag, TRUE);
    }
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
        return FAIL(error, "\"%s\" names %s of the GPUs here, which are %s", wanted,
                    matches ? "more than one" : "none", list->str);
    }
    if (found->is_software) {
        choose_software();
        return true;
    }
    DriverChoice *choice = driver_choice();
    *choice = (DriverChoice){
        .device = found->handle, .renderer = found->names.renderer, .strict = choice->strict};
    g_unsetenv("LIBGL_ALWAYS_SOFTWARE");
    const bool is_nvidias = g_str_has_prefix(found->names.vendor, "NVIDIA");
    choose_window_vendor(is_nvidias);
    if (!is_nvidias && found->file) {
        choose_mesa_device(found->file);
    }
    return true;
}
