// For PowerShell.
#include "os/shell.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

// A comma makes a list, and a dot or a colon parts a word that looks like -Option.
static bool is_plain(const char *word) {
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+-./:=_";
    const bool is_parted = *word == '-' && !g_ascii_isdigit(word[1]) && strpbrk(word, ".:");
    return *word && !word[strspn(word, plain)] && !is_parted;
}

// Typographic ones close a text too.
static bool is_quote(gunichar character) {
    return character == '\'' || (character >= 0x2018 && character <= 0x201B);
}

char *shell_word(const char *word) {
    if (is_plain(word)) {
        return g_strdup(word);
    }
    g_autofree char *valid = g_utf8_make_valid(word, -1);
    GString *quoted = g_string_new("'");
    bool is_sum = false;
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        if (g_unichar_iscntrl(character)) {
            g_string_append_printf(quoted, "'+[char]%u+'", character);
            is_sum = true;
            continue;
        }
        if (is_quote(character)) {
            g_string_append_unichar(quoted, character);
        }
        g_string_append_unichar(quoted, character);
    }
    g_string_append(quoted, is_sum ? "')" : "'");
    return g_string_free(g_string_prepend(quoted, is_sum ? "(" : ""), FALSE);
}

char *shell_path(const char *path) {
    g_autofree char *word = g_strconcat(*path == '-' ? "./" : "", path, NULL);
    return shell_word(word);
}

char *shell_printable_path(const char *path) {
    return shell_path(path);
}

const bool SHELL_EXPANDS_WILDCARDS = false;
