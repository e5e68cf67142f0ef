#include "gpu/shader_log.h"

// No specification says what a log looks like. These all mean line 14:
//     0:14(3): error: `x' undeclared                        Mesa
//     0(14) : error C1503: undefined variable "x"           NVIDIA
//     ERROR: 0:14: error(#143) Undeclared identifier: x     AMD, after a heading
//     ERROR: 0:14: 'x' : undeclared identifier              Intel
static const char *const PLACED[] = {
    "^\\d+:(\\d+)\\(\\d+\\): (?:preprocessor )?error: +(.*\\S)",
    "^\\d*\\((\\d+)\\) : (?:fatal )?error (.*\\S)",
    "^ERROR: \\d+:(\\d+): +(.*\\S)",
};

// Bytes, since a log may quote text of any encoding.
static GMatchInfo *find(const char *pattern, GRegexCompileFlags flags, const char *log) {
    g_autoptr(GRegex) regex =
        g_regex_new(pattern, flags | G_REGEX_MULTILINE | G_REGEX_RAW, G_REGEX_MATCH_DEFAULT, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, log, G_REGEX_MATCH_DEFAULT, &match) ? g_steal_pointer(&match)
                                                                    : NULL;
}

char *shader_log_explain(const char *log, const ShaderText *shader, const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(PLACED); i++) {
        g_autoptr(GMatchInfo) match = find(PLACED[i], G_REGEX_DEFAULT, log);
        if (!match) {
            continue;
        }
        g_autofree char *number = g_match_info_fetch(match, 1);
        g_autofree char *words = g_match_info_fetch(match, 2);
        const uint64_t line = g_ascii_strtoull(number, NULL, 10);
        if (line == 0) {
            return g_strdup_printf("%s: %s", name, words);
        }
        // A missing brace is found past the end.
        const ShaderLine place =
            g_array_index(shader->lines, ShaderLine, MIN(line, shader->lines->len) - 1);
        return g_strdup_printf("%s:%u: %s", place.file, place.number, words);
    }
    // A line that ends in a colon is only a heading.
    g_autoptr(GMatchInfo) match = find("^.*error.*[^:\\s](?=\\s*$)", G_REGEX_CASELESS, log);
    match = match ? match : find("\\S(.*\\S)?", G_REGEX_DEFAULT, log);
    g_autofree char *words = match ? g_match_info_fetch(match, 0) : g_strdup("no reason given");
    return g_strdup_printf("%s: %s", name, words);
}
