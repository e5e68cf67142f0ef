#include "base/limits.h"

#include <inttypes.h>

enum { MIB = 1 << 20 };

static uint64_t budget = (uint64_t)LIMIT_DEFAULT_BUDGET_MIB * MIB;

void limits_set_budget(uint64_t bytes) {
    budget = bytes;
}

uint64_t limits_budget(void) {
    return budget;
}

bool limits_check_budget(uint64_t bytes, const char *what, Error *error) {
    if (bytes <= budget) {
        return true;
    }
    const uint64_t needed = bytes / MIB + (bytes % MIB != 0);
    return FAIL(error,
                "%s needs %" PRIu64 " MiB, over the limit of %" PRIu64
                " MiB; raise it with --max-memory %" PRIu64,
                what, needed, budget / MIB, needed);
}
