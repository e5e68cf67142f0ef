// Keeps the inspector and the stage in step, and takes its keys.
#include "viewer/inspect/inspect.h"

#include "viewer/inspect/marks.h"
#include "viewer/inspect/tab.h"

static void *create(ToolHost *host, G_GNUC_UNUSED const ViewPlan *plan,
                    G_GNUC_UNUSED Error *error) {
    Inspector *inspector = g_new0(Inspector, 1);
    inspector->host = host;
    return inspector;
}

static void destroy(void *self) {
    inspector_clear(self);
    g_free(self);
}

static void move_to(void *self, const Stage *next, G_GNUC_UNUSED bool files_changed) {
    Inspector *inspector = self;
    Plate *plate = next->variants[0].plate;
    inspector->host->shot->stand_in = NULL;
    if (!plate) {
        return;
    }
    if (inspector->latest && inspector->latest->name != plate->name) {
        // A difference is worth seeing again for the next file, and a flip is not.
        inspector->pairing =
            inspector->pairing == PAIRING_DIFFERENCE ? PAIRING_DIFFERENCE : PAIRING_USUAL;
        if (!inspector->keeps_previous || !inspector->previous) {
            g_clear_pointer(&inspector->previous, plate_unref);
            inspector->previous = g_steal_pointer(&inspector->latest);
        }
    }
    plate_ref(plate);
    g_clear_pointer(&inspector->latest, plate_unref);
    inspector->latest = plate;
}

static void update(void *self) {
    inspector_update(self);
}

static void step_level(Inspector *inspector, const Arrangement *arrangement, int32_t direction) {
    ImagePart surface = arrangement->surface;
    surface.level = (uint32_t)CLAMP((int32_t)surface.level + direction, 0,
                                    (int32_t)arrangement->image->levels - 1);
    Inspection *inspection = &inspector->host->shot->inspection;
    inspection->unfold = inspection->unfold == UNFOLD_LEVELS ? UNFOLD_NONE : inspection->unfold;
    inspector_show_surface(inspector, surface);
}

// Through the faces of each layer in turn, but for those that all show.
static void step_surface(Inspector *inspector, const Arrangement *arrangement, int32_t direction) {
    ImagePart surface = arrangement->surface;
    const uint32_t faces = arrangement->unfold == UNFOLD_FACES ? 1 : arrangement->image->faces;
    const uint32_t layers = arrangement->unfold == UNFOLD_LAYERS
                                ? 1
                                : image_layer_count(arrangement->image, surface.level);
    const uint32_t count = faces * layers;
    const uint32_t next =
        (surface.layer % layers * faces + surface.face % faces + (direction > 0 ? 1 : count - 1)) %
        count;
    surface.face = next % faces;
    surface.layer = next / faces;
    inspector_show_surface(inspector, surface);
}

// To the next that the file has several of.
static void step_unfold(Inspector *inspector, const Arrangement *arrangement) {
    const Image *image = arrangement->image;
    const uint32_t counts[] = {[UNFOLD_LEVELS] = image->levels,
                               [UNFOLD_FACES] = image->faces,
                               [UNFOLD_LAYERS] = image->layers};
    uint32_t next = arrangement->unfold + 1;
    while (next < G_N_ELEMENTS(counts) && counts[next] == 1) {
        next++;
    }
    inspector->host->shot->inspection.unfold =
        next < G_N_ELEMENTS(counts) ? (Unfold)next : UNFOLD_NONE;
    inspector->host->shot->flat = (FlatCamera){0};
}

static void flip(Inspector *inspector) {
    const bool has_wipe = inspector->host->stage->request.variant_count > 1;
    inspector_pair(inspector, inspector->pairing != PAIRING_OTHER ? PAIRING_OTHER
                              : has_wipe                          ? PAIRING_FIRST
                                                                  : PAIRING_USUAL);
}

static bool takes_key(void *self, const Event *event) {
    Inspector *inspector = self;
    const KeyPress press = keys_find(SCOPE_WINDOW, event);
    if (press.action < ACTION_ACTUAL_SIZE || press.action > ACTION_DIFFERENCE) {
        return false;
    }
    if (!inspector_is_on(inspector)) {
        messages_notice(inspector->host->messages, "That is for the image view, which %s opens",
                        keys_label(ACTION_INSPECT, 0).text);
        return true;
    }
    const Arrangement arrangement = inspector_arrangement(inspector, 0);
    const int32_t direction = press.index == 1 ? 1 : -1;
    const Channel channel = (Channel)(CHANNEL_RGB + press.index);
    Inspection *inspection = &inspector->host->shot->inspection;
    switch (press.action) {
    case ACTION_ACTUAL_SIZE: inspector_zoom_to(inspector, 1); break;
    case ACTION_STEP_LEVEL: step_level(inspector, &arrangement, direction); break;
    case ACTION_STEP_SURFACE: step_surface(inspector, &arrangement, direction); break;
    case ACTION_UNFOLD: step_unfold(inspector, &arrangement); break;
    case ACTION_CHANNEL:
        inspection->channel = inspection->channel == channel ? CHANNEL_RGBA : channel;
        break;
    case ACTION_FLIP: flip(inspector); break;
    default:
        inspector_pair(inspector, inspector->pairing == PAIRING_DIFFERENCE ? PAIRING_USUAL
                                                                           : PAIRING_DIFFERENCE);
    }
    return true;
}

const Tool INSPECT_TOOL = {.create = create,
                           .destroy = destroy,
                           .move_to = move_to,
                           .update = update,
                           .takes_key = takes_key,
                           .draw = inspector_draw_marks,
                           .lay_out = inspector_lay_out};
