#include "base/text.h"

#include <string.h>

char *text_printable(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *printable = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        if (g_unichar_iscntrl(character)) {
            g_string_append_printf(printable, "\\x%02x", character);
        } else {
            g_string_append_unichar(printable, character);
        }
    }
    return g_string_free(printable, FALSE);
}

// Not g_intern_string, which leaks its whole table each time that has grown by 2048 texts.
const char *text_intern(const char *text) {
    static GMutex lock;
    static GStringChunk *texts;
    if (!text) {
        return NULL;
    }
    g_mutex_lock(&lock);
    if (!texts) {
        texts = g_string_chunk_new(4096);
    }
    const char *interned = g_string_chunk_insert_const(texts, text);
    g_mutex_unlock(&lock);
    return interned;
}

bool text_to_number(const char *text, double least, double most, double *value, Error *error) {
    char *end = NULL;
    const double number = g_ascii_strtod(text, &end);
    if (end == text || *end || !(number >= least && number <= most)) {
        return FAIL(error, "expected a number from %.10g to %.10g, not \"%s\"", least, most, text);
    }
    *value = number;
    return true;
}

bool text_to_count(const char *text, uint32_t least, uint32_t most, uint32_t *value, Error *error) {
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(text, 10, least, most, &number, NULL)) {
        return FAIL(error, "expected a whole number from %u to %u, not \"%s\"", least, most, text);
    }
    *value = (uint32_t)number;
    return true;
}

bool text_to_choice(const char *text, const char *const *names, int32_t *index, Error *error) {
    for (int32_t i = 0; names[i]; i++) {
        if (g_ascii_strcasecmp(text, names[i]) == 0) {
            *index = i;
            return true;
        }
    }
    g_autofree char *list = g_strjoinv(", ", (char **)names);
    return FAIL(error, "expected one of %s, not \"%s\"", list, text);
}

bool text_to_switch(const char *text, bool *value, Error *error) {
    static const char *const names[] = {"off", "on", "false", "true", NULL};
    int32_t index = 0;
    if (!text_to_choice(text, names, &index, error)) {
        return FAIL(error, "expected on or off, not \"%s\"", text);
    }
    *value = index % 2 == 1;
    return true;
}

// Levenshtein distance over the first bytes of each, ignoring letter case.
static size_t edit_distance(const char *a, const char *b) {
    enum { LONGEST = 64 };
    const size_t a_length = MIN(strlen(a), (size_t)LONGEST);
    const size_t b_length = MIN(strlen(b), (size_t)LONGEST);
    size_t row[LONGEST + 1];
    for (size_t j = 0; j <= LONGEST; j++) {
        row[j] = j;
    }
    for (size_t i = 0; i < a_length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b_length; j++) {
            const size_t replaced = diagonal + (g_ascii_tolower(a[i]) != g_ascii_tolower(b[j]));
            const size_t skipped = MIN(row[j], row[j + 1]) + 1;
            diagonal = row[j + 1];
            row[j + 1] = MIN(replaced, skipped);
        }
    }
    return row[b_length];
}

const char *text_nearest(const char *text, const char *const *names) {
    const char *nearest = names[0];
    for (size_t i = 0; names[i]; i++) {
        if (edit_distance(text, names[i]) < edit_distance(text, nearest)) {
            nearest = names[i];
        }
    }
    return nearest;
}
