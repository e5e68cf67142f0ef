#include "model/obj/block.h"

#include "base/limits.h"

#include <string.h>

_Static_assert((int)LIMIT_OBJ_LINE <= (int)BLOCK_INDEX_BIAS, "no block has so many values");

// Memory that is never written costs nothing, and the parser then needs no checks for room.
bool block_create(size_t text_room, Block *block) {
    const size_t most_words = text_room / 2 + 2;
    *block = (Block){.text = g_try_malloc(text_room + 2),
                     .corners = g_try_new(Corner, most_words),
                     .statements = g_try_new(Statement, most_words)};
    bool has_all = block->text && block->corners && block->statements;
    for (ObjAttribute attribute = 0; attribute < OBJ_ATTRIBUTE_COUNT; attribute++) {
        block->values[attribute] = g_try_new(float, most_words);
        has_all &= block->values[attribute] != NULL;
    }
    return has_all;
}

void block_clear(Block *block) {
    for (ObjAttribute attribute = 0; attribute < OBJ_ATTRIBUTE_COUNT; attribute++) {
        g_free(block->values[attribute]);
    }
    g_free(block->text);
    g_free(block->corners);
    g_free(block->statements);
}

static void fill_colors(Block *block, uint32_t count) {
    for (size_t i = 3 * (size_t)block->counts[OBJ_COLOR]; i < 3 * (size_t)count; i++) {
        block->values[OBJ_COLOR][i] = NO_COLOR;
    }
    block->counts[OBJ_COLOR] = count;
}

// A fourth number is a weight for curves, and a UV's third is for solid textures.
static bool parse_values(Block *block, ObjAttribute attribute, Cursor *cursor, Error *error) {
    float numbers[8] = {0};
    const uint32_t count = cursor_numbers(cursor, G_N_ELEMENTS(numbers), numbers);
    const bool lacks_some = count < (attribute == OBJ_UV ? 1 : 3);
    if (lacks_some || (count < G_N_ELEMENTS(numbers) && cursor_has_word(cursor))) {
        return cursor_refuse(cursor, "a number", error);
    }
    const size_t index = block->counts[attribute]++;
    const size_t floats = attribute_floats(attribute);
    for (size_t i = 0; i < floats; i++) {
        block->values[attribute][index * floats + i] = numbers[i];
    }
    if (attribute == OBJ_POSITION && count >= 6) {
        fill_colors(block, (uint32_t)index + 1);
        memcpy(block->values[OBJ_COLOR] + 3 * index, numbers + 3, sizeof(float[3]));
    }
    return true;
}

// "1", "1/2", "1//3" or "1/2/3".
static bool parse_corner(const Block *block, Cursor *cursor, Corner *corner) {
    const char *at = cursor->at;
    *corner = (Corner){0};
    for (ObjAttribute attribute = 0; attribute < OBJ_INDEXED_COUNT; attribute++) {
        const bool counts_back = *at == '-';
        at += counts_back || *at == '+';
        int64_t index = 0;
        for (; is_digit(*at) && index <= LIMIT_MESH_SIZE; at++) {
            index = index * 10 + (*at - '0');
        }
        if (index > LIMIT_MESH_SIZE || (counts_back && index == 0)) {
            return false;
        }
        corner->of[attribute] =
            (int32_t)(counts_back ? block->counts[attribute] + 1 - index - BLOCK_INDEX_BIAS
                                  : index);
        if (*at != '/') {
            break;
        }
        at++;
    }
    if (corner->of[OBJ_POSITION] == 0 || !(is_blank(*at) || *at == '#' || *at == '\\')) {
        return false;
    }
    cursor->at = at;
    return true;
}

static bool parse_element(Block *block, StatementKind kind, Cursor *cursor, Error *error) {
    const uint32_t first = block->corner_count, line = cursor->line;
    uint32_t end = first;
    while (cursor_has_word(cursor)) {
        if (!parse_corner(block, cursor, &block->corners[end++])) {
            return cursor_refuse(cursor, "a vertex's index, which counts from 1", error);
        }
    }
    block->corner_count = end;
    block->statements[block->statement_count++] =
        (Statement){.kind = kind, .line = line, .corner_count = end - first};
    return true;
}

static bool parse_statement(Block *block, Cursor *cursor, Error *error) {
    const char *start = cursor->at;
    const int lower_case = 'a' - 'A';
    const int first = start[0] | lower_case, second = start[1] | lower_case;
    if (first == 'v' &&
        (is_blank(start[1]) || ((second == 't' || second == 'n') && is_blank(start[2])))) {
        cursor->at += is_blank(start[1]) ? 1 : 2;
        return parse_values(block,
                            is_blank(start[1]) ? OBJ_POSITION
                            : second == 't'    ? OBJ_UV
                                               : OBJ_NORMAL,
                            cursor, error);
    }
    if ((first == 'f' || first == 'l' || first == 'p') && is_blank(start[1])) {
        cursor->at++;
        return parse_element(block,
                             first == 'f'   ? STATEMENT_FACE
                             : first == 'l' ? STATEMENT_LINE
                                            : STATEMENT_POINTS,
                             cursor, error);
    }
    block->statements[block->statement_count++] = (Statement){
        .kind = STATEMENT_OTHER, .line = cursor->line, .offset = (uint32_t)(start - block->text)};
    return true;
}

bool block_parse(Block *block, Error *error) {
    memset(block->counts, 0, sizeof block->counts);
    block->corner_count = block->statement_count = 0;
    if (block->size == 0 || !is_line_end(block->text[block->size - 1])) {
        block->text[block->size++] = '\n';
    }
    block->text[block->size] = '\0';
    Cursor cursor = {block->text, 0};
    bool is_sound = true;
    while (is_sound && cursor.at < block->text + block->size) {
        is_sound = !cursor_has_word(&cursor) || parse_statement(block, &cursor, error);
        if (is_sound) {
            cursor_next_line(&cursor);
        }
    }
    block->line_count = cursor.line;
    if (block->counts[OBJ_COLOR] > 0) {
        fill_colors(block, block->counts[OBJ_POSITION]);
    }
    return is_sound;
}
