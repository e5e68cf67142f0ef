#include "ui/overlay_font.h"

#include "ui/typefaces.h"

#include <string.h>

struct Font {
    Typefaces *typefaces;
    GHashTable *glyphs; // size and character to Glyph
    Image atlas;
    Texture *texture;
    // Glyphs fill shelves from left to right, and shelves the atlas from the top.
    int32_t shelf_x, shelf_y, shelf_height;
    bool changed, full;
};

static bool font_open(Font *font, Error *error) {
    font->typefaces = typefaces_create(error);
    if (!font->typefaces) {
        return false;
    }
    font->atlas = (Image){.width = FONT_ATLAS_SIDE,
                          .height = FONT_ATLAS_SIDE,
                          .format = FORMAT_R8,
                          .color_space = COLOR_SPACE_LINEAR,
                          .usage = USAGE_DATA};
    if (!image_allocate(&font->atlas, error)) {
        return false;
    }
    memset(font->atlas.data[0], 0, image_surface_size(&font->atlas, 0));
    font->texture = texture_create(&font->atlas, false, "glyphs", NULL, error);
    return font->texture != NULL;
}

Font *font_create(Error *error) {
    Font *font = g_new0(Font, 1);
    font->glyphs = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    if (!font_open(font, error)) {
        font_destroy(font);
        return NULL;
    }
    return font;
}

void font_destroy(Font *font) {
    g_clear_pointer(&font->texture, texture_destroy);
    g_clear_pointer(&font->typefaces, typefaces_destroy);
    g_hash_table_unref(font->glyphs);
    image_clear(&font->atlas);
    g_free(font);
}

float font_advance(const Font *font, gunichar character, uint32_t size) {
    const stbtt_fontinfo *info = &typefaces_find(font->typefaces, character)->info;
    int advance = 0;
    stbtt_GetCodepointHMetrics(info, (int)character, &advance, NULL);
    return (float)advance * stbtt_ScaleForMappingEmToPixels(info, (float)size);
}

static bool find_room(Font *font, Rect *place) {
    if (font->shelf_x + place->width > FONT_ATLAS_SIDE) {
        font->shelf_y += font->shelf_height;
        font->shelf_x = font->shelf_height = 0;
    }
    if (place->width > FONT_ATLAS_SIDE || font->shelf_y + place->height > FONT_ATLAS_SIDE) {
        font->full = true;
        return false;
    }
    place->x = font->shelf_x;
    place->y = font->shelf_y;
    font->shelf_x += place->width;
    font->shelf_height = MAX(font->shelf_height, place->height);
    return true;
}

Glyph font_glyph(Font *font, gunichar character, uint32_t size) {
    enum { CHARACTER_BITS = 21 };
    void *key = GUINT_TO_POINTER(size << CHARACTER_BITS | character); // NOLINT(*-int-to-ptr)
    const Glyph *known = g_hash_table_lookup(font->glyphs, key);
    if (known) {
        return *known;
    }
    const stbtt_fontinfo *info = &typefaces_find(font->typefaces, character)->info;
    const float scale = stbtt_ScaleForMappingEmToPixels(info, (float)size);
    Glyph glyph = {0};
    int right = 0;
    int bottom = 0;
    stbtt_GetCodepointBitmapBox(info, (int)character, scale, scale, &glyph.left, &glyph.top, &right,
                                &bottom);
    glyph.place = (Rect){.width = right - glyph.left, .height = bottom - glyph.top};
    if (!find_room(font, &glyph.place)) {
        return (Glyph){0};
    }
    uint8_t *corner = font->atlas.data[0] + glyph.place.y * FONT_ATLAS_SIDE + glyph.place.x;
    stbtt_MakeCodepointBitmap(info, corner, glyph.place.width, glyph.place.height, FONT_ATLAS_SIDE,
                              scale, scale, (int)character);
    g_hash_table_insert(font->glyphs, key, g_memdup2(&glyph, sizeof glyph));
    font->changed = true;
    return glyph;
}

const Texture *font_atlas(Font *font) {
    if (font->changed) {
        const Rect used = {0, 0, FONT_ATLAS_SIDE, font->shelf_y + font->shelf_height};
        texture_update(font->texture, &font->atlas, used);
        font->changed = false;
    }
    if (font->full) {
        g_hash_table_remove_all(font->glyphs);
        font->shelf_x = font->shelf_y = font->shelf_height = 0;
        font->full = false;
    }
    return font->texture;
}
