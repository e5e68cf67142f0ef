#include "platform/system.h"

#include "os/data_dir.h"
#include "os/windows/win32.h"

// On a laptop with two GPUs, their drivers look for these in the program, and then use the faster.
__declspec(dllexport) extern const DWORD NvOptimusEnablement, AmdPowerXpressRequestHighPerformance;
const DWORD NvOptimusEnablement = 1, AmdPowerXpressRequestHighPerformance = 1;

static bool draws_in_software(void) {
    g_autoptr(GArray) devices = headless_devices();
    return devices->len > 0 && g_array_index(devices, Device, 0).is_software;
}

// Whatever asks for opengl32.dll later gets the one that is loaded already.
bool system_prefer_software(Error *error) {
    g_autofree char *path = data_beside_program("mesa/opengl32.dll");
    g_autofree wchar_t *name = win32_path(path);
    g_setenv("GALLIUM_DRIVER", "llvmpipe", TRUE);
    LoadLibraryExW(name, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    return draws_in_software() ||
           FAIL(error,
                "Windows has no software renderer, and none comes with mipwalk; put the DLLs of a "
                "64-bit Mesa into a folder, so that one of them is %s",
                path);
}

// There is only the one.
void system_prefer_device(G_GNUC_UNUSED const Device *device) {
}

// A service, such as a build server, has a desktop that nobody sees.
bool system_has_display(void) {
    USEROBJECTFLAGS station = {0};
    GetUserObjectInformationW(GetProcessWindowStation(), UOI_FLAGS, &station, sizeof station, NULL);
    return station.dwFlags & WSF_VISIBLE;
}
