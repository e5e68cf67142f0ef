#include "os/system_fonts.h"

#include "base/text.h"

#include <fontconfig/fontconfig.h>

typedef struct ListedFont {
    SystemFont font;
    FcCharSet *characters;
} ListedFont;

// In the user's order of preference, which for Han characters depends on the language.
static GArray *list_fonts(void) {
    enum { INDEX_BITS = 0xFFFF }; // those above name an instance of a variable font
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(ListedFont));
    FcConfig *config = FcInitLoadConfigAndFonts();
    FcPattern *wish = FcNameParse((const FcChar8 *)"sans-serif");
    FcConfigSubstitute(config, wish, FcMatchPattern);
    FcDefaultSubstitute(wish);
    FcFontSet *fonts = FcFontSort(config, wish, FcFalse, NULL, &(FcResult){0});
    for (int i = 0; fonts && i < fonts->nfont; i++) {
        FcChar8 *path = NULL;
        FcCharSet *characters = NULL;
        int index = 0;
        FcPatternGetInteger(fonts->fonts[i], FC_INDEX, 0, &index);
        if (FcPatternGetString(fonts->fonts[i], FC_FILE, 0, &path) == FcResultMatch &&
            FcPatternGetCharSet(fonts->fonts[i], FC_CHARSET, 0, &characters) == FcResultMatch) {
            const ListedFont candidate = {{text_intern((const char *)path), index & INDEX_BITS},
                                          FcCharSetCopy(characters)};
            g_array_append_val(candidates, candidate);
        }
    }
    g_clear_pointer(&fonts, FcFontSetDestroy);
    FcPatternDestroy(wish);
    g_clear_pointer(&config, FcConfigDestroy);
    return candidates;
}

bool system_font_find(uint32_t character, uint32_t skipped, SystemFont *font) {
    static GArray *candidates;
    candidates = candidates ? candidates : list_fonts();
    for (uint32_t i = 0; i < candidates->len; i++) {
        const ListedFont *candidate = &g_array_index(candidates, ListedFont, i);
        if (FcCharSetHasChar(candidate->characters, character) && skipped-- == 0) {
            *font = candidate->font;
            return true;
        }
    }
    return false;
}
