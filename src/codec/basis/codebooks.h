// What all the ETC1S slices of a file share. The KTX 2.0 specification's appendix on the BasisLZ
// bitstream defines it.
#pragma once

#include "codec/basis/huffman.h"

enum { HISTORY_SIZE_BITS = 13 };

// An endpoint: a colour and a modifier table, as the four texels that they give.
typedef struct Etc1sShades {
    uint8_t colors[4][4];
} Etc1sShades;

typedef struct Codebooks {
    uint32_t endpoint_count, selector_count;
    Etc1sShades *endpoints;
    uint32_t *selectors; // each texel's shade in two bits, row by row from the lowest
    Huffman predictions, endpoint_steps, selector_symbols, selector_runs;
    uint32_t history_size; // how many recent selectors a slice remembers
} Codebooks;

typedef struct CodebookSections {
    uint16_t endpoint_count, selector_count;
    Reader endpoints, selectors, tables;
} CodebookSections;

// `books` starts zeroed, and is to be cleared after a failure too.
bool codebooks_read(const CodebookSections *sections, Codebooks *books, Error *error);
void codebooks_clear(Codebooks *books);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Codebooks, codebooks_clear)
