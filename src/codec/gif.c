// GIF. giflib unpacks a frame's indices; the blocks are walked, and the frames laid over each
// other, here, in the way of browsers: the canvas starts clear, and so does whatever is disposed
// of.
#include "codec/gif.h"

#include "image/convert.h"
#include "image/rect.h"

#include <gif_lib.h>

// What the blocks up to a frame, and its own header, say.
typedef struct GifFrame {
    GraphicsControlBlock control;
    Rect place;
    size_t offset; // of its header, past the introducer
} GifFrame;

typedef struct GifReel {
    Reel reel;
    Reader blocks;       // at the next frame's first
    size_t first_block;  // the offset
    Reader giflib_input; // giflib has a place of its own in the file
    GifFileType *giflib;
    bool lacks_trailer;
    GifFrame last;
    uint8_t *indices; // one row
    Image saved;      // the canvas, where a frame that is to be taken back covers it
} GifReel;

typedef enum Found { FOUND_FRAME, FOUND_END, FOUND_NO_TRAILER, FOUND_DAMAGE } Found;

static void skip_palette(Reader *file, uint32_t flags) {
    read_bytes(file, flags & 0x80 ? 3U << ((flags & 7) + 1) : 0);
}

// Data comes in pieces of up to 255 bytes. `joined` may be NULL.
static void read_pieces(Reader *file, GByteArray *joined) {
    for (uint32_t length; (length = read_u8(file)) != 0;) {
        const uint8_t *piece = read_bytes(file, length);
        if (piece && joined && joined->len <= PROFILE_MOST_BYTES) {
            g_byte_array_append(joined, piece, length);
        }
    }
}

// `icc`, unless it is NULL, gets the colour profile. Returns its kind.
static uint32_t read_extension(Reader *file, GraphicsControlBlock *control, GByteArray *icc) {
    static const char icc_name[] = "ICCRGBG1012";
    const uint32_t kind = read_u8(file);
    const Reader first = read_section(file, read_u8(file));
    if (kind == GRAPHICS_EXT_FUNC_CODE) {
        DGifExtensionToGCB(MIN(first.size, 4U), first.bytes, control);
    }
    const bool is_icc = kind == APPLICATION_EXT_FUNC_CODE && first.size == strlen(icc_name) &&
                        memcmp(first.bytes, icc_name, first.size) == 0;
    if (first.size > 0) {
        read_pieces(file, is_icc ? icc : NULL);
    }
    return kind;
}

// Leaves `file` past the frame.
static Found find_frame(Reader *file, GifFrame *frame, GByteArray *icc, Error *error) {
    enum { PADDING = 0, EXTENSION = 0x21, FRAME = 0x2C, TRAILER = 0x3B };
    *frame = (GifFrame){.control.TransparentColor = NO_TRANSPARENT_COLOR};
    bool awaits_frame = false;
    uint32_t block = PADDING;
    while (!file->overrun && (block == EXTENSION || block == PADDING)) {
        if (reader_left(file) == 0 && !awaits_frame) {
            return FOUND_NO_TRAILER;
        }
        block = read_u8(file);
        if (block == EXTENSION) {
            awaits_frame |= read_extension(file, &frame->control, icc) == GRAPHICS_EXT_FUNC_CODE;
        }
    }
    if (block == FRAME) {
        frame->offset = file->at;
        frame->place.x = (int32_t)read_u16(file);
        frame->place.y = (int32_t)read_u16(file);
        frame->place.width = (int32_t)read_u16(file);
        frame->place.height = (int32_t)read_u16(file);
        skip_palette(file, read_u8(file));
        read_u8(file); // the size of its codes
        read_pieces(file, NULL);
    }
    const bool is_sound = file->overrun ? CUT_OFF(error)
                                        : block == FRAME || block == TRAILER ||
                                              DAMAGED(error, "one of its blocks makes no sense");
    return !is_sound ? FOUND_DAMAGE : block == FRAME ? FOUND_FRAME : FOUND_END;
}

static uint32_t *texel_at(const Image *image, int32_t x, int32_t y) {
    return (uint32_t *)image->data[0] + (size_t)y * image->width + (size_t)x;
}

// Of a frame's place, the part that lies on the canvas.
static Rect visible_part(Rect place, const Image *canvas) {
    const int32_t x = MIN(place.x, (int32_t)canvas->width);
    const int32_t y = MIN(place.y, (int32_t)canvas->height);
    return (Rect){x, y, MIN(place.width, (int32_t)canvas->width - x),
                  MIN(place.height, (int32_t)canvas->height - y)};
}

// With no `from`, the place is cleared.
static void copy_place(const Image *to, const Image *from, Rect place) {
    const Rect part = visible_part(place, to);
    const size_t size = (size_t)part.width * sizeof(uint32_t);
    for (int32_t y = part.y; y < part.y + part.height; y++) {
        if (from) {
            memcpy(texel_at(to, part.x, y), texel_at(from, part.x, y), size);
        } else {
            memset(texel_at(to, part.x, y), 0, size);
        }
    }
}

// The row that is stored `index`th. An interlaced frame has every eighth first, then those between.
static int32_t row_at(int32_t index, int32_t height, bool is_interlaced) {
    static const int32_t firsts[] = {0, 4, 2, 1}, steps[] = {8, 8, 4, 2};
    for (size_t pass = 0; is_interlaced && pass < G_N_ELEMENTS(steps); pass++) {
        const int32_t rows = (height - firsts[pass] + steps[pass] - 1) / steps[pass];
        if (index < rows) {
            return firsts[pass] + index * steps[pass];
        }
        index -= rows;
    }
    return index;
}

static bool draw_frame(GifReel *gif, const GifFrame *frame, Error *error) {
    GifFileType *giflib = gif->giflib;
    reader_seek(&gif->giflib_input, frame->offset);
    if (DGifGetImageHeader(giflib) != GIF_OK) {
        return DAMAGED(error, "a frame's header makes no sense");
    }
    const ColorMapObject *palette =
        giflib->Image.ColorMap ? giflib->Image.ColorMap : giflib->SColorMap;
    if (!palette) {
        return DAMAGED(error, "a frame has no palette");
    }
    uint32_t colors[256];
    for (int32_t i = 0; i < 256; i++) {
        const GifColorType c = i < palette->ColorCount ? palette->Colors[i] : (GifColorType){0};
        memcpy(&colors[i], (uint8_t[]){c.Red, c.Green, c.Blue, UINT8_MAX}, sizeof colors[i]);
    }
    const Rect place = frame->place, part = visible_part(place, &gif->reel.canvas);
    const int32_t hole = frame->control.TransparentColor;
    for (int32_t i = 0; place.width > 0 && i < place.height; i++) {
        if (DGifGetLine(giflib, gif->indices, place.width) != GIF_OK) {
            return DAMAGED(error, "its pixels do not decode");
        }
        const int32_t y = row_at(i, place.height, giflib->Image.Interlace);
        uint32_t *row = y < part.height ? texel_at(&gif->reel.canvas, part.x, part.y + y) : NULL;
        for (int32_t x = 0; row && x < part.width; x++) {
            row[x] = gif->indices[x] == hole ? row[x] : colors[gif->indices[x]];
        }
    }
    return true;
}

static bool advance(Reel *reel, uint32_t index, Error *error) {
    GifReel *gif = (GifReel *)reel;
    if (index == 0) {
        reader_seek(&gif->blocks, gif->first_block);
        gif->last = (GifFrame){.control.DisposalMode = DISPOSE_BACKGROUND,
                               .place = {.width = UINT16_MAX, .height = UINT16_MAX}};
    }
    const int32_t disposal = gif->last.control.DisposalMode;
    reel->may_have_new_holes = disposal == DISPOSE_BACKGROUND || disposal == DISPOSE_PREVIOUS;
    if (reel->may_have_new_holes) {
        copy_place(&reel->canvas, disposal == DISPOSE_PREVIOUS ? &gif->saved : NULL,
                   gif->last.place);
    }
    find_frame(&gif->blocks, &gif->last, NULL, error); // it was found on opening
    if (gif->last.control.DisposalMode == DISPOSE_PREVIOUS) {
        copy_place(&gif->saved, &reel->canvas, gif->last.place);
    }
    return draw_frame(gif, &gif->last, error);
}

static void destroy(Reel *reel) {
    GifReel *gif = (GifReel *)reel;
    if (gif->giflib) {
        DGifCloseFile(gif->giflib, &(int){0});
    }
    image_clear(&reel->canvas);
    image_clear(&gif->saved);
    g_array_unref(reel->delays);
    g_free(gif->indices);
    g_free(gif);
}

static int supply_bytes(GifFileType *giflib, GifByteType *out, int count) {
    return read_into(giflib->UserData, out, (size_t)count) ? count : 0;
}

// Counts the frames, and allocates what they need.
static bool survey(GifReel *gif, Error *error) {
    enum { SCREEN_SIZE = 6 };
    Reader *file = &gif->blocks;
    Image *canvas = &gif->reel.canvas;
    reader_seek(file, SCREEN_SIZE);
    canvas->width = read_u16(file);
    canvas->height = read_u16(file);
    const uint32_t flags = read_u8(file);
    read_u16(file); // background and aspect
    skip_palette(file, flags);
    gif->first_block = file->at;
    if (file->overrun || reader_left(file) == 0) {
        return CUT_OFF(error);
    }
    g_autoptr(GByteArray) icc = g_byte_array_new();
    bool takes_back = false;
    GifFrame frame;
    Found found;
    while ((found = find_frame(file, &frame, icc, error)) == FOUND_FRAME) {
        if (gif->reel.delays->len == 0) { // some writers state a canvas that is too small
            canvas->width = MAX(canvas->width, (uint32_t)(frame.place.x + frame.place.width));
            canvas->height = MAX(canvas->height, (uint32_t)(frame.place.y + frame.place.height));
        }
        const uint32_t milliseconds = 10 * (uint32_t)frame.control.DelayTime;
        g_array_append_val(gif->reel.delays, milliseconds);
        takes_back |= frame.control.DisposalMode == DISPOSE_PREVIOUS;
    }
    if (found == FOUND_DAMAGE) {
        return false;
    }
    if (gif->reel.delays->len == 0) {
        return found == FOUND_END ? DAMAGED(error, "it has no frame") : CUT_OFF(error);
    }
    gif->lacks_trailer = found == FOUND_NO_TRAILER;
    canvas->profile = icc->len > 0 ? profile_from_icc(icc->data, icc->len) : NULL;
    gif->saved = *canvas;
    return image_allocate(canvas, error) && (!takes_back || image_allocate(&gif->saved, error));
}

Reel *open_gif(Reader file, Error *error) {
    GifReel *gif = g_new(GifReel, 1);
    *gif = (GifReel){.reel = {.canvas.format = FORMAT_RGBA8,
                              .delays = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                              .advance = advance,
                              .destroy = destroy},
                     .blocks = file,
                     .giflib_input = file,
                     .indices = g_malloc(UINT16_MAX)};
    if (survey(gif, error)) {
        gif->giflib = DGifOpen(&gif->giflib_input, supply_bytes, &(int){0});
        error_set(error, "out of memory");
    }
    if (!gif->giflib) {
        destroy(&gif->reel);
        return NULL;
    }
    return &gif->reel;
}

bool decode_gif(Reader *file, Image *image, Error *error) {
    Reel *reel = open_gif(*file, error);
    if (!reel) {
        return false;
    }
    const bool drawn = advance(reel, 0, error);
    *image = reel->canvas;
    reel->canvas = (Image){0};
    image->origin.frames = reel->delays->len;
    if (((GifReel *)reel)->lacks_trailer) {
        warn_of_missing_end(image);
    }
    destroy(reel);
    g_strlcpy(image->origin.format, "8-bit palette", sizeof image->origin.format);
    // GIF has no alpha channel, only a mark for holes.
    image->swizzle[3] = image_is_translucent(image) ? 'a' : '1';
    return drawn;
}
