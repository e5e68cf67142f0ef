#include "viewer/inspect/marks.h"

#include "mip/cube.h"
#include "ui/theme.h"

// The least sides of a texel, in the overlay's units.
#define FOR_GRID 10.0
#define FOR_ONE_NUMBER 30.0
#define FOR_NUMBERS 60.0
#define NUMBER_LINE 13.0F

const Color CHANNEL_INKS[4] = {
    {255, 132, 126, 255}, {126, 222, 140, 255}, {136, 176, 255, 255}, {222, 226, 234, 255}};

// One surface, as far as it is in sight.
typedef struct Marking {
    Overlay *overlay;
    const Plate *plate;
    ImagePart surface;
    Channel channel;
    double corner[2], texel[2]; // in the overlay's units
    int32_t first[2], end[2];   // texels
    Box clip;
} Marking;

static float edge(const Marking *marking, size_t axis, int32_t texel) {
    return (float)(marking->corner[axis] + texel * marking->texel[axis]);
}

static void add_grid(const Marking *marking, float hairline) {
    const Color ink = {128, 128, 128, (uint8_t)fmin(4 * marking->texel[0], 110)};
    const Box clip = marking->clip;
    const float left = fmaxf(edge(marking, 0, marking->first[0]), clip.x),
                top = fmaxf(edge(marking, 1, marking->first[1]), clip.y);
    const float right = fminf(edge(marking, 0, marking->end[0]), clip.x + clip.width);
    const float bottom = fminf(edge(marking, 1, marking->end[1]), clip.y + clip.height);
    for (int32_t x = marking->first[0] + 1; x < marking->end[0]; x++) {
        overlay_box(marking->overlay, (Box){edge(marking, 0, x), top, hairline, bottom - top}, 0,
                    ink);
    }
    for (int32_t y = marking->first[1] + 1; y < marking->end[1]; y++) {
        overlay_box(marking->overlay, (Box){left, edge(marking, 1, y), right - left, hairline}, 0,
                    ink);
    }
}

// They stand on a dark ground, since a texel may have any colour.
static void add_numbers(const Marking *marking, int32_t x, int32_t y) {
    const StoredImage *stored = &marking->plate->stored;
    const TexelValue value =
        spot_value(stored, &(TexelSpot){.surface = marking->surface, .texel = {x, y}});
    const bool is_single = marking->channel >= CHANNEL_R;
    const uint32_t first = is_single ? marking->channel - CHANNEL_R : 0,
                   count = is_single ? 1 : 3U + plate_has_alpha(marking->plate);
    ValueText texts[4];
    float width = 0;
    for (uint32_t i = 0; i < count; i++) {
        texts[i] = value_text(value.channels[first + i], value.is_integer);
        width = fmaxf(width, overlay_text_width(marking->overlay, THEME_SMALL_FONT, texts[i].text));
    }
    const float middle = edge(marking, 0, x) + (float)marking->texel[0] / 2,
                height = (float)count * NUMBER_LINE;
    const float top = edge(marking, 1, y) + ((float)marking->texel[1] - height) / 2;
    // Across a wipe they would be taken for the other side's.
    const bool is_inside =
        middle >= marking->clip.x && middle < marking->clip.x + marking->clip.width;
    if (width + 6 > marking->texel[0] || !is_inside) {
        return;
    }
    overlay_box(marking->overlay, (Box){middle - width / 2 - 3, top - 1, width + 6, height + 2}, 3,
                THEME_BAR);
    for (uint32_t i = 0; i < count; i++) {
        overlay_text(marking->overlay, middle, top + ((float)i + 0.5F) * NUMBER_LINE,
                     (TextStyle){THEME_SMALL_FONT, CHANNEL_INKS[first + i], ALIGN_CENTER, 0},
                     texts[i].text);
    }
}

static void mark_texels(Marking *marking, FlatPlace place, float scale) {
    const Image *image = &marking->plate->stored.numbers;
    const double extents[] = {level_extent(image->width, marking->surface.level),
                              level_extent(image->height, marking->surface.level)};
    const double corners[] = {place.x, place.y}, sizes[] = {place.width, place.height};
    const Box clip = marking->clip;
    const double starts[] = {clip.x, clip.y}, ends[] = {clip.x + clip.width, clip.y + clip.height};
    for (size_t axis = 0; axis < 2; axis++) {
        marking->corner[axis] = corners[axis] / scale;
        marking->texel[axis] = sizes[axis] / extents[axis] / scale;
        marking->first[axis] = (int32_t)CLAMP(
            floor((starts[axis] - marking->corner[axis]) / marking->texel[axis]), 0, extents[axis]);
        marking->end[axis] = (int32_t)CLAMP(
            ceil((ends[axis] - marking->corner[axis]) / marking->texel[axis]), 0, extents[axis]);
    }
    if (marking->texel[0] >= FOR_GRID) {
        add_grid(marking, 1 / scale);
    }
    if (marking->texel[0] >= (marking->channel >= CHANNEL_R ? FOR_ONE_NUMBER : FOR_NUMBERS)) {
        for (int32_t y = marking->first[1]; y < marking->end[1]; y++) {
            for (int32_t x = marking->first[0]; x < marking->end[0]; x++) {
                add_numbers(marking, x, y);
            }
        }
    }
}

static void name_surface(Overlay *overlay, const Arrangement *arrangement, uint32_t index,
                         float scale) {
    const FlatPlace place = arrangement_place(arrangement, index);
    char name[16];
    if (arrangement->unfold == UNFOLD_FACES) {
        g_strlcpy(name, CUBE_FACE_NAMES[index], sizeof name);
    } else {
        g_snprintf(name, sizeof name, "%u", index);
    }
    const Box pill = {(float)place.x / scale + 3, (float)place.y / scale + 3,
                      overlay_text_width(overlay, THEME_SMALL_FONT, name) + 10, 16};
    if (fmin(place.width, place.height) / scale >= 2 * pill.height) {
        overlay_box(overlay, pill, 3, THEME_CARD);
        overlay_text(overlay, pill.x + pill.width / 2, pill.y + pill.height / 2,
                     (TextStyle){THEME_SMALL_FONT, THEME_TEXT, ALIGN_CENTER, 0}, name);
    }
}

void inspector_draw_marks(const void *self, Overlay *overlay, Box frame) {
    const Inspector *inspector = self;
    const ToolHost *host = inspector->host;
    const float scale = host->size->scale;
    const uint32_t count = host->shot->stand_in ? 1 : host->stage->request.variant_count;
    for (uint32_t variant = 0; inspector_is_on(inspector) && variant < count; variant++) {
        const Arrangement arrangement = inspector_arrangement(inspector, variant);
        const Rect strip = canvas_region(host->canvas, host->stage, host->shot, variant);
        Marking marking = {.overlay = overlay,
                           .plate = shot_plate(host->shot, host->stage, variant),
                           .channel = host->shot->inspection.channel,
                           .clip = count > 1 ? (Box){(float)strip.x / scale, 0,
                                                     (float)strip.width / scale, frame.height}
                                             : frame};
        for (uint32_t i = 0; i < arrangement.count; i++) {
            marking.surface = arrangement_surface(&arrangement, i);
            if (!inspector->hides_grid) {
                mark_texels(&marking, arrangement_place(&arrangement, i), scale);
            }
            if (arrangement.count > 1 && variant == 0) {
                name_surface(overlay, &arrangement, i, scale);
            }
        }
    }
}
