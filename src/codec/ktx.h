// The layout of a KTX 2 file. All numbers are little-endian.
#pragma once

#include <stdint.h>

#define KTX2_IDENTIFIER "\xABKTX 20\xBB\r\n\x1A\n"

// Our own key, since no format tells floats that are data from those that are light.
#define KTX2_USAGE_KEY "mipwalkUsage"

typedef struct Ktx2Header {
    char identifier[12];
    uint32_t vulkan_format, type_size;
    uint32_t width, height, depth, layers, faces, levels;
    uint32_t supercompression;
    uint32_t descriptor_offset, descriptor_size, keys_offset, keys_size;
    uint64_t global_data_offset, global_data_size;
} Ktx2Header;

// One for each level follows the header.
typedef struct Ktx2Level {
    uint64_t offset, size, inflated_size;
} Ktx2Level;

typedef struct Ktx2Sample {
    uint16_t bit_offset;
    uint8_t bits_less_one, channel, position[4];
    uint32_t lower, upper;
} Ktx2Sample;

// The data format descriptor, with its basic block. Its samples follow it.
typedef struct Ktx2Descriptor {
    uint32_t total_size, vendor_and_type;
    uint16_t version, block_size;
    uint8_t model, primaries, transfer, flags;
    uint8_t sides_less_one[4], plane_bytes[8];
} Ktx2Descriptor;

_Static_assert(sizeof(Ktx2Header) == 80 && sizeof(Ktx2Descriptor) == 28, "as in the file");

enum { KTX2_PLAIN, KTX2_BASIS, KTX2_ZSTD, KTX2_ZLIB };
enum { KTX2_TRANSFER_LINEAR = 1, KTX2_TRANSFER_SRGB = 2, KTX2_FLAG_PREMULTIPLIED = 1 };
enum {
    KTX2_MODEL_RGBA = 1,
    KTX2_MODEL_BC1 = 128,
    KTX2_MODEL_BC2,
    KTX2_MODEL_BC3,
    KTX2_MODEL_BC4,
    KTX2_MODEL_BC5,
    KTX2_MODEL_BC6H,
    KTX2_MODEL_BC7,
    KTX2_MODEL_ETC2 = 161,
    KTX2_MODEL_ASTC,
    KTX2_MODEL_ETC1S,
    KTX2_MODEL_UASTC = 166,
    KTX2_MODEL_UASTC_HDR_4X4,
    KTX2_MODEL_UASTC_HDR_6X6,
    KTX2_MODEL_XUASTC,
    KTX2_MODEL_XUBC7,
};
// A sample's channel, which each model numbers in its own way, and the bits that qualify it.
enum { KTX2_RED, KTX2_GREEN, KTX2_BLUE, KTX2_ALPHA = 15 };
enum { KTX2_BC_COLOR = 0, KTX2_BC1_WITH_ALPHA = 1, KTX2_ETC2_COLOR = 2 };
enum { KTX2_ETC1S_RGB = 0, KTX2_ETC1S_RRR = 3, KTX2_ETC1S_GGG = 4, KTX2_ETC1S_AAA = 15 };
enum { KTX2_UASTC_RGB = 0, KTX2_UASTC_RGBA = 3, KTX2_UASTC_RRR, KTX2_UASTC_RRRG, KTX2_UASTC_RG };
enum { KTX2_CHANNEL_MASK = 0x0F, KTX2_LINEAR = 0x10, KTX2_SIGNED = 0x40, KTX2_FLOAT = 0x80 };
