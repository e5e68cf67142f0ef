#include "platform/advice.h"

const char *advice_on_choosing_gpu(void) {
    return "";
}

const char *advice_on_old_driver(void) {
    return "update the driver";
}
