#include "check/rules/normals.h"

#include "check/cure.h"
#include "model/model.h"
#include "prepare/prepare.h"

// Once it is known for a normal map, less will do than to know it for one.
static const double TELLING_INTEGRABILITY = 0.1, TELLING_AGREEMENT = 0.2;

static const double FAR_FROM_UNIT = 0.18;

static bool might_be_normals(const Glance *glance) {
    return glance_allows_normals(glance) || glance->normals.faces_out ||
           (glance->holds_unit_vectors && glance->normals.integrability != 0);
}

bool find_normal_length(const Specimen *specimen, Finding *finding) {
    const NormalSurvey *normals = &specimen->glance->normals;
    const bool is_curved = normals->undoing != UNDO_NOTHING;
    if (specimen->purpose.role != TEXTURE_NORMAL) {
        return false;
    }
    // Shaders normalise, so only lengths that are far out tell of a map that was tampered with.
    // What looks nothing like normals is for role-mismatch, unless the user says that it is.
    const bool is_far_out = normals->off_unit > 2 * NORMALS_MOST_OFF_UNIT &&
                            fabs(normals->mean_length - 1) > FAR_FROM_UNIT;
    const bool is_wrong = might_be_normals(specimen->glance)
                              ? is_curved || is_far_out
                              : specimen->purpose.source >= SOURCE_CONFIG &&
                                    normals->off_unit > NORMALS_MOST_OFF_UNIT;
    if (!is_wrong) {
        return false;
    }
    finding_say(finding,
                "%.0f%% of the normals are more than %g from unit length (the mean is %.2f)%s",
                100 * normals->off_unit, NORMAL_LENGTH_TOLERANCE, normals->mean_length,
                is_curved ? ": the map went through a gamma curve" : "");
    finding->extent = normals->off_unit + is_curved;
    finding_add_figure(finding, "mean_length", normals->mean_length);
    finding_add_figure(finding, "share", normals->off_unit);
    return true;
}

// Leaves zeros where there is no guide to read. Its own check says what is wrong with it.
static void ask_guide(const Specimen *specimen, const NormalReading *reading, double agreement[2]) {
    const Guide *guide = &specimen->purpose.guide;
    GHashTable *held = specimen->file->dossier->embedded;
    GBytes *const embedded[CUBE_FACES] = {model_images_embedded(held, guide->path)};
    Recipe recipe = recipe_for_pixels(guide->path);
    Prepared prepared;
    Error unused;
    if (guide->path && recipe_prepare(&recipe, embedded, NULL, &prepared, &unused)) {
        const size_t channel = guide->channel == SLOT_RGBA ? 0 : guide->channel - SLOT_RED;
        slopes_against_heights(reading, &prepared.image, channel, agreement);
        image_clear(&prepared.image);
    }
}

// 1 for evidence that it is as it should be, -1 for the opposite, and 0 for none.
static int32_t verdict(double figure, double telling) {
    return (figure >= telling) - (figure <= -telling);
}

typedef enum Inversion { INVERTED_NOTHING, INVERTED_RED, INVERTED_GREEN } Inversion;

typedef struct Judgement {
    Inversion inversion;
    const char *ground;
    double integrability;
    double agreement[2]; // with the guide
} Judgement;

// `sign` is 1 where green should point up, and -1 where it should point down.
static Judgement judge(const Specimen *specimen, int32_t sign) {
    const Glance *glance = specimen->glance;
    const NormalReading reading =
        normal_reading(&specimen->image, glance->normal_layout, glance->normals.undoing);
    Judgement judged = {.integrability = glance->normals.integrability};
    if (fabs(judged.integrability) < 2 * TELLING_INTEGRABILITY) {
        const double thorough = slopes_thorough_integrability(&reading);
        judged.integrability =
            fabs(thorough) >= TELLING_INTEGRABILITY ? thorough : judged.integrability;
    }
    const int32_t slopes = sign * verdict(judged.integrability, TELLING_INTEGRABILITY);
    if (slopes > 0) {
        return judged;
    }
    ask_guide(specimen, &reading, judged.agreement);
    const int32_t red = verdict(judged.agreement[0], TELLING_AGREEMENT);
    const int32_t green = sign * verdict(judged.agreement[1], TELLING_AGREEMENT);
    const NormalGreen named = specimen->file->dossier->name.green;
    // If both oppose the guide, that is a depth map, which is light where the surface is low.
    if (red != green && (red < 0 || green < 0)) {
        judged.inversion = red < 0 ? INVERTED_RED : INVERTED_GREEN;
        judged.ground = "its height or occlusion map";
    } else if (slopes < 0 && (green == 0 || red == 0)) {
        judged.inversion = green > 0 ? INVERTED_RED : INVERTED_GREEN;
        judged.ground = "its slopes";
    } else if (green == 0 && named == (sign > 0 ? NORMAL_GREEN_DOWN : NORMAL_GREEN_UP)) {
        judged.inversion = INVERTED_GREEN;
        judged.ground = "its name";
    }
    return judged;
}

static void offer_inversion(const Specimen *specimen, Inversion inversion, Finding *finding) {
    const Dossier *dossier = specimen->file->dossier;
    const char channel = specimen->glance->normal_layout[inversion == INVERTED_GREEN];
    Recipe cure = cure_start(specimen);
    cure.flip_green = channel == 'g';
    if (!cure.flip_green) {
        g_strlcpy(cure.swizzle, channel == 'r' ? "Rgba" : "rgbA", sizeof cure.swizzle);
    }
    const bool name_will_lie =
        dossier->name.green != NORMAL_GREEN_AUTO && dossier->name.green != specimen->purpose.green;
    g_autofree char *name = g_path_get_basename(dossier->path);
    g_autofree char *other =
        name_will_lie ? name_with_other_green(name, dossier->name.green) : NULL;
    cure_offer_as(specimen, cure, other, finding);
}

bool find_normal_green(const Specimen *specimen, Finding *finding) {
    const NormalGreen wanted = specimen->purpose.green;
    if (specimen->purpose.role != TEXTURE_NORMAL || wanted == NORMAL_GREEN_AUTO ||
        !might_be_normals(specimen->glance)) {
        return false;
    }
    const Judgement judged = judge(specimen, wanted == NORMAL_GREEN_UP ? 1 : -1);
    if (judged.inversion == INVERTED_NOTHING) {
        return false;
    }
    const bool is_red = judged.inversion == INVERTED_RED;
    finding_say(finding, "%s, by %s",
                is_red                      ? "red is inverted"
                : wanted == NORMAL_GREEN_UP ? "green points down, as in DirectX"
                                            : "green points up, as in OpenGL",
                judged.ground);
    finding->extent = MAX(fabs(judged.integrability), fabs(judged.agreement[!is_red]));
    finding_add_figure(finding, "integrability", judged.integrability);
    finding_add_figure(finding, "channel", !is_red);
    if (specimen->purpose.guide.path) {
        finding_add_figure(finding, "red_agreement", judged.agreement[0]);
        finding_add_figure(finding, "green_agreement", judged.agreement[1]);
    }
    offer_inversion(specimen, judged.inversion, finding);
    return true;
}
