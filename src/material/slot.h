// The places where a material takes an image.
#pragma once

typedef enum SlotKind { SLOT_COLOR, SLOT_NORMALS, SLOT_HEIGHT, SLOT_LIGHT, SLOT_COUNT } SlotKind;

typedef struct Slot {
    const char *image; // interned and ready to open; NULL for none
} Slot;
