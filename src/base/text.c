#include "base/text.h"

#include <stdlib.h>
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

char *text_folded(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *folded = g_utf8_casefold(valid, -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_ALL_COMPOSE);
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

size_t text_mark_size(const char *text) {
    static const char mark[] = "\xef\xbb\xbf";
    return strncmp(text, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
}

bool text_is_utf16(const char *text) {
    return strncmp(text, "\xff\xfe", 2) == 0 || strncmp(text, "\xfe\xff", 2) == 0;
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

// How many letters must be added, dropped, replaced or swapped with a neighbour, whatever their
// case. Only the first bytes of each count.
static size_t edit_distance(const char *a, const char *b) {
    enum { LONGEST = 64 };
    const size_t a_length = MIN(strlen(a), (size_t)LONGEST);
    const size_t b_length = MIN(strlen(b), (size_t)LONGEST);
    uint8_t edits[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = (uint8_t)(i + j);
                continue;
            }
            const char last_a = g_ascii_tolower(a[i - 1]), last_b = g_ascii_tolower(b[j - 1]);
            const bool is_swap = i > 1 && j > 1 && last_a == g_ascii_tolower(b[j - 2]) &&
                                 last_b == g_ascii_tolower(a[i - 2]);
            const int32_t replaced = edits[i - 1][j - 1] + (last_a != last_b);
            const int32_t least = MIN(replaced, MIN(edits[i - 1][j], edits[i][j - 1]) + 1);
            edits[i][j] = (uint8_t)(is_swap ? MIN(least, edits[i - 2][j - 2] + 1) : least);
        }
    }
    return edits[a_length][b_length];
}

// A slip in a third of the letters, a name cut short or drawn out ("pos", "meshes"), or another
// ending ("rotate").
static bool is_near(const char *text, const char *name) {
    enum { SHORTEST_START = 3, SHORTEST_STEM = 5 };
    const size_t length = MIN(strlen(text), strlen(name));
    const size_t start = MIN(MAX(length, SHORTEST_START), SHORTEST_STEM);
    return 3 * edit_distance(text, name) <= MIN(length, 9U) ||
           g_ascii_strncasecmp(text, name, start) == 0;
}

const char *text_nearest(const char *text, const char *const *names) {
    const char *nearest = NULL;
    for (size_t i = 0; names[i]; i++) {
        if (is_near(text, names[i]) &&
            (!nearest || edit_distance(text, names[i]) < edit_distance(text, nearest))) {
            nearest = names[i];
        }
    }
    return nearest;
}

bool text_is_among(const char *word, size_t length, const char *words) {
    for (const char *at = words, *end = words; *end; at = end + 1) {
        for (end = at; *end && *end != ' ';) {
            end++;
        }
        if ((size_t)(end - at) == length && g_ascii_strncasecmp(at, word, length) == 0) {
            return true;
        }
    }
    return false;
}

int text_compare_at(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

int text_compare_numbered_at(const void *a, const void *b) {
    const char *first = *(const char *const *)a, *second = *(const char *const *)b;
    size_t same = 0, number = 0; // where they part, and where the digits before that start
    for (; first[same] && first[same] == second[same]; same++) {
        number = g_ascii_isdigit(first[same]) ? number : same + 1;
    }
    const size_t first_digits = strspn(first + number, G_CSET_DIGITS);
    const size_t second_digits = strspn(second + number, G_CSET_DIGITS);
    const bool are_whole =
        first_digits > 0 && second_digits > 0 && first[number] != '0' && second[number] != '0';
    if (are_whole && first_digits != second_digits) {
        return first_digits < second_digits ? -1 : 1;
    }
    // Leading zeros make a fraction, so 00 comes before 0.
    const bool after_zeros = same > number && strspn(first + number, "0") >= same - number;
    if (after_zeros && g_ascii_isdigit(first[same]) != g_ascii_isdigit(second[same])) {
        return g_ascii_isdigit(first[same]) ? -1 : 1;
    }
    return (uint8_t)first[same] - (uint8_t)second[same];
}

char *text_suggest(const char *text, const char *const *names, const char *before,
                   const char *after) {
    enum { LONGEST_LIST = 1400 }; // leaves an Error room for the place
    const char *nearest = text_nearest(text, names);
    if (nearest) {
        return g_strdup_printf("did you mean %s%s%s?", before, nearest, after);
    }
    const size_t count = g_strv_length((char **)names);
    g_autofree const char **sorted = g_memdup2(names, (count + 1) * sizeof *names);
    qsort(sorted, count, sizeof *sorted, text_compare_at);
    GString *list = g_string_new("expected one of");
    size_t listed = 0;
    for (; listed < count && list->len < LONGEST_LIST; listed++) {
        g_string_append_printf(list, "%s %s%s%s", listed ? "," : "", before, sorted[listed], after);
    }
    if (listed < count) {
        g_string_append_printf(list, " and %zu more", count - listed);
    }
    return g_string_free(list, FALSE);
}

char *text_composed(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_utf8_normalize(valid, -1, G_NORMALIZE_DEFAULT_COMPOSE);
}

char *size_text(uint64_t bytes) {
    enum { KIB = 1 << 10, MIB = 1 << 20 };
    return bytes < KIB              ? g_strdup_printf("%u B", (uint32_t)bytes)
           : bytes < MIB - KIB / 20 ? g_strdup_printf("%.1f KiB", (double)bytes / KIB)
                                    : g_strdup_printf("%.1f MiB", (double)bytes / MIB);
}
