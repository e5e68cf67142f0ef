// The Huffman codes of BasisLZ: canonical as in Deflate, with up to 16 bits.
#pragma once

#include "codec/basis/bit_stream.h"

#include <glib.h>

// Larger than any symbol, so that a check of a symbol's range also finds bits that are no code.
enum { HUFFMAN_NO_SYMBOL = UINT16_MAX };

typedef struct HuffmanEntry {
    uint16_t symbol, length;
} HuffmanEntry;

typedef struct Huffman {
    HuffmanEntry *entries; // by the next `longest` bits
    uint32_t longest;
} Huffman;

// Reads the description of a code into a zeroed table. False if it is no valid code.
bool huffman_read(BitStream *bits, Huffman *code);
void huffman_clear(Huffman *code);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Huffman, huffman_clear)

static inline uint32_t huffman_take(const Huffman *code, BitStream *bits) {
    const HuffmanEntry entry = code->entries[bits_peek(bits, code->longest)];
    bits->at += entry.length;
    return entry.symbol;
}
