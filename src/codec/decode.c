#include "codec/decode.h"

#include "codec/astc_file.h"
#include "codec/bmp.h"
#include "codec/dds_reader.h"
#include "codec/exr.h"
#include "codec/gif.h"
#include "codec/hdr.h"
#include "codec/heif.h"
#include "codec/jpeg.h"
#include "codec/ktx_reader.h"
#include "codec/png.h"
#include "codec/pnm.h"
#include "codec/psd.h"
#include "codec/raw_heights.h"
#include "codec/tga.h"
#include "codec/tiff.h"
#include "codec/webp.h"
#include "os/file.h"

#include <string.h>

typedef struct ImageKind {
    const char *name;
    const char *signature; // '?' matches any byte
    Decoder *decode;       // NULL for a kind that is only refused by name
    // For the kinds that can.
    SmallDecoder *decode_small;
    ReelOpener *open_reel;
} ImageKind;

static const ImageKind KINDS[] = {
    {"PNG", "\x89PNG", .decode = decode_png},
    {"JPEG", "\xFF\xD8\xFF", .decode = decode_jpeg, .decode_small = decode_jpeg_small},
    {"DDS", "DDS ", .decode = decode_dds},
    {"KTX 1", "\xABKTX 11", .decode = decode_ktx1},
    {"KTX 2", "\xABKTX 20", .decode = decode_ktx2},
    {"ASTC", "\x13\xAB\xA1\x5C", .decode = decode_astc_file},
    {"BMP", "BM", .decode = decode_bmp},
    {"GIF", "GIF8", .decode = decode_gif, .open_reel = open_gif},
    {"PSD", "8BPS", .decode = decode_psd},
    {"WebP", "RIFF????WEBP", .decode = decode_webp, .open_reel = open_webp},
    {"TIFF", "II*", .decode = decode_tiff},
    {"TIFF", "II+", .decode = decode_tiff},
    {"TIFF", "MM?*", .decode = decode_tiff},
    {"TIFF", "MM?+", .decode = decode_tiff},
    {"Radiance HDR", "#?RADIANCE", .decode = decode_hdr},
    {"Radiance HDR", "#?RGBE", .decode = decode_hdr},
    {"OpenEXR", "v/1\x01", .decode = decode_exr},
    {"PNM", "P1", .decode = decode_pnm},
    {"PNM", "P2", .decode = decode_pnm},
    {"PNM", "P3", .decode = decode_pnm},
    {"PNM", "P4", .decode = decode_pnm},
    {"PNM", "P5", .decode = decode_pnm},
    {"PNM", "P6", .decode = decode_pnm},
    {"AVIF", "????ftypavi", .decode = decode_heif},
    {"HEIC", "????ftyphei", .decode = decode_heif},
    {"HEIC", "????ftyphev", .decode = decode_heif},
    {"HEIF", "????ftypmif", .decode = decode_heif},
    {"HEIF", "????ftypmsf", .decode = decode_heif},
    {"PAM", "P7\n", .decode = NULL},
    {"PFM", "PF\n", .decode = NULL},
    {"PFM", "Pf\n", .decode = NULL},
    {"JPEG XL", "\xFF\x0A", .decode = NULL},
    {"JPEG XL", "????JXL ", .decode = NULL},
    {"JPEG 2000", "????jP  ", .decode = NULL},
    {"Basis Universal", "sB\x13", .decode = NULL},
    {"PVR", "PVR\x03", .decode = NULL},
    {"QOI", "qoif", .decode = NULL},
    {"GIMP XCF", "gimp xcf", .decode = NULL},
    {"SVG", "<svg", .decode = NULL},
};

static const char GIT_LFS_POINTER[] = "version https://git-lfs";

static bool starts_with(Reader file, const char *signature) {
    for (; *signature; signature++) {
        if (read_u8(&file) != (uint8_t)*signature && *signature != '?') {
            return false;
        }
    }
    return !file.overrun;
}

static const ImageKind *find_kind(Reader file) {
    static const ImageKind tga = {"TGA", .decode = decode_tga};
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
        if (starts_with(file, KINDS[i].signature)) {
            return &KINDS[i];
        }
    }
    return looks_like_tga(file) ? &tga : NULL;
}

static bool decode_kind(const ImageKind *kind, Reader file, Allowance allowance, Image *image,
                        Error *error) {
    *image = (Image){0};
    if (!kind && starts_with(file, GIT_LFS_POINTER)) {
        return FAIL(error, "this is a Git LFS pointer, not the image; run git lfs pull");
    }
    if (!kind) {
        return FAIL(error, "not an image that mipwalk reads (PNG, JPEG, BMP, TGA, GIF, PSD, HDR, "
                           "EXR, PNM, WebP, TIFF, HEIC, AVIF, DDS, KTX or ASTC)");
    }
    if (!kind->decode) {
        return FAIL(error, "%s files are not supported; export it as PNG, TIFF or DDS", kind->name);
    }
    if (!(kind->decode_small ? kind->decode_small(&file, allowance, image, error)
                             : kind->decode(&file, image, error))) {
        image_clear(image);
        return FAIL_IN(error, "%s", kind->name);
    }
    image->origin.container = kind->name;
    image->origin.can_play = kind->open_reel != NULL;
    image->origin.lacks_blue = image->swizzle[2] == '0';
    image->origin.frames = MAX(image->origin.frames, 1U);
    image->origin.premultiplied |= image->premultiplied;
    if (!image->origin.states_color_space) {
        image_set_usage(image, format_info(image->format)->is_signed ? USAGE_DATA : USAGE_COLOR);
    }
    return true;
}

bool image_decode(const uint8_t *bytes, size_t size, Image *image, Error *error) {
    const Reader file = {.bytes = bytes, .size = size};
    return decode_kind(find_kind(file), file, (Allowance){0}, image, error);
}

// Heights can spell a short signature, or pass for a TGA, which has none.
static bool decode_named_raw(Reader file, Allowance allowance, Image *image, Error *error) {
    enum { TWO_HEIGHTS = 4 };
    static const ImageKind raw = {"R16", .decode = decode_raw_heights};
    const ImageKind *kind = find_kind(file);
    const size_t signature = kind && kind->signature ? strlen(kind->signature) : 0;
    if (signature >= TWO_HEIGHTS || starts_with(file, GIT_LFS_POINTER)) {
        return decode_kind(kind, file, allowance, image, error);
    }
    return (signature > 0 && decode_kind(kind, file, allowance, image, error)) ||
           decode_kind(&raw, file, allowance, image, error);
}

static bool decode_file(const char *path, GBytes *bytes, Allowance allowance, Image *image,
                        Error *error) {
    const Reader file = {.bytes = g_bytes_get_data(bytes, NULL), .size = g_bytes_get_size(bytes)};
    return (is_named_raw_heights(path)
                ? decode_named_raw(file, allowance, image, error)
                : decode_kind(find_kind(file), file, allowance, image, error)) ||
           FAIL_IN(error, "%s", path);
}

GBytes *image_read(const char *path, GBytes *embedded, Allowance allowance, Image *image,
                   Error *error) {
    g_autoptr(GBytes) file = embedded ? g_bytes_ref(embedded) : file_read(path, error);
    return file && decode_file(path, file, allowance, image, error) ? g_steal_pointer(&file) : NULL;
}

Reel *image_open_reel(GBytes *bytes, const char **container, Error *error) {
    const Reader file = {.bytes = g_bytes_get_data(bytes, NULL), .size = g_bytes_get_size(bytes)};
    const ImageKind *kind = find_kind(file);
    g_assert(kind && kind->open_reel);
    *container = kind->name;
    Reel *reel = kind->open_reel(file, error);
    if (!reel) {
        error_prefix(error, "%s", kind->name);
    }
    return reel;
}

bool image_load(const char *path, Image *image, Error *error) {
    *image = (Image){0};
    g_autoptr(GBytes) file = image_read(path, NULL, (Allowance){0}, image, error);
    return file != NULL;
}

void origin_warn(const Origin *origin, const char *path, const Listener *listener) {
    if (origin->warning) {
        listener_warn(listener, "%s: %s", path, origin->warning);
    }
}

static bool is_named_like_image(const char *path) {
    static const char *const extensions[] = {
        ".png",  ".jpg",  ".jpeg", ".bmp", ".tga",  ".gif", ".psd",  ".psb", ".hdr",
        ".pbm",  ".pgm",  ".ppm",  ".pnm", ".webp", ".tif", ".tiff", ".dds", ".ktx",
        ".ktx2", ".heic", ".heif", ".hif", ".avif", ".exr", ".r16",  ".astc"};
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++) {
        if (file_has_extension(path, extensions[i])) {
            return true;
        }
    }
    return false;
}

static const ImageKind *kind_of_file(const char *path) {
    uint8_t start[32];
    const size_t size = file_read_head(path, start, sizeof start);
    const ImageKind *kind = find_kind((Reader){.bytes = start, .size = size});
    // Plenty of other files start with two letters such as "BM", or with what could be a TGA
    // header.
    return kind && kind->signature && strlen(kind->signature) > 2 ? kind : NULL;
}

bool file_looks_like_image(const char *path) {
    return is_named_like_image(path) || kind_of_file(path);
}

const char *file_foreign_kind(const char *path) {
    const ImageKind *kind = is_named_like_image(path) ? NULL : kind_of_file(path);
    return kind && !kind->decode ? kind->name : NULL;
}
