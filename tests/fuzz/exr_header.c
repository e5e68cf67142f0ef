// What mipwalk reads of an OpenEXR file before the library sees it.
#include "codec/exr_layer.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error = {""};
    g_autoptr(GArray) parts = exr_read_parts((Reader){.bytes = data, .size = size}, &error);
    g_assert_true(parts || error.text[0]);
    ExrLayer layer;
    if (parts && exr_choose_layer(parts, &layer)) {
        const char *other = "";
        const size_t others = exr_count_others(parts, &layer, &other);
        g_assert_true((others > 0) == (strlen(other) > 0));
        g_assert_true(layer.part < parts->len && layer.prefix <= strlen(layer.names[0]));
    }
    return 0;
}
