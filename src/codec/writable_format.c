#include "codec/writable_format.h"

#include "codec/ktx.h"

#include <glib.h>

#define SAMPLES(...) .sample_count = sizeof((uint8_t[]){__VA_ARGS__}), .samples = {__VA_ARGS__}

// clang-format off
static const WritableFormat WRITABLE_FORMATS[] = {
    {FORMAT_RGBA8,         "rgba8", NULL,              KTX2_MODEL_RGBA, SAMPLES(KTX2_RED, KTX2_GREEN, KTX2_BLUE, KTX2_ALPHA)},
    {FORMAT_RGB8,          "rgb8",  NULL,              KTX2_MODEL_RGBA, SAMPLES(KTX2_RED, KTX2_GREEN, KTX2_BLUE)},
    {FORMAT_BC1,           "bc1",   encode_bc1,        KTX2_MODEL_BC1,  SAMPLES(KTX2_BC1_WITH_ALPHA)},
    {FORMAT_BC2,           NULL,    encode_bc2,        KTX2_MODEL_BC2,  SAMPLES(KTX2_ALPHA, KTX2_BC_COLOR)},
    {FORMAT_BC3,           "bc3",   encode_bc3,        KTX2_MODEL_BC3,  SAMPLES(KTX2_ALPHA, KTX2_BC_COLOR)},
    {FORMAT_BC4,           "bc4",   encode_bc4,        KTX2_MODEL_BC4,  SAMPLES(KTX2_RED)},
    {FORMAT_BC4_SIGNED,    NULL,    encode_bc4_signed, KTX2_MODEL_BC4,  SAMPLES(KTX2_RED)},
    {FORMAT_BC5,           "bc5",   encode_bc5,        KTX2_MODEL_BC5,  SAMPLES(KTX2_RED, KTX2_GREEN)},
    {FORMAT_BC5_SIGNED,    NULL,    encode_bc5_signed, KTX2_MODEL_BC5,  SAMPLES(KTX2_RED, KTX2_GREEN)},
    {FORMAT_BC6H,          NULL,    NULL,              KTX2_MODEL_BC6H, SAMPLES(KTX2_BC_COLOR)},
    {FORMAT_BC6H_SIGNED,   NULL,    NULL,              KTX2_MODEL_BC6H, SAMPLES(KTX2_BC_COLOR | KTX2_SIGNED)},
    {FORMAT_BC7,           NULL,    NULL,              KTX2_MODEL_BC7,  SAMPLES(KTX2_BC_COLOR)},
    {FORMAT_ETC2_RGB,      NULL,    NULL,              KTX2_MODEL_ETC2, SAMPLES(KTX2_ETC2_COLOR)},
    {FORMAT_ETC2_RGB_A1,   NULL,    NULL,              KTX2_MODEL_ETC2, SAMPLES(KTX2_ETC2_COLOR, KTX2_ALPHA)},
    {FORMAT_ETC2_RGBA,     NULL,    NULL,              KTX2_MODEL_ETC2, SAMPLES(KTX2_ALPHA, KTX2_ETC2_COLOR)},
    {FORMAT_EAC_R,         NULL,    NULL,              KTX2_MODEL_ETC2, SAMPLES(KTX2_RED)},
    {FORMAT_EAC_R_SIGNED,  NULL,    NULL,              KTX2_MODEL_ETC2, SAMPLES(KTX2_RED)},
    {FORMAT_EAC_RG,        NULL,    NULL,              KTX2_MODEL_ETC2, SAMPLES(KTX2_RED, KTX2_GREEN)},
    {FORMAT_EAC_RG_SIGNED, NULL,    NULL,              KTX2_MODEL_ETC2, SAMPLES(KTX2_RED, KTX2_GREEN)},
};
// clang-format on

const WritableFormat *writable_format(PixelFormat format) {
    for (size_t i = 0; i < G_N_ELEMENTS(WRITABLE_FORMATS); i++) {
        if (WRITABLE_FORMATS[i].format == format) {
            return &WRITABLE_FORMATS[i];
        }
    }
    return NULL;
}

static void *list_options(G_GNUC_UNUSED void *unused) {
    static const char *options[G_N_ELEMENTS(WRITABLE_FORMATS) + 1];
    size_t count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(WRITABLE_FORMATS); i++) {
        if (WRITABLE_FORMATS[i].option) {
            options[count++] = WRITABLE_FORMATS[i].option;
        }
    }
    return options;
}

const char *const *writable_format_options(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, list_options, NULL);
}

const WritableFormat *writable_format_for_option(const char *option) {
    for (size_t i = 0; i < G_N_ELEMENTS(WRITABLE_FORMATS); i++) {
        if (g_strcmp0(WRITABLE_FORMATS[i].option, option) == 0) {
            return &WRITABLE_FORMATS[i];
        }
    }
    return NULL;
}
