#include "check/project/glob.h"

#include "base/text.h"

#include <string.h>

// Returns what follows the token.
static const char *add_token(GString *expression, const char *at, uint32_t *open_braces) {
    const char *class_end = *at == '[' && at[1] ? strchr(at + 2, ']') : NULL;
    if (g_str_has_prefix(at, "**")) {
        g_string_append(expression, at[2] == '/' ? "(?:.*/)?" : ".*");
        return at + (at[2] == '/' ? 3 : 2);
    }
    if (class_end) {
        g_string_append(expression, at[1] == '!' ? "[^/" : "[");
        at += at[1] == '!' ? 2 : 1;
        g_string_append_len(expression, at, class_end + 1 - at);
        return class_end + 1;
    }
    const char *special = *at == '*'                   ? "[^/]*"
                          : *at == '?'                 ? "[^/]"
                          : *at == '{'                 ? "(?:"
                          : *at == ',' && *open_braces ? "|"
                          : *at == '}' && *open_braces ? ")"
                                                       : NULL;
    *open_braces += *at == '{';
    *open_braces -= *at == '}' && *open_braces;
    const char *next = g_utf8_next_char(at);
    g_autofree char *plain = special ? NULL : g_regex_escape_string(at, (gint)(next - at));
    g_string_append(expression, special ? special : plain);
    return next;
}

GPtrArray *globs_create(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
}

bool globs_add(GPtrArray *globs, const char *pattern, Anchoring anchoring, Error *error) {
    g_autofree char *text = g_strdelimit(text_composed(pattern), "\\", '/');
    while (g_str_has_suffix(text, "/")) {
        text[strlen(text) - 1] = '\0';
    }
    if (text[0] == '!') {
        return FAIL(error, "\"%s\": a pattern cannot be negated; name what it should match",
                    pattern);
    }
    const bool is_anchored = anchoring == ANCHOR_IF_SLASHED && strchr(text, '/');
    g_autoptr(GString) expression = g_string_new(is_anchored ? "^" : "(?:^|/)");
    const char *at = text + (g_str_has_prefix(text, "./") ? 2 : text[0] == '/');
    const bool is_empty = *at == '\0';
    for (uint32_t open_braces = 0; *at;) {
        at = add_token(expression, at, &open_braces);
    }
    g_string_append(expression, "(?:/|$)");
    GRegex *regex =
        is_empty ? NULL : g_regex_new(expression->str, G_REGEX_CASELESS | G_REGEX_DOTALL, 0, NULL);
    if (!regex) {
        return FAIL(error, "expected a pattern such as ui/** or *.{png,tga}, not \"%s\"", pattern);
    }
    g_ptr_array_add(globs, regex);
    return true;
}

bool globs_match(const GPtrArray *globs, const char *path) {
    g_autofree char *text = globs->len > 0 ? text_composed(path) : NULL;
    bool matches = false;
    for (uint32_t i = 0; i < globs->len && !matches; i++) {
        matches = g_regex_match(globs->pdata[i], text, 0, NULL);
    }
    return matches;
}
