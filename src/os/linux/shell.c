#include "os/shell.h"

#include "base/text.h"

#include <string.h>

char *shell_word(const char *word) {
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+,-./:=_";
    return *word && !word[strspn(word, plain)] ? g_strdup(word) : g_shell_quote(word);
}

char *shell_path(const char *path) {
    g_autofree char *word = g_strconcat(*path == '-' ? "./" : "", path, NULL);
    return shell_word(word);
}

// printf makes the bytes in any POSIX shell. It cannot give a final newline, since $( ) drops
// that; the newer $'...' can.
char *shell_printable_path(const char *path) {
    g_autofree char *printable = text_printable(path);
    if (strcmp(printable, path) == 0) {
        return shell_path(path);
    }
    const bool ends_in_newline = g_str_has_suffix(path, "\n");
    GString *word = g_string_new(ends_in_newline ? "$'" : "\"$(printf '");
    g_string_append(word, *path == '-' ? "./" : "");
    for (const char *at = path; *at; at++) {
        if (g_ascii_isprint(*at) && !strchr("'\\%!", *at)) {
            g_string_append_c(word, *at);
        } else {
            g_string_append_printf(word, "\\%03o", (uint8_t)*at);
        }
    }
    return g_string_free(g_string_append(word, ends_in_newline ? "'" : "')\""), FALSE);
}

const bool SHELL_EXPANDS_WILDCARDS = true;
