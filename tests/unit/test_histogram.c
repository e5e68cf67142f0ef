#include "prepare/histogram.h"
#include "support/images.h"

TEST(bytes_have_their_least_mean_and_most) {
    g_auto(StoredImage) stored = {
        .numbers = blank_image((Image){.width = 2, .height = 2, .format = FORMAT_RGBA8})};
    memcpy(stored.numbers.data[0],
           (uint8_t[]){10, 0, 7, 255, 20, 0, 7, 255, 30, 255, 7, 0, 41, 255, 7, 255}, 16);
    Histogram histogram;
    histogram_of(&stored, (ImagePart){0}, &histogram);
    assert_true(histogram.least[0] == 10 && histogram.mean[0] == 25.25 && histogram.most[0] == 41);
    assert_true(histogram.least[3] == 0 && histogram.mean[3] == 191.25);
    assert_int_equal(histogram.bins[1][0], 2);
    assert_int_equal(histogram.bins[1][HISTOGRAM_BINS - 1], 2);
    assert_int_equal(histogram.bins[2][7 * HISTOGRAM_BINS / 256], 4);
}

TEST(bad_floats_are_counted_and_left_out_of_the_figures) {
    g_auto(StoredImage) stored = {
        .numbers = blank_image((Image){.width = 4, .height = 1, .format = FORMAT_RGBA32F})};
    float *values = (float *)stored.numbers.data[0];
    values[0] = NAN;
    values[4] = -INFINITY;
    values[8] = 1;
    values[12] = 1024;
    Histogram histogram;
    histogram_of(&stored, (ImagePart){0}, &histogram);
    assert_true(histogram.not_numbers == 1 && histogram.infinities == 1);
    assert_true(histogram.least[0] == 1 && histogram.mean[0] == 512.5 && histogram.most[0] == 1024);
    // Ten stops each side of 1.
    assert_true(histogram.is_in_stops);
    assert_int_equal(histogram.bins[0][HISTOGRAM_BINS / 2], 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_have_their_least_mean_and_most),
        cmocka_unit_test(bad_floats_are_counted_and_left_out_of_the_figures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
