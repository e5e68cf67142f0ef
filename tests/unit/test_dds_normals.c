#include "codec/dds.h"
#include "codec/decode.h"
#include "support/unit.h"

static bool is_dxt5nm(const char *fourcc, const char *bits, bool has_flag) {
    struct {
        DdsHeader header;
        uint8_t block[16];
    } file = {
        .header = {.magic = FOURCC('D', 'D', 'S', ' '),
                   .size = 124,
                   .width = 4,
                   .height = 4,
                   .pixel_flags = DDS_PIXEL_FOURCC | (uint32_t)has_flag << DDS_PIXEL_NORMAL_BIT}};
    memcpy(&file.header.fourcc, fourcc, 4);
    memcpy(&file.header.bits, bits, strlen(bits));
    g_auto(Image) image = {0};
    assert_true(image_decode((const uint8_t *)&file, sizeof file, &image, &(Error){0}));
    assert_true(!image.origin.is_dxt5nm ||
                (image.usage == USAGE_DATA && g_str_equal(image.swizzle, "rgba")));
    return image.origin.is_dxt5nm;
}

TEST(the_flag_or_a_code_marks_x_in_alpha) {
    assert_true(is_dxt5nm("DXT5", "", true));
    assert_true(is_dxt5nm("DXT5", "A2D5", false));
    assert_true(is_dxt5nm("xGxR", "", false));
}

TEST(other_files_are_not_marked) {
    assert_false(is_dxt5nm("DXT5", "", false));
    assert_false(is_dxt5nm("ATI2", "A2XY", true));
    assert_false(is_dxt5nm("RXGB", "", true));
    assert_false(is_dxt5nm("DXT5", "xGBR", true));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_flag_or_a_code_marks_x_in_alpha),
        cmocka_unit_test(other_files_are_not_marked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
