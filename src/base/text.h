// Users' text, in and out. The caller frees returned strings with g_free.
#pragma once

#include "base/error.h"

#include <stdint.h>

// Valid UTF-8 with control characters spelled out (\x1b), safe for a terminal or the overlay.
char *text_printable(const char *text);

// Valid UTF-8 with each accent joined to its letter, as macOS does not have it in names.
char *text_composed(const char *text);

// For searching: equal for texts that differ only in letter case, width or the coding of accents.
char *text_folded(const char *text);

// The one copy of `text`, which lasts as long as the process and is not to be freed: equal texts
// give equal pointers, on any thread. NULL gives NULL.
const char *text_intern(const char *text);

// "12 B", "1.5 KiB" or "21.3 MiB".
char *size_text(uint64_t bytes);

// The length of the UTF-8 byte order mark that `text` starts with, or 0.
size_t text_mark_size(const char *text);
// Whether it starts with the mark of UTF-16, which no reader takes.
bool text_is_utf16(const char *text);
#define NOT_UTF8 "the text is not UTF-8; save the file in that encoding"

// The parsers take the whole text or fail; the caller adds which option or key it was.
bool text_to_number(const char *text, double least, double most, double *value, Error *error);
bool text_to_count(const char *text, uint32_t least, uint32_t most, uint32_t *value, Error *error);
// The index of `text`, in any letter case, in the NULL-terminated `names`. The error lists them.
bool text_to_choice(const char *text, const char *const *names, int32_t *index, Error *error);
// on/off, or true/false.
bool text_to_switch(const char *text, bool *value, Error *error);

// Whether the first `length` bytes of `word` are, in any letter case, one of `words`, which has a
// space between each two.
bool text_is_among(const char *word, size_t length, const char *words);

// strcmp for sorting an array of texts, which hands over where each pointer lies.
int text_compare_at(const void *a, const void *b);
// The same, but with 2.png before 10.png.
int text_compare_numbered_at(const void *a, const void *b);

// The one of the NULL-terminated `names` that `text` may be a slip for; NULL if none is near.
const char *text_nearest(const char *text, const char *const *names);
// "did you mean NAME?", with the name between `before` and `after`, or else a list of the names.
char *text_suggest(const char *text, const char *const *names, const char *before,
                   const char *after);
