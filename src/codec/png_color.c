#include "codec/png_color.h"

#include <math.h>
#include <zlib.h>

enum { FIXED_POINT_ONE = 100000, CHRM_SIZE = 32, CICP_SIZE = 4 };

// Its name, a zero, the method of compression, and a zlib stream.
static const Profile *inflate_profile(Reader chunk) {
    while (read_u8(&chunk) != 0) {
    }
    read_u8(&chunk);
    // The profile starts with its own size, so the first try is only for that.
    uint32_t claimed = 0;
    uLongf size = sizeof claimed;
    uncompress((Bytef *)&claimed, &size, chunk.bytes + chunk.at, (uLong)reader_left(&chunk));
    claimed = GUINT32_FROM_BE(claimed);
    if (chunk.overrun || claimed > PROFILE_MOST_BYTES) {
        return profile_broken();
    }
    enum { PADDING = 4096 }; // some writers store more than the profile claims
    size = claimed + PADDING;
    g_autofree uint8_t *icc = g_malloc(size);
    return uncompress(icc, &size, chunk.bytes + chunk.at, (uLong)reader_left(&chunk)) == Z_OK
               ? profile_from_icc(icc, size)
               : profile_broken();
}

static const Profile *profile_of_chromaticities(Reader chrm, Reader gama) {
    Primaries stated = {.name = "PNG chromaticities"};
    for (size_t i = 0; i < 8; i++) { // white comes first here
        stated.xy[(i / 2 + 3) % 4][i % 2] = (double)(int32_t)read_u32(&chrm) / FIXED_POINT_ONE;
    }
    const Primaries *known = primaries_like(&stated);
    if (known == PRIMARIES_SRGB) {
        return NULL;
    }
    const uint32_t inverse = read_u32(&gama);
    return profile_from_statement(known ? known : &stated, inverse ? CURVE_GAMMA : CURVE_SRGB,
                                  inverse ? (double)FIXED_POINT_ONE / inverse : 0);
}

// In the specification's order of precedence.
const Profile *png_find_profile(const PngChunks *png) {
    if (png->has_broken_colors) {
        return profile_broken();
    }
    if (png->cicp.size == CICP_SIZE) {
        return profile_from_cicp(png->cicp.bytes[0], png->cicp.bytes[1]);
    }
    if (png->iccp.size > 0) {
        return inflate_profile(png->iccp);
    }
    const bool has_chromaticities = png->srgb.size == 0 && png->chrm.size == CHRM_SIZE;
    return has_chromaticities ? profile_of_chromaticities(png->chrm, png->gama) : NULL;
}

static void append_fixed_point(GByteArray *chunk, double value) {
    const int32_t number = GINT32_TO_BE((int32_t)lround(value * FIXED_POINT_ONE));
    g_byte_array_append(chunk, (const uint8_t *)&number, sizeof number);
}

static void append_profile(GByteArray *chunk, GBytes *icc) {
    static const uint8_t name_and_method[] = "ICC profile\0";
    const size_t start = sizeof name_and_method;
    uLongf size = compressBound((uLong)g_bytes_get_size(icc));
    g_byte_array_append(chunk, name_and_method, (guint)start);
    g_byte_array_set_size(chunk, (guint)(start + size));
    compress(chunk->data + start, &size, g_bytes_get_data(icc, NULL), (uLong)g_bytes_get_size(icc));
    g_byte_array_set_size(chunk, (guint)(start + size));
}

// A statement goes in every form that can hold it, since each reader knows other ones.
PngColorChunks png_color_chunks(const Profile *profile) {
    enum { MATRIX_RGB = 0, FULL_RANGE = 1 };
    const PngColorChunks chunks = {g_byte_array_new(), g_byte_array_new(), g_byte_array_new(),
                                   g_byte_array_new()};
    const Primaries *primaries = &profile->primaries;
    if (primaries->cicp && profile_cicp_transfer(profile)) {
        const uint8_t numbers[CICP_SIZE] = {primaries->cicp, profile_cicp_transfer(profile),
                                            MATRIX_RGB, FULL_RANGE};
        g_byte_array_append(chunks.cicp, numbers, CICP_SIZE);
    }
    if (profile_is_hdr(profile)) {
        return chunks;
    }
    append_profile(chunks.iccp, profile->icc);
    if (profile->is_stated && primaries->xy[2][1] >= 0) { // cHRM has no room for ACES's blue
        for (size_t i = 0; i < 8; i++) {
            append_fixed_point(chunks.chrm, primaries->xy[(i / 2 + 3) % 4][i % 2]);
        }
        append_fixed_point(chunks.gama, 1 / (profile->curve == CURVE_GAMMA ? profile->gamma : 2.2));
    }
    return chunks;
}

void png_color_chunks_clear(PngColorChunks *chunks) {
    g_byte_array_unref(chunks->cicp);
    g_byte_array_unref(chunks->iccp);
    g_byte_array_unref(chunks->chrm);
    g_byte_array_unref(chunks->gama);
}
