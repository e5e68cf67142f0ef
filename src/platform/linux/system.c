// A window's driver is chosen through the environment, since GLX has no call for it.
#include "platform/system.h"

// glvnd picks the vendor by the first, and NVIDIA's library draws for another GPU's screen by the
// second.
static void choose_window_vendor(bool nvidia) {
    g_setenv("__GLX_VENDOR_LIBRARY_NAME", nvidia ? "nvidia" : "mesa", TRUE);
    g_setenv("__NV_PRIME_RENDER_OFFLOAD", nvidia ? "1" : "0", TRUE);
}

bool system_prefer_software(G_GNUC_UNUSED Error *error) {
    choose_window_vendor(false);
    g_setenv("LIBGL_ALWAYS_SOFTWARE", "1", TRUE);
    g_setenv("GALLIUM_DRIVER", "llvmpipe", TRUE);
    g_unsetenv("MESA_LOADER_DRIVER_OVERRIDE");
    return true;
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

void system_prefer_device(const Device *device) {
    g_unsetenv("LIBGL_ALWAYS_SOFTWARE");
    const bool is_nvidias = g_str_has_prefix(device->names.vendor, "NVIDIA");
    choose_window_vendor(is_nvidias);
    if (!is_nvidias && device->file) {
        choose_mesa_device(device->file);
    }
}

bool system_has_display(void) {
    return g_getenv("DISPLAY") || g_getenv("WAYLAND_DISPLAY");
}
