// What BC6H and BC7 share: a stream of 128 bits, partitions of the block, and weights.
#pragma once

#include "codec/blocks/block.h"

#include <glib.h>
#include <string.h>

enum { BPTC_BLOCK_BYTES = 16 };

typedef struct BptcBits {
    uint64_t low, high;
} BptcBits;

static inline BptcBits bptc_bits(const uint8_t *block) {
    return (BptcBits){.low = block_le64(block), .high = block_le64(block + 8)};
}

// The next 0 to 63 bits.
static inline uint64_t bptc_take_long(BptcBits *bits, uint32_t count) {
    const uint64_t value = bits->low & ((UINT64_C(1) << count) - 1);
    bits->low = bits->low >> count | bits->high << 1 << (63 - count); // a shift by 64 is undefined
    bits->high >>= count;
    return value;
}

static inline uint32_t bptc_take(BptcBits *bits, uint32_t count) {
    return (uint32_t)bptc_take_long(bits, count);
}

// Appends the low 0 to 63 bits. They enter at the top, so all are in place once there are 128.
static inline void bptc_put(BptcBits *bits, uint64_t value, uint32_t count) {
    bits->low = bits->low >> count | bits->high << 1 << (63 - count);
    bits->high = bits->high >> count | value << 1 << (63 - count);
}

static inline void bptc_store(BptcBits bits, uint8_t *block) {
    const uint64_t halves[2] = {GUINT64_TO_LE(bits.low), GUINT64_TO_LE(bits.high)};
    memcpy(block, halves, sizeof halves);
}

// A block's texels fall into 1 to 3 subsets, each with its own pair of endpoints.
typedef struct BptcPartition {
    uint32_t subset_count;
    uint32_t subsets;   // two bits for each texel
    uint8_t anchors[3]; // in rising order: each subset's one texel whose index lacks its high bit
} BptcPartition;

extern const uint32_t BPTC_TWO_SUBSETS[64], BPTC_THREE_SUBSETS[64];

// Only the `subsets` of a partition into two or three.
static inline uint32_t bptc_subsets(uint32_t subset_count, uint32_t number) {
    return (subset_count == 2 ? BPTC_TWO_SUBSETS : BPTC_THREE_SUBSETS)[number];
}

BptcPartition bptc_partition(uint32_t subset_count, uint32_t number);

// Reads 16 indices of 2 to 4 bits, and gives each texel its second endpoint's share out of 64.
void bptc_take_weights(BptcBits *bits, const BptcPartition *partition, uint32_t index_bits,
                       uint8_t weights[BLOCK_TEXELS]);

// Writes 16 indices, which come in four bits each. The high bit of each anchor's must be 0.
void bptc_put_indices(BptcBits *bits, const BptcPartition *partition, uint32_t index_bits,
                      uint64_t nibbles);
