// A cursor over untrusted bytes. A read past the end gives zero and sets `overrun`, so that a
// parser can read a whole header and check once.
#pragma once

#include "base/error.h"

#include <stdint.h>
#include <string.h>

typedef struct Reader {
    const uint8_t *bytes;
    size_t size, at;
    bool big_endian, overrun;
} Reader;

static inline size_t reader_left(const Reader *reader) {
    return reader->size - reader->at;
}

// The next `count` bytes, or NULL.
static inline const uint8_t *read_bytes(Reader *reader, uint64_t count) {
    if (reader->overrun || count > reader_left(reader)) {
        reader->overrun = true;
        return NULL;
    }
    reader->at += count;
    return reader->bytes + reader->at - count;
}

// Copies the next bytes into a struct that has the file's layout.
static inline bool read_into(Reader *reader, void *out, size_t size) {
    const uint8_t *bytes = read_bytes(reader, size);
    return bytes && memcpy(out, bytes, size);
}

static inline void reader_seek(Reader *reader, uint64_t offset) {
    reader->at = 0;
    read_bytes(reader, offset);
}

// A reader of its own over the next `count` bytes.
static inline Reader read_section(Reader *reader, uint64_t count) {
    const uint8_t *bytes = read_bytes(reader, count);
    return (Reader){bytes, bytes ? count : 0, .big_endian = reader->big_endian, .overrun = !bytes};
}

// The same, from anywhere in the file.
static inline Reader section_at(Reader file, uint64_t offset, uint64_t size) {
    reader_seek(&file, offset);
    return read_section(&file, size);
}

// An unsigned number of 1 to 8 bytes.
static inline uint64_t read_number(Reader *reader, size_t count) {
    const uint8_t *bytes = read_bytes(reader, count);
    uint64_t value = 0;
    for (size_t i = 0; bytes && i < count; i++) {
        value = value << 8 | bytes[reader->big_endian ? i : count - 1 - i];
    }
    return value;
}

static inline uint32_t read_u8(Reader *reader) {
    return (uint32_t)read_number(reader, 1);
}

static inline uint32_t read_u16(Reader *reader) {
    return (uint32_t)read_number(reader, 2);
}

static inline uint32_t read_u32(Reader *reader) {
    return (uint32_t)read_number(reader, 4);
}

// Four characters as a little-endian number.
#define FOURCC(a, b, c, d) ((uint32_t)(a) | (b) << 8 | (c) << 16 | (uint32_t)(d) << 24)

// The two ways in which a file is broken. Both are false, like FAIL.
#define CUT_OFF(error) FAIL(error, "the file is cut off; copy or export it again")
#define DAMAGED(error, ...) (error_set(error, __VA_ARGS__), FAIL_IN(error, "the file is damaged"))
