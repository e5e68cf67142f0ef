#include "codec/blocks/bptc_encoder/bc7_pack.h"

#include "codec/blocks/bc7_modes.h"
#include "codec/blocks/bptc.h"
#include "os/simd.h"

static const uint64_t EACH_NIBBLE = 0x1111111111111111;
static const uint32_t COLOR_BYTES = 0x00FFFFFF;

// From two bits for each texel to four.
static uint64_t widen_to_nibbles(uint64_t pairs) {
    pairs = (pairs | pairs << 16) & 0x0000FFFF0000FFFF;
    pairs = (pairs | pairs << 8) & 0x00FF00FF00FF00FF;
    pairs = (pairs | pairs << 4) & 0x0F0F0F0F0F0F0F0F;
    return (pairs | pairs << 2) & 0x3333333333333333;
}

// An anchor's index has no high bit. Where it needs one, the subset's ends trade the bytes in
// `channels`, and its indices count from the other end.
static INLINED uint64_t lower_anchors(const BptcPartition *partition, uint32_t subset_count,
                                      uint32_t index_bits, uint64_t indices, uint32_t channels,
                                      uint32_t ends[3][2]) {
    const uint64_t subsets = widen_to_nibbles(partition->subsets);
    for (uint32_t i = 0; i < subset_count; i++) {
        const uint32_t first_bit = 4U * partition->anchors[i];
        const uint32_t subset = bit_field(subsets, first_bit, 2);
        const uint32_t is_high = bit_field(indices, first_bit + index_bits - 1, 1);
        const uint64_t differences = subsets ^ subset * EACH_NIBBLE;
        const uint64_t members = ~(differences | differences >> 1) & EACH_NIBBLE;
        indices ^= members * is_high * ((1U << index_bits) - 1);
        const uint32_t traded = (ends[subset][0] ^ ends[subset][1]) & channels * is_high;
        ends[subset][0] ^= traded;
        ends[subset][1] ^= traded;
    }
    return indices;
}

static INLINED void put_endpoints(BptcBits *bits, const Bc7Mode *mode, uint32_t ends[3][2]) {
    const uint32_t count = 2U * mode->subsets;
    for (uint32_t c = 0; c < (mode->alpha_bits ? 4U : 3U); c++) {
        const uint32_t size = c < 3 ? mode->color_bits : mode->alpha_bits;
        uint64_t channel = 0;
        for (uint32_t i = 0; i < count; i++) {
            channel |= (uint64_t)bit_field(ends[i / 2][i % 2], 8 * c + 8 - size, size) << i * size;
        }
        bptc_put(bits, channel, count * size);
    }
    const uint32_t stride = mode->low_bit == LOW_BIT_PER_SUBSET ? 2 : 1;
    for (uint32_t i = 0; mode->low_bit != LOW_BIT_NONE && i < count; i += stride) {
        bptc_put(bits, bit_field(ends[i / 2][i % 2], 7U - mode->color_bits, 1), 1);
    }
}

static INLINED void pack_mode(const Bc7Fields *fields, uint32_t number, uint8_t *block) {
    const Bc7Mode *mode = &BC7_MODES[number];
    const BptcPartition partition = mode->subsets == 1
                                        ? (BptcPartition){.subset_count = 1}
                                        : bptc_partition(mode->subsets, fields->variant);
    uint32_t ends[3][2];
    memcpy(ends, fields->ends, sizeof ends);
    const bool swaps = fields->swaps_indices;
    const uint32_t first_channels = !mode->second_index_bits ? UINT32_MAX
                                    : swaps                  ? ~COLOR_BYTES
                                                             : COLOR_BYTES;
    const uint64_t first = lower_anchors(&partition, mode->subsets, mode->index_bits,
                                         fields->indices[swaps], first_channels, ends);
    const uint64_t second = mode->second_index_bits
                                ? lower_anchors(&partition, 1, mode->second_index_bits,
                                                fields->indices[!swaps], ~first_channels, ends)
                                : 0;

    const uint32_t variant_bits = mode->partition_bits + mode->rotation_bits;
    BptcBits bits = {0};
    bptc_put(&bits, (1U | (fields->variant | (uint32_t)swaps << variant_bits) << 1) << number,
             number + 1 + variant_bits + mode->selector_bits);
    put_endpoints(&bits, mode, ends);
    bptc_put_indices(&bits, &partition, mode->index_bits, first);
    if (mode->second_index_bits) {
        bptc_put_indices(&bits, &partition, mode->second_index_bits, second);
    }
    bptc_store(bits, block);
}

void bc7_pack(const Bc7Fields *fields, uint8_t *block) {
    // With the mode as a constant, every shift is one too.
    switch (fields->mode) {
    case 0: pack_mode(fields, 0, block); break;
    case 1: pack_mode(fields, 1, block); break;
    case 2: pack_mode(fields, 2, block); break;
    case 3: pack_mode(fields, 3, block); break;
    case 4: pack_mode(fields, 4, block); break;
    case 5: pack_mode(fields, 5, block); break;
    case 6: pack_mode(fields, 6, block); break;
    default: pack_mode(fields, 7, block);
    }
}

// In mode 5, a byte that 7 bits cannot hold lies next to one that they can. A third of the way from
// that one to the next beyond, index 1 rounds to it.
void bc7_pack_flat(const uint8_t color[4], uint8_t *block) {
    BptcBits bits = {0};
    bptc_put(&bits, 1 << 5, 8);
    for (uint32_t c = 0; c < 3; c++) {
        const uint32_t near = color[c] >> 1, far = near + color[c] - widen_to_byte(near, 7);
        bptc_put(&bits, near | far << 7, 14);
    }
    bptc_put(&bits, color[3] * 0x101U, 16);
    bptc_put(&bits, 0x2AAAAAAB, 62); // index 1 for colour, and 0 for alpha
    bptc_store(bits, block);
}
