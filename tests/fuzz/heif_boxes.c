// Only our own walk over the boxes; libheif has fuzzers of its own.
#include "codec/heif_boxes.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Reader file = {.bytes = data, .size = size};
    heif_read_boxes(file);
    g_autoptr(GBytes) untied = heif_untie_extras(file);
    g_assert_true(!untied || g_bytes_get_size(untied) == size);
    return 0;
}
