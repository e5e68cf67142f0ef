#include "ui/typefaces.h"

#include "base/text.h"
#include "os/data_dir.h"
#include "os/system_fonts.h"

struct Typefaces {
    GPtrArray *faces;       // our own first
    GHashTable *by_missing; // from each character that ours lacks, to a face
};

static void destroy_face(void *pointer) {
    Typeface *face = pointer;
    g_clear_pointer(&face->file, g_mapped_file_unref);
    g_free(face);
}

// NULL for a kind that stb_truetype cannot draw, such as bitmaps.
static Typeface *open_face(Typefaces *typefaces, SystemFont font) {
    for (uint32_t i = 0; i < typefaces->faces->len; i++) {
        Typeface *face = typefaces->faces->pdata[i];
        if (face->path == font.path && face->index == font.index) {
            return face;
        }
    }
    enum { LEAST_SIZE = 256 };
    Typeface *face = g_new(Typeface, 1);
    *face = (Typeface){font.path, font.index, .file = g_mapped_file_new(font.path, FALSE, NULL)};
    const bool is_read = face->file && g_mapped_file_get_length(face->file) >= LEAST_SIZE;
    const uint8_t *bytes = is_read ? (uint8_t *)g_mapped_file_get_contents(face->file) : NULL;
    const int offset = bytes ? stbtt_GetFontOffsetForIndex(bytes, font.index) : -1;
    if (offset < 0 || !stbtt_InitFont(&face->info, bytes, offset)) {
        destroy_face(face);
        return NULL;
    }
    g_ptr_array_add(typefaces->faces, face);
    return face;
}

Typefaces *typefaces_create(Error *error) {
    Typefaces *typefaces = g_new(Typefaces, 1);
    *typefaces = (Typefaces){.faces = g_ptr_array_new_with_free_func(destroy_face),
                             .by_missing = g_hash_table_new(NULL, NULL)};
    if (!open_face(typefaces, (SystemFont){.path = text_intern(data_font_path())})) {
        error_set(error, "%s: cannot read the font; install %s again", data_font_path(),
                  data_font_package());
        g_clear_pointer(&typefaces, typefaces_destroy);
    }
    return typefaces;
}

void typefaces_destroy(Typefaces *typefaces) {
    g_ptr_array_unref(typefaces->faces);
    g_hash_table_unref(typefaces->by_missing);
    g_free(typefaces);
}

static bool has(const Typeface *face, gunichar character) {
    return face && stbtt_FindGlyphIndex(&face->info, (int)character) != 0;
}

const Typeface *typefaces_find(Typefaces *typefaces, gunichar character) {
    Typeface *own = typefaces->faces->pdata[0];
    if (has(own, character)) {
        return own;
    }
    void *key = GUINT_TO_POINTER(character); // NOLINT(*-int-to-ptr)
    Typeface *face = g_hash_table_lookup(typefaces->by_missing, key);
    if (!face) {
        SystemFont font;
        for (uint32_t i = 0; !has(face, character) && system_font_find(character, i, &font); i++) {
            face = open_face(typefaces, font);
        }
        face = has(face, character) ? face : own;
        g_hash_table_insert(typefaces->by_missing, key, face);
    }
    return face;
}

gunichar take_character(const char **text) {
    enum { REPLACEMENT = 0xFFFD };
    const gunichar character = g_utf8_get_char_validated(*text, -1);
    if (!g_unichar_validate(character)) {
        (*text)++;
        return REPLACEMENT;
    }
    *text = g_utf8_next_char(*text);
    return g_unichar_iscntrl(character) ? REPLACEMENT : character;
}
