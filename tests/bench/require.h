// How a benchmark program ends when a step fails.
#pragma once

#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>

static Error error;

static inline void require(bool ok) {
    if (!ok) {
        fprintf(stderr, "%s\n", error.text);
        exit(2);
    }
}
