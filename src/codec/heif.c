// The primary image of a HEIC or AVIF file, through libheif. With its codecs that library would add
// milliseconds to every start, so it is loaded for the first such file.
#include "codec/heif.h"

#include "codec/exif.h"
#include "codec/heif_boxes.h"
#include "os/library.h"

#include <libheif/heif.h>

// clang-format off
#define FOR_EACH_FUNCTION(DO)                                                                      \
    DO(init) DO(context_alloc) DO(context_free) DO(context_read_from_memory_without_copy)          \
    DO(context_get_primary_image_handle) DO(image_handle_release) DO(image_handle_get_width)       \
    DO(image_handle_get_height) DO(image_handle_has_alpha_channel)                                 \
    DO(image_handle_is_premultiplied_alpha) DO(image_handle_get_luma_bits_per_pixel)               \
    DO(image_handle_get_raw_color_profile_size) DO(image_handle_get_raw_color_profile)             \
    DO(image_handle_get_nclx_color_profile) DO(image_get_nclx_color_profile)                       \
    DO(nclx_color_profile_free) DO(decode_image) DO(image_release) DO(image_get_width)             \
    DO(image_get_height) DO(image_get_bits_per_pixel_range) DO(image_get_plane_readonly)           \
    DO(image_handle_get_list_of_metadata_block_IDs) DO(image_handle_get_metadata_size)             \
    DO(image_handle_get_metadata)
// clang-format on

// NOLINTNEXTLINE(bugprone-macro-parentheses): `name` is declared here
#define DECLARE(name) __typeof__(heif_##name) *name;
static struct { FOR_EACH_FUNCTION(DECLARE) } heif;

typedef struct heif_error HeifResult;

// Returns NULL, or an Error that lasts.
static void *load_library(G_GNUC_UNUSED void *unused) {
    static Error failure;
    Library *library = library_open("heif", 1, &failure);
    if (!library) {
        return &failure;
    }
    bool is_whole = true;
#define FIND(name)                                                                                 \
    heif.name = (__typeof__(heif.name))library_function(library, "heif_" #name);                   \
    is_whole &= heif.name != NULL;
    FOR_EACH_FUNCTION(FIND)
    if (!is_whole) {
        error_set(&failure, "the one here is older than 1.13");
        return &failure;
    }
    heif.init(NULL);
    return NULL;
}

static bool check(HeifResult result, Error *error) {
    if (result.code == heif_error_Ok) {
        return true;
    }
    g_autofree char *message = g_strdelimit(g_strdup(result.message), "\n", ' ');
    return result.subcode == heif_suberror_End_of_data
               ? CUT_OFF(error)
               : FAIL(error, "cannot decode it: %s", g_strchomp(message));
}

// An ICC profile wins over the numbers, which the container or else the coded stream may hold.
static const Profile *find_profile(const struct heif_image_handle *handle,
                                   const struct heif_image *decoded) {
    const size_t size = heif.image_handle_get_raw_color_profile_size(handle);
    if (size > PROFILE_MOST_BYTES) {
        return profile_broken();
    }
    if (size > 0) {
        g_autofree uint8_t *icc = g_malloc0(size);
        heif.image_handle_get_raw_color_profile(handle, icc);
        return profile_from_icc(icc, size);
    }
    struct heif_color_profile_nclx *numbers = NULL;
    if (heif.image_handle_get_nclx_color_profile(handle, &numbers).code != heif_error_Ok &&
        heif.image_get_nclx_color_profile(decoded, &numbers).code != heif_error_Ok) {
        return NULL;
    }
    const Profile *profile =
        profile_from_cicp(numbers->color_primaries, numbers->transfer_characteristics);
    heif.nclx_color_profile_free(numbers);
    return profile;
}

// Samples of 10 or 12 bits come as they are, in the low bits of 16.
static void stretch_to_16_bits(Image *image, uint32_t bits) {
    const uint32_t most = (1U << bits) - 1;
    uint16_t *samples = (uint16_t *)image->data[0];
    const size_t count = image_level_size(image, 0) / sizeof *samples;
    for (size_t i = 0; i < count; i++) {
        samples[i] = (uint16_t)((MIN(samples[i], most) * UINT16_MAX + most / 2) / most);
    }
}

static bool copy_pixels(const struct heif_image *decoded, Image *image, Error *error) {
    const enum heif_channel all = heif_channel_interleaved;
    int stride = 0;
    const uint8_t *rows = heif.image_get_plane_readonly(decoded, all, &stride);
    if (!rows) {
        return DAMAGED(error, "its pixels do not decode");
    }
    image->width = (uint32_t)heif.image_get_width(decoded, all);
    image->height = (uint32_t)heif.image_get_height(decoded, all);
    if (!image_allocate(image, error)) {
        return false;
    }
    const size_t row_size = (size_t)image->width * format_info(image->format)->block_bytes;
    for (size_t y = 0; y < image->height; y++) {
        memcpy(image->data[0] + y * row_size, rows + y * (size_t)stride, row_size);
    }
    if (format_component(image->format) == COMPONENT_U16) {
        const int bits = heif.image_get_bits_per_pixel_range(decoded, all);
        stretch_to_16_bits(image, (uint32_t)CLAMP(bits, 8, 16));
        g_snprintf(image->origin.format, sizeof image->origin.format, "%s%d",
                   format_info(image->format)->channels == 4 ? "RGBA" : "RGB", bits);
    }
    return true;
}

// libheif turns, mirrors and crops as the boxes say.
static bool read_image(const struct heif_image_handle *handle, Image *image, Error *error) {
    static const enum heif_chroma layouts[2][2] = {
        {heif_chroma_interleaved_RGB, heif_chroma_interleaved_RGBA},
        {heif_chroma_interleaved_RRGGBB_LE, heif_chroma_interleaved_RRGGBBAA_LE}};
    const bool is_deep = heif.image_handle_get_luma_bits_per_pixel(handle) > 8;
    const bool has_alpha = heif.image_handle_has_alpha_channel(handle) != 0;
    image->width = (uint32_t)heif.image_handle_get_width(handle);
    image->height = (uint32_t)heif.image_handle_get_height(handle);
    describe_channels(image, is_deep ? COMPONENT_U16 : COMPONENT_U8, has_alpha ? 4 : 3);
    struct heif_image *decoded = NULL;
    if (!image_check_limits(image, error) ||
        !check(heif.decode_image(handle, &decoded, heif_colorspace_RGB, layouts[is_deep][has_alpha],
                                 NULL),
               error)) {
        return false;
    }
    image->profile = find_profile(handle, decoded);
    const bool copied = copy_pixels(decoded, image, error);
    heif.image_release(decoded);
    const bool is_premultiplied =
        has_alpha && heif.image_handle_is_premultiplied_alpha((struct heif_image_handle *)handle);
    return copied && (!is_premultiplied || straighten_alpha(image, error));
}

// A phone says it in the boxes, and EXIF only repeats that. heif-enc 1.15 copies a JPEG's EXIF
// alone.
static bool turn_by_exif(const struct heif_image_handle *handle, Image *image, Error *error) {
    heif_item_id block = 0;
    if (heif.image_handle_get_list_of_metadata_block_IDs(handle, "Exif", &block, 1) < 1) {
        return true;
    }
    const size_t size = heif.image_handle_get_metadata_size(handle, block);
    g_autofree uint8_t *bytes = g_malloc0(size + 1);
    heif.image_handle_get_metadata(handle, block, bytes);
    Reader exif = {.bytes = bytes, .size = size, .big_endian = true};
    read_bytes(&exif, read_u32(&exif)); // what stands before its TIFF header
    return apply_exif(image, read_section(&exif, reader_left(&exif)), error);
}

bool decode_heif(Reader *file, Image *image, Error *error) {
    static GOnce loading = G_ONCE_INIT;
    const Error *failure = g_once(&loading, load_library, NULL);
    if (failure) {
        return FAIL(error, "it needs the library libheif: %s", failure->text);
    }
    // libheif would decode what there is, and leave the rest blank.
    const HeifBoxes boxes = heif_read_boxes(*file);
    image->origin.frames = boxes.frames;
    if (boxes.is_cut_off) {
        return CUT_OFF(error);
    }
    g_autoptr(GBytes) untied = heif_untie_extras(*file);
    const void *bytes = untied ? g_bytes_get_data(untied, NULL) : file->bytes;
    struct heif_context *context = heif.context_alloc();
    struct heif_image_handle *handle = NULL;
    const bool done =
        check(heif.context_read_from_memory_without_copy(context, bytes, file->size, NULL),
              error) &&
        check(heif.context_get_primary_image_handle(context, &handle), error) &&
        read_image(handle, image, error) &&
        (boxes.says_orientation || turn_by_exif(handle, image, error));
    heif.image_handle_release(handle);
    heif.context_free(context);
    return done;
}
