#include "check/rules/cube_seam.h"

#include "mip/cube.h"

enum { SIDES = 4, RUNS = 16, RING = SIDES * RUNS, MOST_MOVES = 4 };

// A move must leave no more than this share of the step along the edges that it touches.
static const double LEFT_BY_A_MOVE = 0.45;
static const double VISIBLE_STEP = 2; // of 255

// The border of each face, clockwise from its top left corner.
typedef struct Borders {
    Texel rings[CUBE_FACES][RING];
} Borders;

// Two faces change places; or, if they are the same, it is mirrored left to right and then turned.
typedef struct FaceMove {
    uint32_t face, other, turns;
    bool mirrors;
    double before, after; // the mean step along its edges
} FaceMove;

static void read_borders(const Image *cube, uint32_t layer, Borders *borders) {
    const int32_t side = (int32_t)cube->width;
    for (uint32_t face = 0; face < CUBE_FACES; face++) {
        const Image view = image_surface_view(cube, layer, face);
        Texel *ring = borders->rings[face];
        for (int32_t i = 0; i < RUNS; i++) {
            const int32_t begin = i * side / RUNS, length = MAX(side / RUNS, 1);
            const int32_t from_end = side - begin - length;
            ring[i] = shown_mean(&view, (Rect){begin, 0, length, 1});
            ring[RUNS + i] = shown_mean(&view, (Rect){side - 1, begin, 1, length});
            ring[2 * RUNS + i] = shown_mean(&view, (Rect){from_end, side - 1, length, 1});
            ring[3 * RUNS + i] = shown_mean(&view, (Rect){0, from_end, 1, length});
        }
    }
}

// The face that lies beyond the top, right, bottom or left side.
static uint32_t face_beyond(uint32_t face, uint32_t side) {
    const float *axis = CUBE_FACE_AXES[face][side % 2 == 0];
    const uint32_t along = axis[0] != 0 ? 0 : axis[1] != 0 ? 1 : 2;
    const bool is_positive = (axis[along] > 0) == (side == 1 || side == 2);
    return 2 * along + !is_positive;
}

static double edge_step(const Borders *borders, uint32_t face, uint32_t side) {
    const uint32_t other = face_beyond(face, side);
    uint32_t facing = 0;
    while (face_beyond(other, facing) != face) {
        facing++;
    }
    // Two rings that both go clockwise pass each other in opposite directions.
    double sum = 0;
    for (uint32_t i = 0; i < RUNS; i++) {
        sum += texel_distance(borders->rings[face][side * RUNS + i],
                              borders->rings[other][facing * RUNS + RUNS - 1 - i]);
    }
    return sum / RUNS;
}

static double step_round(const Borders *borders, FaceMove move) {
    double sum = 0;
    for (uint32_t side = 0; side < SIDES; side++) {
        sum += edge_step(borders, move.face, side) + edge_step(borders, move.other, side);
    }
    return sum / (2 * SIDES);
}

static void apply_move(const Borders *from, FaceMove move, Borders *to) {
    *to = *from;
    for (uint32_t i = 0; i < RING; i++) {
        const uint32_t place = move.mirrors ? RING + RUNS - 1 - i : i;
        to->rings[move.other][(place + move.turns * RUNS) % RING] = from->rings[move.face][i];
        if (move.face != move.other) {
            to->rings[move.face][i] = from->rings[move.other][i];
        }
    }
}

static double gain_of(FaceMove move) {
    return (move.before - move.after) * (move.face == move.other ? 1 : 2);
}

static void try_move(const Borders *borders, FaceMove move, FaceMove *best) {
    Borders moved;
    apply_move(borders, move, &moved);
    move.before = step_round(borders, move);
    move.after = step_round(&moved, move);
    if (move.after <= LEFT_BY_A_MOVE * move.before && move.before - move.after >= VISIBLE_STEP &&
        gain_of(move) > gain_of(*best)) {
        *best = move;
    }
}

// Its gain is 0 if no move helps.
static FaceMove best_move(const Borders *borders) {
    FaceMove best = {0};
    for (uint32_t face = 0; face < CUBE_FACES; face++) {
        for (uint32_t form = 1; form < 2 * SIDES; form++) {
            const FaceMove turn = {
                .face = face, .other = face, .turns = form % SIDES, .mirrors = form >= SIDES};
            try_move(borders, turn, &best);
        }
        for (uint32_t other = face + 1; other < CUBE_FACES; other++) {
            try_move(borders, (FaceMove){.face = face, .other = other}, &best);
        }
    }
    return best;
}

static void describe_move(GString *text, FaceMove move) {
    // What was done to the face, which the move takes back.
    static const char *const FAULTS[2][SIDES] = {
        {NULL, "turned 90 degrees anticlockwise", "turned 180 degrees",
         "turned 90 degrees clockwise"},
        {"mirrored left to right", "mirrored along a diagonal", "mirrored top to bottom",
         "mirrored along a diagonal"}};
    g_string_append(text, text->len > 0 ? ", and " : "");
    if (move.face == move.other) {
        g_string_append_printf(text, "face %u (%s) is %s", move.face, CUBE_FACE_NAMES[move.face],
                               FAULTS[move.mirrors][move.turns]);
    } else {
        g_string_append_printf(text, "faces %u (%s) and %u (%s) are swapped", move.face,
                               CUBE_FACE_NAMES[move.face], move.other, CUBE_FACE_NAMES[move.other]);
    }
}

bool cube_has_seam(const Image *cube, uint32_t layer, Finding *finding) {
    Borders borders;
    read_borders(cube, layer, &borders);
    const FaceMove first = best_move(&borders);
    if (gain_of(first) == 0) {
        return false;
    }
    g_autoptr(GString) faults = g_string_new(NULL);
    FaceMove move = first;
    for (uint32_t i = 0; i < MOST_MOVES && gain_of(move) > 0; i++) {
        describe_move(faults, move);
        const Borders before = borders;
        apply_move(&before, move, &borders);
        move = best_move(&borders);
    }
    finding_say(finding, "%s: a step of %.1f of 255 along the edges, against %.1f once put right",
                faults->str, first.before, first.after);
    finding_set_level(finding, cube, 0);
    finding->region.part = (ImagePart){.layer = layer, .face = first.face};
    finding_add_figure(finding, "face", first.face);
    if (first.other != first.face) {
        finding_add_figure(finding, "other_face", first.other);
    }
    finding_add_figure(finding, "step", finding->extent = first.before);
    return true;
}

bool find_cube_seam(const Specimen *specimen, Finding *finding) {
    const Image *image = &specimen->image;
    for (uint32_t layer = 0; image->faces == CUBE_FACES && layer < image->layers; layer++) {
        if (cube_has_seam(image, layer, finding)) {
            return true;
        }
    }
    if (image->faces > 1 || specimen->purpose.role != TEXTURE_SKY ||
        !has_shape_of_six_faces(image)) {
        return false;
    }
    g_auto(Image) cube = {0};
    const Region whole = finding->region;
    const bool has_seam =
        cube_from_layout(image, &cube, specimen->failure) && cube_has_seam(&cube, 0, finding);
    finding->region = whole;
    return has_seam;
}
