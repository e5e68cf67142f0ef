// What a fuzz target defines, under libFuzzer's name. It aborts when a property fails.
#pragma once

#include <stddef.h>
#include <stdint.h>

// NOLINTNEXTLINE(readability-identifier-naming)
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
