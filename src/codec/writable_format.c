#include "codec/writable_format.h"

#include "base/text.h"
#include "codec/blocks/bc6h_encoder.h"
#include "codec/blocks/bc7_encoder.h"
#include "codec/blocks/encoders.h"
#include "codec/ktx.h"

#include <glib.h>

const char *const EFFORT_NAMES[] = {"fast", "best", NULL};

#define SAMPLES(...) .sample_count = sizeof((uint8_t[]){__VA_ARGS__}), .samples = {__VA_ARGS__}

#define RED KTX2_MODEL_RGBA, SAMPLES(KTX2_RED)
#define RG KTX2_MODEL_RGBA, SAMPLES(KTX2_RED, KTX2_GREEN)
#define RGB KTX2_MODEL_RGBA, SAMPLES(KTX2_RED, KTX2_GREEN, KTX2_BLUE)
#define RGBA KTX2_MODEL_RGBA, SAMPLES(KTX2_RED, KTX2_GREEN, KTX2_BLUE, KTX2_ALPHA)

// clang-format off
// The square sizes up to 8 x 8 that engines offer have a --format, which also stands for its HDR form.
#define ASTC_ROWS(w, h, index) \
    {FORMAT_ASTC + (index), (w) == (h) && (w) % 2 == 0 && (w) <= 8 ? "astc" #w "x" #h : NULL, \
     NULL, KTX2_MODEL_ASTC, SAMPLES(KTX2_BC_COLOR)}, \
    {FORMAT_ASTC_HDR + (index), NULL, NULL, KTX2_MODEL_ASTC, SAMPLES(KTX2_BC_COLOR)},

static const WritableFormat WRITABLE_FORMATS[] = {
    {FORMAT_RGBA8,         "rgba8",   NULL, RGBA},
    {FORMAT_RGB8,          "rgb8",    NULL, RGB},
    {FORMAT_RG8,           "rg8",     NULL, RG},
    {FORMAT_R8,            "r8",      NULL, RED},
    {FORMAT_RGBA16,        "rgba16",  NULL, RGBA},
    {FORMAT_RGB16,         NULL,      NULL, RGB},
    {FORMAT_RG16,          NULL,      NULL, RG},
    {FORMAT_R16,           "r16",     NULL, RED},
    {FORMAT_RGBA16F,       "rgba16f", NULL, RGBA},
    {FORMAT_RGB16F,        NULL,      NULL, RGB},
    {FORMAT_RG16F,         NULL,      NULL, RG},
    {FORMAT_R16F,          NULL,      NULL, RED},
    {FORMAT_RGBA32F,       NULL,      NULL, RGBA},
    {FORMAT_RGB32F,        NULL,      NULL, RGB},
    {FORMAT_RG32F,         NULL,      NULL, RG},
    {FORMAT_R32F,          NULL,      NULL, RED},

    {FORMAT_BC1,           "bc1",   encode_bc1,        KTX2_MODEL_BC1,  SAMPLES(KTX2_BC1_WITH_ALPHA)},
    {FORMAT_BC2,           NULL,    encode_bc2,        KTX2_MODEL_BC2,  SAMPLES(KTX2_ALPHA, KTX2_BC_COLOR)},
    {FORMAT_BC3,           "bc3",   encode_bc3,        KTX2_MODEL_BC3,  SAMPLES(KTX2_ALPHA, KTX2_BC_COLOR)},
    {FORMAT_BC4,           "bc4",   encode_bc4,        KTX2_MODEL_BC4,  SAMPLES(KTX2_RED)},
    {FORMAT_BC4_SIGNED,    NULL,    encode_bc4_signed, KTX2_MODEL_BC4,  SAMPLES(KTX2_RED)},
    {FORMAT_BC5,           "bc5",   encode_bc5,        KTX2_MODEL_BC5,  SAMPLES(KTX2_RED, KTX2_GREEN)},
    {FORMAT_BC5_SIGNED,    NULL,    encode_bc5_signed, KTX2_MODEL_BC5,  SAMPLES(KTX2_RED, KTX2_GREEN)},
    {FORMAT_BC6H,          "bc6h",  encode_bc6h,       KTX2_MODEL_BC6H, SAMPLES(KTX2_BC_COLOR)},
    {FORMAT_BC6H_SIGNED,   NULL,    NULL,              KTX2_MODEL_BC6H, SAMPLES(KTX2_BC_COLOR)},
    {FORMAT_BC7,           "bc7",   encode_bc7,        KTX2_MODEL_BC7,  SAMPLES(KTX2_BC_COLOR)},
    {FORMAT_ETC2_RGB,      NULL,    NULL,              KTX2_MODEL_ETC2, SAMPLES(KTX2_ETC2_COLOR)},
    {FORMAT_ETC2_RGB_A1,   NULL,    NULL,              KTX2_MODEL_ETC2, SAMPLES(KTX2_ETC2_COLOR, KTX2_ALPHA)},
    {FORMAT_ETC2_RGBA,     NULL,    NULL,              KTX2_MODEL_ETC2, SAMPLES(KTX2_ALPHA, KTX2_ETC2_COLOR)},
    {FORMAT_EAC_R,         NULL,    NULL,              KTX2_MODEL_ETC2, SAMPLES(KTX2_RED)},
    {FORMAT_EAC_R_SIGNED,  NULL,    NULL,              KTX2_MODEL_ETC2, SAMPLES(KTX2_RED)},
    {FORMAT_EAC_RG,        NULL,    NULL,              KTX2_MODEL_ETC2, SAMPLES(KTX2_RED, KTX2_GREEN)},
    {FORMAT_EAC_RG_SIGNED, NULL,    NULL,              KTX2_MODEL_ETC2, SAMPLES(KTX2_RED, KTX2_GREEN)},
    ASTC_SIZES(ASTC_ROWS)
};
// clang-format on
_Static_assert(G_N_ELEMENTS(WRITABLE_FORMATS) == FORMAT_COUNT, "each format has a row");

const WritableFormat *writable_format(PixelFormat format) {
    const WritableFormat *row = WRITABLE_FORMATS;
    while (row->format != format) {
        row++;
    }
    return row;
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

const WritableFormat *writable_format_parse(const char *text, Error *error) {
    const char *const *options = writable_format_options();
    int32_t index = 0;
    if (!text_to_choice(text, options, &index, error)) {
        return NULL;
    }
    const WritableFormat *row = WRITABLE_FORMATS;
    while (row->option != options[index]) {
        row++;
    }
    return row;
}
