#include "os/system_fonts.h"

#include "base/text.h"
#include "os/windows/win32.h"

// Windows tells no file's name for a character, so these are its own fonts for each script: Segoe
// UI, then Chinese, Japanese and Korean, India's, Thai and Khmer, Africa's, symbols and the rest.
static const char *const FILES[] = {"segoeui.ttf", "msyh.ttc",    "msjh.ttc",     "YuGothR.ttc",
                                    "malgun.ttf",  "Nirmala.ttf", "Nirmala.ttc",  "LeelawUI.ttf",
                                    "ebrima.ttf",  "gadugi.ttf",  "seguisym.ttf", "seguiemj.ttf",
                                    "mmrtext.ttf", "simsunb.ttf", "seguihis.ttf"};

bool system_font_find(G_GNUC_UNUSED uint32_t character, uint32_t skipped, SystemFont *font) {
    wchar_t windows[MAX_PATH] = L"";
    if (skipped >= G_N_ELEMENTS(FILES) || !GetSystemWindowsDirectoryW(windows, MAX_PATH)) {
        return false;
    }
    g_autofree char *folder = win32_path_text(windows);
    g_autofree char *path = g_build_path("/", folder, "Fonts", FILES[skipped], NULL);
    *font = (SystemFont){.path = text_intern(path)};
    return true;
}
