// The lines, words and numbers of OBJ and MTL text, as exporters and people spell them.
#pragma once

#include "base/error.h"

#include <stdint.h>

// The text ends with a line end, and a zero byte follows that.
typedef struct Cursor {
    const char *at;
    uint32_t line; // line ends passed
} Cursor;

typedef struct Word {
    const char *start;
    int length; // for "%.*s"
} Word;

static inline bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static inline bool is_digit(char c) {
    return (uint8_t)(c - '0') < 10;
}

// Spaces, line ends and the control characters that old programs pad a file with.
static inline bool is_blank(char c) {
    return (uint8_t)c <= ' ';
}

// Passes a backslash that joins two lines, if the cursor is at one.
bool cursor_join_lines(Cursor *cursor);

// Goes to the line's next word. False if there is only a comment, or nothing.
static inline bool cursor_has_word(Cursor *cursor) {
    do {
        while (is_blank(*cursor->at) && !is_line_end(*cursor->at)) {
            cursor->at++;
        }
    } while (*cursor->at == '\\' && cursor_join_lines(cursor));
    return !is_line_end(*cursor->at) && *cursor->at != '#';
}

// Goes to the start of the next line.
static inline void cursor_next_line(Cursor *cursor) {
    while (!is_line_end(*cursor->at)) {
        cursor->at++;
    }
    cursor->at += cursor->at[0] == '\r' && cursor->at[1] == '\n' ? 2 : 1;
    cursor->line++;
}

// Empty at the end of a line.
Word cursor_word(Cursor *cursor);
// The rest of the line without outer blanks. It keeps a `#`, as in "Material #25".
Word cursor_rest(Cursor *cursor);
// False, with the cursor at the word, if that is no number. NaN and infinity both give NaN.
bool cursor_number(Cursor *cursor, float *value);
// Reads the line's next numbers, and returns how many there were.
uint32_t cursor_numbers(Cursor *cursor, uint32_t most, float *values);
// Fails, and quotes the word at the cursor: `"x" is not ` and then `expected`.
bool cursor_refuse(Cursor *cursor, const char *expected, Error *error);

// In any letter case.
bool word_is(Word word, const char *text);
// Whether it is one of `texts`, which has a space between each two.
bool word_is_among(Word word, const char *texts);
// Without the quotes that it may be in. The caller frees it.
char *word_unquote(Word word);
