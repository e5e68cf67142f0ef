#include "codec/basis/codebooks.h"

#include "codec/blocks/etc2.h"

enum { COLOR_BITS = 5, TABLE_BITS = 3 };

// Each value of an endpoint is a step from the last endpoint's, which wraps round.
static bool take_step(const Huffman *code, BitStream *bits, uint32_t value_bits, uint32_t *value) {
    const uint32_t step = huffman_take(code, bits);
    *value = bit_field(*value + step, 0, value_bits);
    return step != HUFFMAN_NO_SYMBOL;
}

static bool read_endpoints(BitStream bits, Codebooks *books) {
    g_auto(Huffman) from_dark = {0}, from_middle = {0}, from_bright = {0}, table_steps = {0};
    if (!huffman_read(&bits, &from_dark) || !huffman_read(&bits, &from_middle) ||
        !huffman_read(&bits, &from_bright) || !huffman_read(&bits, &table_steps)) {
        return false;
    }
    const bool is_grey = bits_take(&bits, 1);
    books->endpoints = g_new(Etc1sShades, books->endpoint_count);
    uint32_t table = 0, color[3] = {16, 16, 16};
    bool ok = true;
    for (uint32_t i = 0; ok && i < books->endpoint_count; i++) {
        ok = take_step(&table_steps, &bits, TABLE_BITS, &table);
        for (uint32_t c = 0; c < (is_grey ? 1 : 3); c++) {
            const Huffman *code = color[c] <= 9    ? &from_dark
                                  : color[c] <= 21 ? &from_middle
                                                   : &from_bright;
            ok &= take_step(code, &bits, COLOR_BITS, &color[c]);
        }
        uint8_t base[3];
        for (uint32_t c = 0; c < 3; c++) {
            base[c] = widen_to_byte(color[is_grey ? 0 : c], COLOR_BITS);
        }
        etc1_shades(base, table, books->endpoints[i].colors);
    }
    return ok && !bits_overrun(&bits);
}

static bool read_selectors(BitStream bits, Codebooks *books) {
    const bool is_raw = bits_take(&bits, 1);
    g_auto(Huffman) changes = {0};
    if (!is_raw && !huffman_read(&bits, &changes)) {
        return false;
    }
    books->selectors = g_new(uint32_t, books->selector_count);
    for (uint32_t i = 0; i < books->selector_count; i++) {
        const bool is_whole = is_raw || i == 0;
        uint32_t selector = is_whole ? 0 : books->selectors[i - 1];
        for (uint32_t y = 0; y < BLOCK_SIDE; y++) {
            const uint32_t row = is_whole ? bits_take(&bits, 8) : huffman_take(&changes, &bits);
            if (row > UINT8_MAX) {
                return false;
            }
            selector ^= row << 8 * y;
        }
        books->selectors[i] = selector;
    }
    return !bits_overrun(&bits);
}

static bool read_tables(BitStream bits, Codebooks *books) {
    if (!huffman_read(&bits, &books->predictions) || !huffman_read(&bits, &books->endpoint_steps) ||
        !huffman_read(&bits, &books->selector_symbols) ||
        !huffman_read(&bits, &books->selector_runs)) {
        return false;
    }
    books->history_size = bits_take(&bits, HISTORY_SIZE_BITS);
    return !bits_overrun(&bits);
}

bool codebooks_read(const CodebookSections *sections, Codebooks *books, Error *error) {
    books->endpoint_count = sections->endpoint_count;
    books->selector_count = sections->selector_count;
    if (books->endpoint_count == 0 || !read_endpoints(bit_stream(sections->endpoints), books)) {
        return DAMAGED(error, "its ETC1S endpoints do not decode");
    }
    BitStream selectors = bit_stream(sections->selectors);
    // Early encoders set these for a codebook that was built into the transcoder.
    if (bits_take(&selectors, 2) != 0) {
        return FAIL(error, "ETC1S with a global selector codebook is not supported; encode it "
                           "again with a newer encoder");
    }
    if (books->selector_count == 0 || !read_selectors(selectors, books)) {
        return DAMAGED(error, "its ETC1S selectors do not decode");
    }
    return read_tables(bit_stream(sections->tables), books) ||
           DAMAGED(error, "its ETC1S Huffman tables do not decode");
}

void codebooks_clear(Codebooks *books) {
    g_free(books->endpoints);
    g_free(books->selectors);
    huffman_clear(&books->predictions);
    huffman_clear(&books->endpoint_steps);
    huffman_clear(&books->selector_symbols);
    huffman_clear(&books->selector_runs);
    *books = (Codebooks){0};
}
