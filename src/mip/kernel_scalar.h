// The plain kernel, which the fast one is tested against.
#pragma once

#include "mip/kernel.h"

extern const Kernel KERNEL_SCALAR;
