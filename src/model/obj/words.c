#include "model/obj/words.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

enum { MOST_EXACT_POWER = 22, MOST_EXPONENT = 9999, MOST_QUOTED = 40 };

bool cursor_join_lines(Cursor *cursor) {
    Cursor next = {cursor->at + 1 + strspn(cursor->at + 1, " \t"), cursor->line};
    if (!is_line_end(*next.at)) {
        return false;
    }
    const char *line_end = next.at;
    cursor_next_line(&next);
    *cursor = *next.at ? next : (Cursor){line_end, cursor->line};
    return true;
}

Word cursor_word(Cursor *cursor) {
    const bool has_word = cursor_has_word(cursor);
    const char *start = cursor->at;
    while (has_word && !is_blank(*cursor->at)) {
        cursor->at++;
    }
    return (Word){start, (int)(cursor->at - start)};
}

Word cursor_rest(Cursor *cursor) {
    cursor_has_word(cursor);
    const char *start = cursor->at, *end = start;
    for (; !is_line_end(*cursor->at); cursor->at++) {
        end = is_blank(*cursor->at) ? end : cursor->at + 1;
    }
    return (Word){start, (int)(end - start)};
}

static double times_power_of_ten(double value, int32_t power) {
    static const double powers[] = {1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (power <= 0 && power >= -MOST_EXACT_POWER) {
        return value / powers[-power];
    }
    return value == 0 ? 0 : value * pow(10, power);
}

// "e5", "E-05", Fortran's "D+00", and "+e2" as it is sometimes mistyped.
static const char *read_exponent(const char *start, int32_t *power) {
    const char *at = start + (*start == '+' || *start == '-');
    if (g_ascii_tolower(*at) != 'e' && g_ascii_tolower(*at) != 'd') {
        return start;
    }
    const bool is_negative = *start == '-' || at[1] == '-';
    at += at[1] == '+' || at[1] == '-' ? 2 : 1;
    int32_t exponent = 0;
    const char *digits = at;
    for (; is_digit(*at); at++) {
        exponent = MIN(exponent * 10 + (*at - '0'), MOST_EXPONENT);
    }
    *power += is_negative ? -exponent : exponent;
    return at > digits ? at : start;
}

// C's "nan" and "inf", and Microsoft's "1.#QNAN" and "1.#IND".
static bool spells_no_value(const char *text) {
    return g_ascii_strncasecmp(text, "nan", 3) == 0 || g_ascii_strncasecmp(text, "inf", 3) == 0 ||
           strncmp(text, "1.#", 3) == 0;
}

// strtod takes neither a decimal comma nor the other spellings here.
bool cursor_number(Cursor *cursor, float *value) {
    if (!cursor_has_word(cursor)) {
        return false;
    }
    const bool is_negative = *cursor->at == '-';
    const char *start = cursor->at + (is_negative || *cursor->at == '+'), *at = start;
    const uint64_t full = 100000000000000000; // one more digit still fits in 63 bits
    uint64_t digits = 0;
    int32_t power = 0;
    for (; is_digit(*at); at++) {
        power += digits >= full;
        digits = digits < full ? digits * 10 + (uint64_t)(*at - '0') : digits;
    }
    bool has_digits = at > start;
    if (*at == '.' || (*at == ',' && is_digit(at[1]))) {
        has_digits |= is_digit(*++at);
        for (; is_digit(*at); at++) {
            power -= digits < full;
            digits = digits < full ? digits * 10 + (uint64_t)(*at - '0') : digits;
        }
    }
    if (!is_blank(*at) || !has_digits) {
        if (spells_no_value(start)) {
            cursor_word(cursor);
            *value = NAN;
            return true;
        }
        at = read_exponent(at, &power);
        at += *at == 'f' || *at == 'F';
        const bool is_listed =
            *at == ',' && (is_blank(at[1]) || memchr(start, '.', (size_t)(at - start)));
        if (!has_digits || !(is_listed || is_blank(*at) || *at == '#' || *at == '\\')) {
            return false;
        }
        at += is_listed;
    }
    const double size = times_power_of_ten((double)(int64_t)digits, power);
    *value = size > FLT_MAX ? NAN : (float)(is_negative ? -size : size);
    cursor->at = at;
    return true;
}

uint32_t cursor_numbers(Cursor *cursor, uint32_t most, float *values) {
    uint32_t count = 0;
    while (count < most && cursor_number(cursor, &values[count])) {
        count++;
    }
    return count;
}

bool cursor_refuse(Cursor *cursor, const char *expected, Error *error) {
    const Word word = cursor_word(cursor);
    return word.length == 0 ? FAIL(error, "it ends where %s should be", expected)
                            : FAIL(error, "\"%.*s\" is not %s", MIN(word.length, MOST_QUOTED),
                                   word.start, expected);
}

bool word_is(Word word, const char *text) {
    return strlen(text) == (size_t)word.length &&
           g_ascii_strncasecmp(word.start, text, (size_t)word.length) == 0;
}

bool word_is_among(Word word, const char *texts) {
    return text_is_among(word.start, (size_t)word.length, texts);
}

char *word_unquote(Word word) {
    const bool is_quoted = word.length >= 2 && (*word.start == '"' || *word.start == '\'') &&
                           word.start[word.length - 1] == *word.start;
    return g_strndup(word.start + is_quoted, (size_t)(word.length - 2 * is_quoted));
}
