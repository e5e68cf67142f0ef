// KTX 1 and KTX 2, which share their metadata and the order of their texels.
#include "codec/ktx_reader.h"

#include "codec/basis/etc1s.h"
#include "codec/basis/layout.h"
#include "codec/basis/uastc.h"
#include "codec/decoders.h"
#include "codec/ktx.h"
#include "codec/stored_format.h"
#include "image/opengl_numbers.h"
#include "image/orient.h"
#include "image/swizzle.h"
#include "os/memory.h"

#include <libdeflate.h>
#include <string.h>
#include <zstd.h>

// Applies the orientation, the swizzle and the usage to an image whose pixels have been read.
static void apply_metadata(Reader keys, Image *image) {
    while (!keys.overrun && reader_left(&keys) > 0) {
        const Reader entry = read_section(&keys, read_u32(&keys));
        read_bytes(&keys, (4 - entry.size % 4) % 4);
        char key[48] = ""; // then a zero, then the value
        if (entry.size == 0 || entry.size > sizeof key - 2) {
            continue;
        }
        memcpy(key, entry.bytes, entry.size);
        const char *value = key + strlen(key) + 1;
        // "S=r,T=u" in version 1, "ru" in version 2. An early specification spelt it with "O".
        if (g_ascii_strcasecmp(key, "KTXorientation") == 0) {
            image->flip_x = strchr(value, 'l');
            image->flip_y = strchr(value, 'u');
        } else if (strcmp(key, "KTXswizzle") == 0 && strlen(value) == 4 &&
                   strspn(value, "rgba01") == 4) {
            image_add_swizzle(image, value);
        } else if (strcmp(key, KTX2_USAGE_KEY) == 0) {
            state_usage(image,
                        strcmp(value, USAGE_NAMES[USAGE_NORMAL]) == 0 ? USAGE_NORMAL : USAGE_DATA);
        }
    }
    if (!format_is_compressed(image->format)) {
        image_flip(image, image->flip_x, image->flip_y);
        image->flip_x = image->flip_y = false;
    }
}

// Both versions list the same six counts in the same order. The image has its format already.
static bool read_extents(Reader *file, Image *image, Error *error) {
    image->width = read_u32(file);
    const uint32_t height = read_u32(file), depth = read_u32(file), layers = read_u32(file);
    image->height = MAX(height, 1U); // 0 in a one-dimensional texture
    image->volume = depth > 1;
    image->layers = image->volume ? depth : layers;
    image->faces = read_u32(file);
    image->levels = read_u32(file);
    image->is_array = layers > 0 && !image->volume;
    // No levels means "make them", which the specification forbids for blocks.
    image->origin.fixes_levels = image->levels > 0 || format_is_compressed(image->format);
    if (file->overrun) {
        return CUT_OFF(error);
    }
    if (image->volume && (layers > 1 || image->faces > 1)) {
        return FAIL(error, "arrays and cubes of volumes are not supported");
    }
    return image_check_limits(image, error);
}

static bool refuse_format(const char *numbering, uint32_t code, bool is_astc, bool is_pvrtc,
                          Error *error) {
    g_autofree char *number = g_strdup_printf("%s format %u", numbering, code);
    return FAIL(error,
                "%s is not supported; export it as RGBA8, BC1 to BC7, ETC2 or two-dimensional ASTC",
                is_astc    ? "ASTC with a depth"
                : is_pvrtc ? "PVRTC"
                           : number);
}

static bool wrong_size(uint32_t level, Error *error) {
    return DAMAGED(error, "level %u has the wrong size for its format", level);
}

static const StoredFormat *find_gl_format(uint32_t type, uint32_t format, uint32_t internal) {
    if (type == 0) {
        return stored_format_find(BY_GL_INTERNAL, internal);
    }
    return stored_format_for_gl(format == GL_SRGB         ? GL_RGB
                                : format == GL_SRGB_ALPHA ? GL_RGBA
                                                          : format,
                                type);
}

static bool is_gl_srgb(const StoredFormat *stored, uint32_t internal) {
    return (internal >= GL_SRGB && internal <= GL_SLUMINANCE8) || internal == GL_SR8_EXT ||
           internal == GL_SRG8_EXT ||
           (internal != 0 && (internal == format_info(stored->format)->gl_internal_srgb ||
                              internal == stored->gl_internal.srgb));
}

static bool read_ktx1_level(Reader *file, const StoredFormat *stored, uint32_t type_size,
                            uint32_t level, Image *image, Error *error) {
    const uint64_t claimed = read_u32(file);
    const size_t rows = stored_row_count(image, level);
    // Rows are padded to four bytes, though not by every writer; a cube gives the size of one face.
    const size_t packed = stored_row_size(stored, image, level), padded = (packed + 3) / 4 * 4;
    const bool is_padded = claimed == padded * rows || claimed * image->faces == padded * rows;
    const size_t stride = is_padded ? padded : packed, size = stride * rows;
    if (!file->overrun && claimed != size && claimed * image->faces != size) {
        return wrong_size(level, error);
    }
    const uint8_t *bytes = read_bytes(file, size);
    if (!bytes) {
        return CUT_OFF(error);
    }
    read_bytes(file, MIN((4 - size % 4) % 4, reader_left(file)));
    g_autofree uint8_t *swapped = NULL;
    if (file->big_endian && (type_size == 2 || type_size == 4) && size % type_size == 0) {
        swapped = allocate_pixels(size);
        if (!swapped) {
            return FAIL(error, "out of memory");
        }
        for (size_t i = 0; i < size; i++) {
            swapped[i] = bytes[i ^ (type_size - 1)];
        }
    }
    if (!image_allocate_level(image, level, error)) {
        return false;
    }
    stored_rows_unpack(stored, image, level, swapped ? swapped : bytes, stride, rows,
                       image->data[level]);
    return true;
}

bool decode_ktx1(Reader *file, Image *image, Error *error) {
    reader_seek(file, 12);
    file->big_endian = read_u32(file) == 0x01020304;
    const uint32_t type = read_u32(file), type_size = read_u32(file);
    const uint32_t format = read_u32(file), internal = read_u32(file);
    read_u32(file); // the base format
    if (file->overrun) {
        return CUT_OFF(error);
    }
    const StoredFormat *stored = find_gl_format(type, format, internal);
    if (!stored) {
        const bool is_astc = internal >= GL_COMPRESSED_RGBA_ASTC_4x4_KHR &&
                             internal <= GL_COMPRESSED_SRGB8_ALPHA8_ASTC_6x6x6_OES;
        const bool is_pvrtc = internal >= GL_COMPRESSED_RGB_PVRTC_4BPPV1_IMG &&
                              internal <= GL_COMPRESSED_RGBA_PVRTC_2BPPV1_IMG;
        return refuse_format("OpenGL", internal, is_astc, is_pvrtc, error);
    }
    stored_format_describe(stored, image);
    if (!read_extents(file, image, error)) {
        return false;
    }
    // A format that isn't sRGB says little here: most KTX 1 writers never asked.
    if (stored->packing.type == FIELDS_SIGNED) {
        state_usage(image, USAGE_DATA);
    } else if (is_gl_srgb(stored, internal)) {
        state_usage(image, USAGE_COLOR);
    }
    const Reader keys = read_section(file, read_u32(file));
    for (uint32_t level = 0; level < image->levels; level++) {
        if (!read_ktx1_level(file, stored, type_size, level, image, error)) {
            return false;
        }
    }
    apply_metadata(keys, image);
    return true;
}

static bool inflate_level(uint32_t scheme, Reader in, uint8_t *out, size_t size) {
    if (scheme == KTX2_ZSTD) {
        return ZSTD_decompress(out, size, in.bytes, in.size) == size;
    }
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    const bool done = inflater && libdeflate_zlib_decompress(inflater, in.bytes, in.size, out, size,
                                                             NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    return done;
}

static bool find_level(const Reader *file, uint32_t level, Ktx2Level *entry, Error *error) {
    Reader index = section_at(*file, sizeof(Ktx2Header) + level * sizeof *entry, sizeof *entry);
    return read_into(&index, entry, sizeof *entry) || CUT_OFF(error);
}

typedef struct LevelBytes {
    const uint8_t *bytes;
    uint8_t *inflated; // the same, and the caller's to free, unless they lie in the file
} LevelBytes;

// A level that must have `size` bytes once its supercompression is undone.
static bool unwrap_level(const Reader *file, uint32_t scheme, uint32_t level, size_t size,
                         LevelBytes *unwrapped, Error *error) {
    Ktx2Level entry;
    if (!find_level(file, level, &entry, error)) {
        return false;
    }
    const Reader data = section_at(*file, entry.offset, entry.size);
    if ((scheme == KTX2_PLAIN ? entry.size : entry.inflated_size) != size) {
        return wrong_size(level, error);
    }
    if (data.overrun) {
        return CUT_OFF(error);
    }
    if (scheme == KTX2_PLAIN) {
        *unwrapped = (LevelBytes){.bytes = data.bytes};
        return true;
    }
    g_autofree uint8_t *inflated = allocate_pixels(size);
    if (!inflated) {
        return FAIL(error, "out of memory");
    }
    if (!inflate_level(scheme, data, inflated, size)) {
        return DAMAGED(error, "level %u does not decompress", level);
    }
    unwrapped->bytes = unwrapped->inflated = g_steal_pointer(&inflated);
    return true;
}

static bool read_ktx2_level(const Reader *file, const StoredFormat *stored, uint32_t scheme,
                            uint32_t level, Image *image, Error *error) {
    const size_t stride = stored_row_size(stored, image, level);
    const size_t rows = stored_row_count(image, level);
    LevelBytes data;
    if (!unwrap_level(file, scheme, level, stride * rows, &data, error)) {
        return false;
    }
    g_autofree uint8_t *inflated = data.inflated;
    if (inflated && stored->packing.bytes == 0) {
        image->data[level] = g_steal_pointer(&inflated);
        return true;
    }
    if (!image_allocate_level(image, level, error)) {
        return false;
    }
    stored_rows_unpack(stored, image, level, data.bytes, stride, rows, image->data[level]);
    return true;
}

static bool read_uastc_levels(const Reader *file, uint32_t scheme, Image *image, Error *error) {
    bool ok = true;
    for (uint32_t level = 0; ok && level < image->levels; level++) {
        LevelBytes data = {0};
        ok = unwrap_level(file, scheme, level, uastc_level_size(image, level), &data, error) &&
             uastc_decode_level(data.bytes, level, image, error);
        g_free(data.inflated);
    }
    return ok;
}

static bool read_etc1s_levels(const Reader *file, const Ktx2Header *header, uint32_t slices,
                              Image *image, Error *error) {
    Etc1sFile parts = {.global_data =
                           section_at(*file, header->global_data_offset, header->global_data_size),
                       .slices_per_surface = slices};
    for (uint32_t level = 0; level < image->levels; level++) {
        Ktx2Level entry;
        if (!find_level(file, level, &entry, error)) {
            return false;
        }
        parts.levels[level] = section_at(*file, entry.offset, entry.size);
        if (parts.global_data.overrun || parts.levels[level].overrun) {
            return CUT_OFF(error);
        }
    }
    return etc1s_decode(&parts, image, error);
}

static bool check_scheme(uint32_t scheme, Error *error) {
    return scheme <= KTX2_ZLIB ||
           FAIL(error, "supercompression scheme %u is not supported; use none, zstd or zlib",
                scheme);
}

// `samples` follow the descriptor. The file is at its extents.
static bool read_basis_image(Reader *file, const Ktx2Header *header,
                             const Ktx2Descriptor *descriptor, Reader samples, Image *image,
                             Error *error) {
    const BasisLayout *layout = basis_find_layout(header, descriptor, samples, error);
    if (!layout || !check_scheme(header->supercompression, error)) {
        return false;
    }
    basis_describe(layout, image);
    if (!read_extents(file, image, error)) {
        return false;
    }
    state_usage(image, descriptor->transfer == KTX2_TRANSFER_SRGB ? USAGE_COLOR : USAGE_DATA);
    return layout->model == KTX2_MODEL_ETC1S
               ? read_etc1s_levels(file, header, layout->sample_count, image, error)
               : read_uastc_levels(file, header->supercompression, image, error);
}

// The file is at its extents.
static bool read_vulkan_image(Reader *file, const Ktx2Header *header,
                              const Ktx2Descriptor *descriptor, Image *image, Error *error) {
    const uint32_t code = header->vulkan_format;
    if (!check_scheme(header->supercompression, error)) {
        return false;
    }
    const StoredFormat *stored = stored_format_find(BY_VULKAN, code);
    if (!stored) {
        return refuse_format("Vulkan", code, code / 1000 == 1000288, code / 1000 == 1000054, error);
    }
    stored_format_describe(stored, image);
    if (!read_extents(file, image, error)) {
        return false;
    }
    // 16-bit formats have no sRGB twin, and say it in the descriptor alone.
    const bool is_color =
        code == stored->vulkan.srgb || format_info(image->format)->is_float ||
        (descriptor->transfer == KTX2_TRANSFER_SRGB && !format_is_compressed(image->format));
    state_usage(image, is_color ? USAGE_COLOR : USAGE_DATA);
    for (uint32_t level = 0; level < image->levels; level++) {
        if (!read_ktx2_level(file, stored, header->supercompression, level, image, error)) {
            return false;
        }
    }
    return true;
}

bool decode_ktx2(Reader *file, Image *image, Error *error) {
    Ktx2Header header;
    if (!read_into(file, &header, sizeof header)) {
        return CUT_OFF(error);
    }
    Reader described = section_at(*file, header.descriptor_offset, header.descriptor_size);
    const Reader keys = section_at(*file, header.keys_offset, header.keys_size);
    if (described.overrun || keys.overrun) {
        return CUT_OFF(error);
    }
    Ktx2Descriptor descriptor = {0};
    read_into(&described, &descriptor, sizeof descriptor); // a format's number can do without it
    reader_seek(file, offsetof(Ktx2Header, width));
    if (!(basis_is_claimed(&header, &descriptor)
              ? read_basis_image(file, &header, &descriptor, described, image, error)
              : read_vulkan_image(file, &header, &descriptor, image, error))) {
        return false;
    }
    image->profile = profile_from_ktx2(descriptor.primaries);
    image->premultiplied = descriptor.flags & KTX2_FLAG_PREMULTIPLIED;
    apply_metadata(keys, image);
    return true;
}
