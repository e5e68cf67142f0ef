#include "codec/basis/huffman.h"

enum { LONGEST_CODE = 16, SYMBOL_COUNT_BITS = 14 };

// The lengths of a code are themselves sent in a small code. Its symbols past 16 are runs.
enum { FIRST_RUN = LONGEST_CODE + 1, LENGTH_SYMBOLS = FIRST_RUN + 4 };
static const uint8_t LENGTH_SYMBOL_ORDER[LENGTH_SYMBOLS] = {17, 18, 19, 20, 0,  8, 7,  9, 6,  10, 5,
                                                            11, 4,  12, 3,  13, 2, 14, 1, 15, 16};
static const struct {
    uint8_t extra_bits, shortest;
    bool repeats; // the length before it; otherwise it is of zeros
} RUNS[LENGTH_SYMBOLS - FIRST_RUN] = {{3, 3, false}, {7, 11, false}, {2, 3, true}, {7, 7, true}};

// A code's first bit is its highest, and the stream's is its lowest.
static uint32_t reverse_bits(uint32_t value, uint32_t count) {
    value = (value & 0x5555) << 1 | (value >> 1 & 0x5555);
    value = (value & 0x3333) << 2 | (value >> 2 & 0x3333);
    value = (value & 0x0F0F) << 4 | (value >> 4 & 0x0F0F);
    value = (value & 0x00FF) << 8 | value >> 8;
    return value >> (LONGEST_CODE - count);
}

static bool build_table(const uint8_t *lengths, uint32_t count, Huffman *code) {
    uint32_t of_length[LONGEST_CODE + 1] = {0};
    for (uint32_t symbol = 0; symbol < count; symbol++) {
        of_length[lengths[symbol]]++;
        code->longest = MAX(code->longest, lengths[symbol]);
    }
    uint32_t next_code[LONGEST_CODE + 1] = {0};
    uint32_t taken = 0;
    for (uint32_t length = 1; length <= code->longest; length++) {
        next_code[length] = 2 * taken;
        taken = next_code[length] + of_length[length];
    }
    // Only a code of one symbol may leave some strings of bits unused.
    const uint32_t size = 1U << code->longest;
    if (taken != size && count - of_length[0] > 1) {
        return false;
    }
    code->entries = g_new(HuffmanEntry, size);
    for (uint32_t i = 0; i < size; i++) {
        code->entries[i] = (HuffmanEntry){.symbol = HUFFMAN_NO_SYMBOL};
    }
    for (uint32_t symbol = 0; symbol < count; symbol++) {
        const uint8_t length = lengths[symbol];
        if (length == 0) {
            continue;
        }
        for (uint32_t i = reverse_bits(next_code[length]++, length); i < size; i += 1U << length) {
            code->entries[i] = (HuffmanEntry){.symbol = (uint16_t)symbol, .length = length};
        }
    }
    return true;
}

static bool read_length_code(BitStream *bits, Huffman *code) {
    const uint32_t sent = bits_take(bits, 5);
    if (sent == 0 || sent > LENGTH_SYMBOLS) {
        return false;
    }
    uint8_t lengths[LENGTH_SYMBOLS] = {0};
    for (uint32_t i = 0; i < sent; i++) {
        lengths[LENGTH_SYMBOL_ORDER[i]] = (uint8_t)bits_take(bits, 3);
    }
    return build_table(lengths, LENGTH_SYMBOLS, code);
}

static bool read_lengths(BitStream *bits, uint8_t *lengths, uint32_t count) {
    g_auto(Huffman) length_code = {0};
    if (!read_length_code(bits, &length_code)) {
        return false;
    }
    for (uint32_t at = 0; at < count;) {
        const uint32_t symbol = huffman_take(&length_code, bits);
        if (symbol >= LENGTH_SYMBOLS) {
            return false;
        }
        if (symbol < FIRST_RUN) {
            lengths[at++] = (uint8_t)symbol;
            continue;
        }
        const uint32_t kind = symbol - FIRST_RUN;
        const uint32_t run = RUNS[kind].shortest + bits_take(bits, RUNS[kind].extra_bits);
        const uint8_t length = RUNS[kind].repeats && at > 0 ? lengths[at - 1] : 0;
        if (run > count - at || (RUNS[kind].repeats && length == 0)) {
            return false;
        }
        memset(lengths + at, length, run);
        at += run;
    }
    return true;
}

bool huffman_read(BitStream *bits, Huffman *code) {
    uint8_t lengths[1 << SYMBOL_COUNT_BITS];
    const uint32_t count = bits_take(bits, SYMBOL_COUNT_BITS);
    return count > 0 && read_lengths(bits, lengths, count) && !bits_overrun(bits) &&
           build_table(lengths, count, code);
}

void huffman_clear(Huffman *code) {
    g_free(code->entries);
    *code = (Huffman){0};
}
