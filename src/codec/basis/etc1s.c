// First every slice becomes indices, which takes one thread a slice. Then rows of blocks become
// texels, on all cores.
#include "codec/basis/etc1s.h"

#include "codec/basis/slice.h"
#include "codec/blocks/grid.h"
#include "os/memory.h"

#include <stdatomic.h>

enum { MOST_SLICES = 2, FLAG_P_FRAME = 2 };

typedef struct GlobalHeader {
    uint16_t endpoint_count, selector_count;
    uint32_t endpoints_size, selectors_size, tables_size, extension_size;
} GlobalHeader;

// One for each surface follows the header, from the largest level on.
typedef struct SurfaceEntry {
    uint32_t flags;
    struct {
        uint32_t offset, size; // within the level
    } slices[MOST_SLICES];
} SurfaceEntry;

_Static_assert(sizeof(GlobalHeader) == 20 && sizeof(SurfaceEntry) == 20, "as in the file");

typedef struct Decoding {
    const Etc1sFile *file;
    Codebooks books;
    Reader entries;
    size_t surface_count, block_count; // of all levels; a block counts once for each slice
    Etc1sBlock *blocks;                // by level, then slice, then surface
    Etc1sSlice *slices;                // in the same order
    size_t slice_count;
    size_t faces; // how far apart the slices of one frame of a video and of the next lie
    atomic_bool is_damaged;
} Decoding;

static void decoding_clear(Decoding *decoding) {
    codebooks_clear(&decoding->books);
    g_free(decoding->blocks);
    g_free(decoding->slices);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Decoding, decoding_clear)

static bool read_global_data(Decoding *decoding, Error *error) {
    Reader data = decoding->file->global_data;
    GlobalHeader header = {0};
    read_into(&data, &header, sizeof header);
    decoding->entries = read_section(&data, decoding->surface_count * sizeof(SurfaceEntry));
    CodebookSections sections = {header.endpoint_count, header.selector_count,
                                 .endpoints = read_section(&data, header.endpoints_size)};
    sections.selectors = read_section(&data, header.selectors_size);
    sections.tables = read_section(&data, header.tables_size);
    if (data.overrun || reader_left(&data) != header.extension_size) {
        return DAMAGED(error, "its BasisLZ global data has the wrong size");
    }
    return codebooks_read(&sections, &decoding->books, error);
}

// Adds the slices of a level, whose blocks start at `blocks`.
static bool list_slices(Decoding *decoding, const Image *image, uint32_t level, Etc1sBlock *blocks,
                        Error *error) {
    const BlockGrid grid = block_grid(image, level);
    const uint32_t kinds = decoding->file->slices_per_surface;
    const size_t slice_blocks = grid.across * grid.down;
    for (size_t surface = 0; surface < grid.surfaces; surface++) {
        SurfaceEntry entry = {0};
        read_into(&decoding->entries, &entry, sizeof entry);
        const bool is_p_frame = entry.flags & FLAG_P_FRAME;
        if (is_p_frame && (surface < image->faces || image->volume)) {
            return DAMAGED(error, "level %u has a P-frame with no frame before it", level);
        }
        if (kinds == 1 && entry.slices[1].size != 0) {
            return DAMAGED(error, "level %u has an alpha slice that its descriptor lacks", level);
        }
        for (uint32_t kind = 0; kind < kinds; kind++) {
            const size_t place = kind * grid.surfaces + surface;
            Etc1sBlock *own = blocks + place * slice_blocks;
            const Reader data = section_at(decoding->file->levels[level], entry.slices[kind].offset,
                                           entry.slices[kind].size);
            if (data.size == 0) {
                return DAMAGED(error, "a slice of level %u is empty, or lies outside it", level);
            }
            decoding->slices[decoding->slice_count + place] =
                (Etc1sSlice){.data = data,
                             .across = grid.across,
                             .down = grid.down,
                             .blocks = own,
                             .last_frame = is_p_frame ? own - image->faces * slice_blocks : NULL};
        }
    }
    decoding->slice_count += kinds * grid.surfaces;
    return true;
}

// A P-frame needs the frame before it, so the task of that frame goes on to it.
static void decode_slices(void *context, size_t begin, size_t end) {
    Decoding *decoding = context;
    const Etc1sSlice *slices = decoding->slices;
    for (size_t first = begin; first < end; first++) {
        bool is_due = !slices[first].last_frame;
        for (size_t i = first; is_due && !atomic_load(&decoding->is_damaged);) {
            if (!slice_decode(&decoding->books, &slices[i])) {
                atomic_store(&decoding->is_damaged, true);
            }
            i += decoding->faces;
            is_due = i < decoding->slice_count && slices[i].last_frame;
        }
    }
}

static bool decode_indices(Decoding *decoding, const Image *image, Error *error) {
    const uint32_t kinds = decoding->file->slices_per_surface;
    decoding->blocks = allocate_pixels(decoding->block_count * sizeof(Etc1sBlock));
    decoding->slices = g_try_new(Etc1sSlice, kinds * decoding->surface_count);
    if (!decoding->blocks || !decoding->slices) {
        return FAIL(error, "out of memory");
    }
    Etc1sBlock *blocks = decoding->blocks;
    for (uint32_t level = 0; level < image->levels; level++) {
        if (!list_slices(decoding, image, level, blocks, error)) {
            return false;
        }
        const BlockGrid grid = block_grid(image, level);
        blocks += kinds * block_grid_count(&grid);
    }
    parallel_for(decoding->slice_count, 1, decode_slices, decoding);
    return !atomic_load(&decoding->is_damaged) || DAMAGED(error, "an ETC1S slice does not decode");
}

typedef struct Painting {
    const Codebooks *books;
    const Etc1sBlock *colors, *alphas; // `alphas` may be NULL
    BlockGrid grid;
} Painting;

static void paint_color(const Codebooks *books, Etc1sBlock block, BlockTexels *texels) {
    const Etc1sShades *shades = &books->endpoints[block.endpoint];
    const uint32_t selector = books->selectors[block.selector];
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        memcpy(texels->u8[i], shades->colors[bit_field(selector, 2 * i, 2)], 4);
    }
}

// The slice is grey, or nearly. The reference transcoder takes its green.
static void paint_alpha(const Codebooks *books, Etc1sBlock block, BlockTexels *texels) {
    const Etc1sShades *shades = &books->endpoints[block.endpoint];
    const uint32_t selector = books->selectors[block.selector];
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        texels->u8[i][3] = shades->colors[bit_field(selector, 2 * i, 2)][1];
    }
}

static void paint_rows(void *context, size_t begin, size_t end) {
    const Painting job = *(const Painting *)context;
    for (size_t row = begin; row < end; row++) {
        const BlockStrip strip = block_grid_strip(&job.grid, row);
        for (size_t column = 0; column < job.grid.across; column++) {
            const size_t block = row * job.grid.across + column;
            BlockTexels texels;
            paint_color(job.books, job.colors[block], &texels);
            if (job.alphas) {
                paint_alpha(job.books, job.alphas[block], &texels);
            }
            block_strip_store(strip, column, &texels);
        }
    }
}

bool etc1s_decode(const Etc1sFile *file, Image *image, Error *error) {
    g_auto(Decoding) decoding = {.file = file, .faces = image->faces};
    const uint32_t kinds = file->slices_per_surface;
    for (uint32_t level = 0; level < image->levels; level++) {
        const BlockGrid grid = block_grid(image, level);
        decoding.surface_count += grid.surfaces;
        decoding.block_count += kinds * block_grid_count(&grid);
    }
    if (!read_global_data(&decoding, error) || !decode_indices(&decoding, image, error)) {
        return false;
    }
    const Etc1sBlock *blocks = decoding.blocks;
    for (uint32_t level = 0; level < image->levels; level++) {
        if (!image_allocate_level(image, level, error)) {
            return false;
        }
        Painting job = {
            .books = &decoding.books, .colors = blocks, .grid = block_grid(image, level)};
        job.alphas = kinds > 1 ? blocks + block_grid_count(&job.grid) : NULL;
        block_grid_for_rows(&job.grid, paint_rows, &job);
        blocks += kinds * block_grid_count(&job.grid);
    }
    return true;
}
