// A run of an OBJ file's lines, turned into numbers with no knowledge of the lines before it. So
// all cores can parse at once.
#pragma once

#include "model/obj/words.h"

typedef enum ObjAttribute {
    OBJ_POSITION,
    OBJ_UV,
    OBJ_NORMAL,
    OBJ_INDEXED_COUNT,
    // Has the position's index. A block has it for all its positions or for none.
    OBJ_COLOR = OBJ_INDEXED_COUNT,
    OBJ_ATTRIBUTE_COUNT,
} ObjAttribute;

static inline size_t attribute_floats(ObjAttribute attribute) {
    return attribute == OBJ_UV ? 2 : 3;
}

// What stands for the colour of a position that has none.
#define NO_COLOR (-1.0F)

enum { BLOCK_INDEX_BIAS = 1 << 20 };

// Indices count from 1, and 0 is none. One that the file counts backwards is counted here from the
// block's start, less BLOCK_INDEX_BIAS, which leaves it negative.
typedef struct Corner {
    int32_t of[OBJ_INDEXED_COUNT];
} Corner;

typedef enum StatementKind {
    STATEMENT_FACE,
    STATEMENT_LINE,
    STATEMENT_POINTS,
    STATEMENT_OTHER, // left as text
} StatementKind;

typedef struct Statement {
    StatementKind kind;
    uint32_t line;         // from 0 in the block
    uint32_t corner_count; // which follow those of the statement before
    uint32_t offset;       // of STATEMENT_OTHER, in the text
} Statement;

typedef struct Block {
    char *text;
    size_t size;
    float *values[OBJ_ATTRIBUTE_COUNT];
    uint32_t counts[OBJ_ATTRIBUTE_COUNT];
    Corner *corners;
    Statement *statements;
    uint32_t corner_count, statement_count;
    uint32_t line_count; // after a failure, how many came before the bad one
} Block;

// With room for whatever that much text, at most LIMIT_OBJ_LINE, can hold.
bool block_create(size_t text_room, Block *block);
void block_clear(Block *block);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Block, block_clear)

// Takes `text` and `size`, which are whole lines, and sets the rest.
bool block_parse(Block *block, Error *error);
