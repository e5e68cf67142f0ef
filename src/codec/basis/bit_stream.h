// Untrusted bits, from the low one of each byte up. Those past the end are zero, so that a decoder
// can read a long way and check once.
#pragma once

#include "codec/blocks/block.h"
#include "codec/reader.h"

typedef struct BitStream {
    const uint8_t *bytes;
    size_t size;
    uint64_t at; // in bits
} BitStream;

static inline BitStream bit_stream(Reader section) {
    return (BitStream){.bytes = section.bytes, .size = section.size};
}

// The bytes of which any bit has been read. More than `size` after an overrun.
static inline uint64_t bits_bytes_used(const BitStream *bits) {
    return (bits->at + 7) / 8;
}

static inline bool bits_overrun(const BitStream *bits) {
    return bits_bytes_used(bits) > bits->size;
}

// The next 0 to 24 bits.
static inline uint32_t bits_peek(const BitStream *bits, uint32_t count) {
    const uint64_t first = bits->at / 8;
    uint32_t window = 0;
    if (first + sizeof window <= bits->size) {
        window = block_le32(bits->bytes + first);
    } else {
        for (uint64_t i = first; i < bits->size; i++) {
            window |= (uint32_t)bits->bytes[i] << 8 * (i - first);
        }
    }
    return bit_field(window, bits->at % 8, count);
}

static inline uint32_t bits_take(BitStream *bits, uint32_t count) {
    const uint32_t value = bits_peek(bits, count);
    bits->at += count;
    return value;
}
