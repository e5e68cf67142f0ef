#include "check/check.h"

#include "check/casting.h"
#include "check/rules/advice.h"
#include "check/rules/bleed.h"
#include "check/rules/budget.h"
#include "check/rules/cube_seam.h"
#include "check/rules/edges.h"
#include "check/rules/meaning.h"
#include "check/rules/mips.h"
#include "check/rules/normals.h"
#include "check/rules/seam.h"
#include "check/rules/storage.h"
#include "image/convert.h"
#include "model/model.h"
#include "os/file.h"
#include "prepare/prepare.h"

#include <libdeflate.h>

typedef enum Scope {
    SCOPE_FILE,
    SCOPE_FIRST_SURFACE, // since a glance at that one is all that the rule needs
    SCOPE_EACH_SURFACE,
} Scope;

// The rules with no row here compare files, or look at a model.
static const struct {
    RuleFunction *find;
    Scope scope;
} FINDERS[RULE_COUNT] = {
    [RULE_SEAM] = {find_seam, SCOPE_EACH_SURFACE},
    [RULE_ALPHA_FRINGE] = {find_alpha_fringe, SCOPE_EACH_SURFACE},
    [RULE_COVERAGE_LOSS] = {find_coverage_loss, SCOPE_EACH_SURFACE},
    [RULE_NORMAL_LENGTH] = {find_normal_length, SCOPE_EACH_SURFACE},
    [RULE_NORMAL_GREEN] = {find_normal_green, SCOPE_EACH_SURFACE},
    [RULE_UNUSED_ALPHA] = {find_unused_alpha, SCOPE_FILE},
    [RULE_MIP_MISMATCH] = {find_mip_mismatch, SCOPE_EACH_SURFACE},
    [RULE_BLOCK_SIZE] = {find_block_size, SCOPE_FILE},
    [RULE_COLOR_SPACE] = {find_color_space, SCOPE_FIRST_SURFACE},
    [RULE_ROLE_MISMATCH] = {find_role_mismatch, SCOPE_FIRST_SURFACE},
    [RULE_ALPHA_MATTE] = {find_alpha_matte, SCOPE_EACH_SURFACE},
    [RULE_BUDGET] = {find_budget, SCOPE_FILE},
    [RULE_NO_MIPS] = {find_no_mips, SCOPE_FIRST_SURFACE},
    [RULE_NOT_FINITE] = {find_not_finite, SCOPE_FILE},
    [RULE_CUBE_SEAM] = {find_cube_seam, SCOPE_FILE},
    [RULE_ATLAS_BLEED] = {find_atlas_bleed, SCOPE_EACH_SURFACE},
    [RULE_FLAT] = {find_flat, SCOPE_FILE},
    [RULE_GREY_AS_COLOR] = {find_grey_as_color, SCOPE_FILE},
    [RULE_NOT_POWER_OF_TWO] = {find_not_power_of_two, SCOPE_FILE},
    [RULE_ALBEDO_RANGE] = {find_albedo_range, SCOPE_FIRST_SURFACE},
};

// Runs the rules of one scope that have found nothing so far. `found` is indexed by rule.
static void run_rules(const Specimen *specimen, Scope scope, ImagePart part, Finding *found) {
    const Image *whole = &specimen->file->image;
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        if (!FINDERS[rule].find || FINDERS[rule].scope != scope || found[rule].message ||
            specimen->policy->levels[rule] == LEVEL_OFF) {
            continue;
        }
        Finding finding = {.rule = rule, .region.part = part};
        finding_set_level(&finding, whole, 0);
        if (!FINDERS[rule].find(specimen, &finding)) {
            continue;
        }
        if (scope == SCOPE_EACH_SURFACE) {
            finding_name_surface(&finding, whole);
        }
        found[rule] = finding;
    }
}

static void check_surface(Specimen specimen, ImagePart part, Finding *found) {
    const bool is_first = part.layer == 0 && part.face == 0;
    specimen.image = image_surface_view(&specimen.image, part.layer, part.face);
    Glance own;
    if (!is_first && specimen.purpose.role == TEXTURE_NORMAL) {
        glance_at(&specimen.image, &own);
        glance_unpack_normals(&specimen.image, specimen.file->format, &own);
        specimen.glance = &own;
    }
    if (specimen.file->is_translucent && purpose_may_have_opacity(&specimen.purpose) &&
        !alpha_plane_of(&specimen.image, 0, &specimen.opacity, specimen.failure)) {
        return;
    }
    if (is_first) {
        run_rules(&specimen, SCOPE_FIRST_SURFACE, part, found);
    }
    run_rules(&specimen, SCOPE_EACH_SURFACE, part, found);
    alpha_plane_clear(&specimen.opacity);
}

static Purpose check_use(const Exhibit *file, const Purpose *use, Glance glance, Finding *found,
                         Error *failure) {
    Specimen specimen = {
        .file = file,
        .policy = &file->dossier->policy,
        .purpose = casting_settle(file->dossier, use, &file->image, file->format, &glance),
        .image = file->image,
        .glance = &glance,
        .failure = failure};
    meaning_settle(&specimen.image, (Evidence){.stated_usage = (int32_t)casting_usage(
                                                   &specimen.purpose, &file->image, file->format)});
    run_rules(&specimen, SCOPE_FILE, (ImagePart){0}, found);
    for (uint32_t i = 0; i < file->image.layers * file->image.faces; i++) {
        check_surface(specimen,
                      (ImagePart){.layer = i / file->image.faces, .face = i % file->image.faces},
                      found);
    }
    return specimen.purpose;
}

// Vectors that are no normals have no length or handedness to speak of.
static void drop_what_follows_from_a_mismatch(Finding *found) {
    if (found[RULE_ROLE_MISMATCH].message) {
        finding_clear(&found[RULE_NORMAL_LENGTH]);
        finding_clear(&found[RULE_NORMAL_GREEN]);
    }
    // The cure for the label rebuilds the mips.
    if (found[RULE_COLOR_SPACE].cure && recipe_replaces_mips(found[RULE_COLOR_SPACE].cure)) {
        finding_clear(&found[RULE_MIP_MISMATCH]);
    }
}

// A checksum of 32 bits alone would match by chance among some ten thousand files.
static uint64_t digest_of(const Image *image, const Glance *glance) {
    const uint32_t shape[] = {image->width, image->height, image->faces, image->layers,
                              image->format};
    const uint32_t sample = libdeflate_crc32(libdeflate_crc32(0, shape, sizeof shape),
                                             glance->texels, sizeof glance->texels);
    return (uint64_t)sample << 32 | libdeflate_crc32(0, image->data[0], image_level_size(image, 0));
}

static bool read_exhibit(const Dossier *dossier, const Listener *listener, Exhibit *file,
                         Error *error) {
    GBytes *const embedded[CUBE_FACES] = {model_images_embedded(dossier->embedded, dossier->path)};
    Recipe recipe = recipe_for_pixels(dossier->path);
    recipe.profile = PROFILE_KEEP;
    recipe.surveys_floats = true;
    Prepared prepared;
    if (!recipe_prepare(&recipe, embedded, listener, &prepared, error)) {
        return false;
    }
    *file = (Exhibit){.dossier = dossier,
                      .image = prepared.image,
                      .format = prepared.stored_format,
                      .color_channels = prepared.color_channels,
                      .has_alpha = prepared.has_alpha,
                      .is_translucent = prepared.has_alpha && image_is_translucent(&prepared.image),
                      .file_bytes =
                          embedded[0] ? g_bytes_get_size(embedded[0]) : file_size(dossier->path),
                      .gpu_bytes = prepared.source_bytes,
                      .bad_floats = prepared.bad_floats};
    return true;
}

bool check_texture(const Dossier *dossier, const Listener *listener, Assessment *assessment,
                   Error *error) {
    Exhibit file;
    if (!read_exhibit(dossier, listener, &file, error)) {
        return false;
    }
    Glance glance;
    glance_at(&file.image, &glance);
    *assessment = (Assessment){.findings = findings_create(),
                               .size = {file.image.width, file.image.height},
                               .file_bytes = file.file_bytes,
                               .gpu_bytes = file.gpu_bytes,
                               .is_translucent = file.is_translucent,
                               .digest = digest_of(&file.image, &glance)};
    Finding found[RULE_COUNT] = {0};
    error->text[0] = '\0';
    for (uint32_t i = 0; i < (dossier->uses ? dossier->uses->len : 1); i++) {
        const Purpose *use = dossier->uses ? &g_array_index(dossier->uses, Purpose, i) : NULL;
        const Purpose purpose = check_use(&file, use, glance, found, error);
        assessment->role = i == 0 ? purpose.role : assessment->role;
        assessment->role_source = i == 0 ? purpose.source : assessment->role_source;
    }
    image_clear(&file.image);
    drop_what_follows_from_a_mismatch(found);
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        if (found[rule].message) {
            policy_file_finding(&dossier->policy, &found[rule], assessment->findings);
        }
    }
    if (error->text[0]) {
        g_clear_pointer(&assessment->findings, g_array_unref);
        return FAIL_IN(error, "%s", dossier->path);
    }
    return true;
}
