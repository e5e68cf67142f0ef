// What an error about drivers tells the user of this system to do.
#pragma once

// To follow a list of the GPUs; may be empty.
const char *advice_on_choosing_gpu(void);
const char *advice_on_old_driver(void);
