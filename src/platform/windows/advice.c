#include "platform/advice.h"

#include "os/windows/win32.h"

const char *advice_on_choosing_gpu(void) {
    return "; Windows offers a program one GPU, which Settings > System > Display > Graphics "
           "chooses";
}

const char *advice_on_old_driver(void) {
    return GetSystemMetrics(SM_REMOTESESSION)
               ? "Remote Desktop may offer only OpenGL 1.1, so start mipwalk at the computer itself"
               : "get the driver from your GPU's maker";
}
