#include "ui/gui/fonts.h"

#include "os/data_dir.h"
#include "ui/theme.h"
#include "ui/typefaces.h"

#include <imgui_shim.h>
#include <math.h>
#include <string.h>

// Dear ImGui has 16 bits for a character. Past so many, an atlas would take long to build.
enum { CHARACTERS = 1 << 16, MOST_NOTED = 2000 };

struct GuiFonts {
    Typefaces *typefaces;
    bool is_noted[CHARACTERS];
    uint32_t noted_count;
    bool is_behind;
    float scale;
    GPtrArray *ranges; // those of the atlas, which borrows them
    Texture *atlas;
};

void gui_fonts_note(GuiFonts *fonts, gunichar character) {
    if (character < CHARACTERS - 1 && !fonts->is_noted[character]) {
        fonts->is_noted[character] = fonts->is_behind = true;
        fonts->noted_count++;
    }
}

// Those on the screen are noted again by the next frame.
static void start_over(GuiFonts *fonts) {
    memset(fonts->is_noted, 0, sizeof fonts->is_noted);
    fonts->noted_count = 0;
    for (gunichar character = ' '; character <= '~'; character++) {
        gui_fonts_note(fonts, character);
    }
    for (const char *text = "×·…−‹›▾▸←→↑↓●✓\uFFFD\u200B"; *text;) {
        gui_fonts_note(fonts, take_character(&text));
    }
}

GuiFonts *gui_fonts_create(Error *error) {
    Typefaces *typefaces = typefaces_create(error);
    if (!typefaces) {
        return NULL;
    }
    GuiFonts *fonts = g_new0(GuiFonts, 1);
    fonts->typefaces = typefaces;
    fonts->ranges = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    start_over(fonts);
    return fonts;
}

void gui_fonts_destroy(GuiFonts *fonts) {
    texture_destroy(fonts->atlas);
    g_ptr_array_unref(fonts->ranges);
    typefaces_destroy(fonts->typefaces);
    g_free(fonts);
}

const Texture *gui_fonts_atlas(const GuiFonts *fonts) {
    return fonts->atlas;
}

// `faces` gets the face of each of the ranges, our own first.
static void sort_characters(const GuiFonts *fonts, GPtrArray *faces) {
    g_ptr_array_set_size(fonts->ranges, 0);
    for (uint32_t character = 1; character < CHARACTERS; character++) {
        if (!fonts->is_noted[character]) {
            continue;
        }
        const Typeface *face = typefaces_find(fonts->typefaces, character);
        guint index = faces->len;
        if (!g_ptr_array_find(faces, face, &index)) {
            g_ptr_array_add(faces, (void *)face);
            g_ptr_array_add(fonts->ranges, g_array_new(TRUE, FALSE, sizeof(uint16_t)));
        }
        g_array_append_vals(fonts->ranges->pdata[index],
                            (uint16_t[]){(uint16_t)character, (uint16_t)character}, 2);
    }
}

static void add_face(GArray *list, const Typeface *face, const GArray *ranges, float em,
                     bool is_merged) {
    const float to_em = stbtt_ScaleForMappingEmToPixels(&face->info, roundf(em));
    const ImguiFace entry = {.file = g_mapped_file_get_contents(face->file),
                             .file_size = g_mapped_file_get_length(face->file),
                             .index = face->index,
                             .height = roundf(to_em / stbtt_ScaleForPixelHeight(&face->info, 1)),
                             .ranges = (const uint16_t *)ranges->data,
                             .is_merged = is_merged};
    g_array_append_val(list, entry);
}

bool gui_fonts_update(GuiFonts *fonts, float scale, Error *error) {
    if (!fonts->is_behind && fonts->scale == scale) {
        return true;
    }
    if (fonts->noted_count > MOST_NOTED) {
        start_over(fonts);
    }
    g_autoptr(GPtrArray) faces = g_ptr_array_new();
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(ImguiFace));
    sort_characters(fonts, faces);
    for (uint32_t i = 0; i < faces->len; i++) {
        add_face(list, faces->pdata[i], fonts->ranges->pdata[i], THEME_FONT * scale, i > 0);
    }
    // The small font is only for our own words.
    add_face(list, faces->pdata[0], fonts->ranges->pdata[0], THEME_SMALL_FONT * scale, false);
    int width = 0, height = 0;
    const uint8_t *coverage =
        imgui_build_fonts((ImguiFace *)list->data, list->len, &width, &height);
    if (!coverage) {
        return FAIL(error, "the window's font cannot be drawn; install %s again",
                    data_font_package());
    }
    const Image image = {.width = (uint32_t)width,
                         .height = (uint32_t)height,
                         .levels = 1,
                         .faces = 1,
                         .layers = 1,
                         .format = FORMAT_R8,
                         .color_space = COLOR_SPACE_LINEAR,
                         .swizzle = "111r",
                         .data = {(uint8_t *)coverage}};
    texture_destroy(fonts->atlas);
    fonts->atlas = texture_create(&image, false, "the widgets' glyphs", NULL, error);
    fonts->is_behind = false;
    fonts->scale = scale;
    return fonts->atlas != NULL;
}
