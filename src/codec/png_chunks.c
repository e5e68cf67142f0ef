#include "codec/png_chunks.h"

#include "os/memory.h"

#include <libdeflate.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

typedef struct PngChunk {
    char type[5];
    const uint8_t *start; // of the type, where the checksum starts
    Reader data;
    uint32_t checksum;
} PngChunk;

static bool next_chunk(Reader *file, PngChunk *chunk) {
    const uint32_t length = read_u32(file);
    *chunk = (PngChunk){.start = file->bytes + file->at};
    read_into(file, chunk->type, 4);
    chunk->data = read_section(file, length);
    chunk->checksum = read_u32(file);
    return !file->overrun;
}

static bool has_type(const PngChunk *chunk, const char *type) {
    return memcmp(chunk->type, type, 4) == 0;
}

static bool has_right_checksum(const PngChunk *chunk) {
    return libdeflate_crc32(0, chunk->start, chunk->data.size + 4) == chunk->checksum;
}

// A wrong checksum on a chunk that has no bearing on the pixels, such as a comment, is let pass.
static bool next_sound_chunk(Reader *file, PngChunk *chunk, Error *error) {
    if (!next_chunk(file, chunk)) {
        return CUT_OFF(error);
    }
    for (size_t i = 0; i < 4; i++) {
        if (!g_ascii_isalpha(chunk->type[i])) {
            return DAMAGED(error, "a chunk's name makes no sense");
        }
    }
    const bool matters = (g_ascii_isupper(chunk->type[0]) && !has_type(chunk, "IEND")) ||
                         has_type(chunk, "tRNS") || has_type(chunk, "eXIf");
    return !matters || has_right_checksum(chunk) ||
           DAMAGED(error, "its %s chunk has a wrong checksum", chunk->type);
}

static bool read_header(Reader header, PngChunks *png, Error *error) {
    static const struct {
        uint8_t samples, depths; // the depths are powers of two, so a mask holds them
    } layouts[] = {
        [PNG_GREY] = {1, 1 | 2 | 4 | 8 | 16},
        [PNG_RGB] = {3, 8 | 16},
        [PNG_PALETTE] = {1, 1 | 2 | 4 | 8},
        [PNG_GREY_ALPHA] = {2, 8 | 16},
        [PNG_RGBA] = {4, 8 | 16},
    };
    png->width = read_u32(&header);
    png->height = read_u32(&header);
    png->depth = read_u8(&header);
    const uint32_t color_type = read_u8(&header);
    const uint32_t methods = read_u16(&header); // of compression and of filtering
    const uint32_t interlacing = read_u8(&header);
    const bool has_known_layout = color_type < G_N_ELEMENTS(layouts) &&
                                  (png->depth & (png->depth - 1)) == 0 &&
                                  (png->depth & layouts[color_type].depths) != 0;
    if (header.size != 13 || !has_known_layout || methods != 0 || interlacing > 1) {
        return DAMAGED(error, "its header makes no sense");
    }
    png->color_type = (PngColorType)color_type;
    png->samples = layouts[color_type].samples;
    png->interlaced = interlacing;
    return true;
}

// Decoders agree to pass over a tRNS chunk that is out of place or does not suit the colour type.
static bool can_take_transparency(const PngChunks *png, size_t size) {
    return !png_has_alpha_channel(png) && !png->from_first_idat.bytes && !png->transparency.size &&
           (png->color_type == PNG_PALETTE || size == 2 * png->samples);
}

static Reader *place_of_color_chunk(const PngChunk *chunk, PngChunks *png) {
    return has_type(chunk, "cICP")   ? &png->cicp
           : has_type(chunk, "iCCP") ? &png->iccp
           : has_type(chunk, "sRGB") ? &png->srgb
           : has_type(chunk, "cHRM") ? &png->chrm
           : has_type(chunk, "gAMA") ? &png->gama
                                     : NULL;
}

static bool take_chunk(const PngChunk *chunk, Reader from_chunk, PngChunks *png, Error *error) {
    Reader *color_chunk = place_of_color_chunk(chunk, png);
    if (color_chunk) {
        *color_chunk = chunk->data;
        png->has_broken_colors |= !has_right_checksum(chunk);
    } else if (has_type(chunk, "acTL")) {
        Reader control = chunk->data;
        png->frames = read_u32(&control);
    } else if (has_type(chunk, "IDAT")) {
        png->from_first_idat = png->from_first_idat.bytes ? png->from_first_idat : from_chunk;
        png->stream_size += chunk->data.size;
    } else if (has_type(chunk, "PLTE") && !png->palette.size) {
        png->palette = chunk->data;
    } else if (has_type(chunk, "tRNS") && can_take_transparency(png, chunk->data.size)) {
        png->transparency = chunk->data;
    } else if (has_type(chunk, "eXIf") && !png->exif.size) {
        png->exif = chunk->data;
    } else if (g_ascii_isupper(chunk->type[0]) && !has_type(chunk, "IEND")) {
        return DAMAGED(error, "its %s chunk is unknown or out of place", chunk->type);
    }
    return true;
}

static bool stops_short_of_end(const Reader *file) {
    static const char end[] = "\0\0\0\0IEND\xAE\x42\x60";
    const size_t left = reader_left(file);
    return left < sizeof end && memcmp(file->bytes + file->at, end, left) == 0;
}

bool png_read_chunks(Reader file, PngChunks *png, Error *error) {
    *png = (PngChunks){0};
    file.big_endian = true;
    if (read_number(&file, 8) != 0x89504E470D0A1A0A && !file.overrun) {
        return DAMAGED(error, "its signature is wrong, as after a transfer as text");
    }
    PngChunk chunk;
    do {
        if (!next_sound_chunk(&file, &chunk, error)) {
            return false;
        }
        png->is_apple |= has_type(&chunk, "CgBI");
    } while (has_type(&chunk, "CgBI"));
    if (!has_type(&chunk, "IHDR")) {
        return DAMAGED(error, "it does not start with a header");
    }
    if (!read_header(chunk.data, png, error)) {
        return false;
    }
    while (!has_type(&chunk, "IEND")) {
        if (png->stream_size > 0 && stops_short_of_end(&file)) {
            png->lacks_end = true; // inflating tells whether the pixels are all there
            break;
        }
        const Reader from_chunk = file;
        if (!next_sound_chunk(&file, &chunk, error) ||
            !take_chunk(&chunk, from_chunk, png, error)) {
            return false;
        }
    }
    if (png->color_type == PNG_PALETTE && (png->palette.size == 0 || png->palette.size % 3 != 0)) {
        return DAMAGED(error, "it has no whole palette");
    }
    return png->stream_size > 0 || DAMAGED(error, "it has no pixels");
}

static size_t rows_size(const PngChunks *png, size_t width, size_t height) {
    return width ? (1 + (width * png->samples * png->depth + 7) / 8) * height : 0;
}

size_t png_filtered_size(const PngChunks *png) {
    static const struct {
        uint8_t left, top, step_x, step_y;
    } passes[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                  {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    if (!png->interlaced) {
        return rows_size(png, png->width, png->height);
    }
    size_t size = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(passes); i++) {
        size +=
            rows_size(png, (png->width + passes[i].step_x - 1 - passes[i].left) / passes[i].step_x,
                      (png->height + passes[i].step_y - 1 - passes[i].top) / passes[i].step_y);
    }
    return size;
}

static void join_stream(const PngChunks *png, uint8_t *stream) {
    Reader file = png->from_first_idat;
    for (PngChunk chunk; next_chunk(&file, &chunk) && !has_type(&chunk, "IEND");) {
        if (has_type(&chunk, "IDAT")) {
            read_into(&chunk.data, stream, chunk.data.size);
            stream += chunk.data.size;
        }
    }
}

// Some writers put more in the stream than the image holds. libdeflate cannot drop the rest on its
// way to the checksum; zlib can.
static bool inflate_with_surplus(const PngChunks *png, const uint8_t *stream, uint8_t *filtered) {
    uint8_t piece[1 << 14];
    const size_t size = png_filtered_size(png);
    z_stream zlib = {.next_in = stream, .avail_in = (uInt)MIN(png->stream_size, UINT_MAX)};
    int status = inflateInit2(&zlib, png->is_apple ? -MAX_WBITS : MAX_WBITS);
    size_t kept = 0;
    while (status == Z_OK) {
        zlib.next_out = piece;
        zlib.avail_out = sizeof piece;
        status = inflate(&zlib, Z_NO_FLUSH);
        const size_t count = MIN(sizeof piece - zlib.avail_out, size - kept);
        memcpy(filtered + kept, piece, count);
        kept += count;
    }
    inflateEnd(&zlib);
    return status == Z_STREAM_END && kept == size;
}

bool png_inflate(const PngChunks *png, uint8_t *filtered, Error *error) {
    g_autofree uint8_t *stream = allocate_pixels(png->stream_size);
    struct libdeflate_decompressor *inflater = stream ? libdeflate_alloc_decompressor() : NULL;
    if (!inflater) {
        return FAIL(error, "out of memory");
    }
    join_stream(png, stream);
    const enum libdeflate_result result =
        (png->is_apple ? libdeflate_deflate_decompress : libdeflate_zlib_decompress)(
            inflater, stream, png->stream_size, filtered, png_filtered_size(png), NULL);
    libdeflate_free_decompressor(inflater);
    if (result == LIBDEFLATE_SUCCESS ||
        (result == LIBDEFLATE_INSUFFICIENT_SPACE && inflate_with_surplus(png, stream, filtered))) {
        return true;
    }
    if (png->lacks_end) {
        return CUT_OFF(error);
    }
    if (result == LIBDEFLATE_SHORT_OUTPUT) {
        return DAMAGED(error, "it holds too few pixels");
    }
    return DAMAGED(error, "its pixels cannot be decompressed");
}
