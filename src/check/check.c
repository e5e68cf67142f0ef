#include "check/check.h"

#include "check/alpha.h"
#include "check/normals.h"
#include "check/seam.h"
#include "check/storage.h"
#include "image/convert.h"
#include "mip/chain.h"
#include "prepare/meaning.h"

typedef enum Scope { SCOPE_FILE, SCOPE_SURFACE } Scope;

static const struct {
    RuleFunction *find;
    Scope scope;
} RULES[RULE_COUNT] = {
    [RULE_SEAM] = {find_seam, SCOPE_SURFACE},
    [RULE_ALPHA_FRINGE] = {find_alpha_fringe, SCOPE_SURFACE},
    [RULE_COVERAGE_LOSS] = {find_coverage_loss, SCOPE_SURFACE},
    [RULE_NORMAL_LENGTH] = {find_normal_length, SCOPE_SURFACE},
    [RULE_NORMAL_GREEN] = {find_normal_green, SCOPE_SURFACE},
    [RULE_UNUSED_ALPHA] = {find_unused_alpha, SCOPE_FILE},
    [RULE_MIP_MISMATCH] = {find_mip_mismatch, SCOPE_SURFACE},
    [RULE_BLOCK_SIZE] = {find_block_size, SCOPE_FILE},
};

static void clear_finding(void *element) {
    Finding *finding = element;
    g_free(finding->message);
    g_free(finding->command);
}

static Image surface_view(const Image *image, uint32_t layer, uint32_t face) {
    Image view = *image;
    view.layers = view.faces = 1;
    // A volume's smaller levels mix slices, so they can't be judged from this one.
    view.levels = image->volume ? 1 : image->levels;
    view.volume = false;
    for (uint32_t level = 0; level < view.levels; level++) {
        view.data[level] = image_surface(image, level, layer, face);
    }
    return view;
}

static void settle_usage(Specimen *specimen) {
    const int32_t stated = specimen->options->usage;
    // A sky's face may be just as blue, and no cube map holds tangent-space normals.
    const bool may_be_normals = stated < 0 ? specimen->whole->faces == 1 : stated == USAGE_NORMAL;
    specimen->normals = may_be_normals ? survey_normals(&specimen->image) : (NormalSurvey){0};
    specimen->normals.is_normal_map |= stated == USAGE_NORMAL;
    meaning_settle(
        &specimen->image,
        (Evidence){.stated_usage = stated, .looks_like_normals = specimen->normals.is_normal_map});
}

static bool rebuild_mips(Specimen *specimen, Error *error) {
    const bool *ignored = specimen->options->ignored;
    const bool needed = specimen->image.levels > 1 ? !ignored[RULE_MIP_MISMATCH]
                                                   : !ignored[RULE_COVERAGE_LOSS] &&
                                                         image_is_translucent(&specimen->image);
    return !needed || (image_extract(&specimen->image, (ImagePart){0}, &specimen->rebuilt, error) &&
                       mip_build_chain(&specimen->rebuilt, &(MipOptions){0}, error));
}

static void name_place(Finding *finding, const char *kind, uint32_t index) {
    g_autofree char *message = finding->message;
    finding->message = g_strdup_printf("%s %u: %s", kind, index, message);
    finding_add_figure(finding, kind, index);
}

// Runs the rules of one scope that have found nothing so far. `found` is indexed by rule.
static void run_rules(const Specimen *specimen, Scope scope, ImagePart part, Finding *found) {
    const Image *whole = specimen->whole;
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        Finding *finding = &found[rule];
        if (RULES[rule].scope != scope || specimen->options->ignored[rule] || finding->message ||
            !RULES[rule].find(specimen, finding)) {
            continue;
        }
        finding->rule = rule;
        if (scope == SCOPE_SURFACE && whole->faces > 1) {
            name_place(finding, "face", part.face);
        }
        if (scope == SCOPE_SURFACE && whole->layers > 1) {
            name_place(finding, "layer", part.layer);
        }
    }
}

GArray *check_image(const Image *image, const CheckedFile *file, const CheckOptions *options,
                    Error *error) {
    CheckOptions applied = *options;
    applied.ignored[RULE_SEAM] |= !options->tiling || image->faces > 1;
    applied.ignored[RULE_COVERAGE_LOSS] |= image->volume;
    Finding found[RULE_COUNT] = {0};
    Specimen specimen = {.whole = image, .file = file, .options = &applied};
    bool ok = true;
    for (uint32_t i = 0; ok && i < image->layers * image->faces; i++) {
        const ImagePart part = {.layer = i / image->faces, .face = i % image->faces};
        specimen.image = surface_view(image, part.layer, part.face);
        settle_usage(&specimen);
        ok = rebuild_mips(&specimen, error);
        if (ok) {
            run_rules(&specimen, SCOPE_SURFACE, part, found);
        }
        image_clear(&specimen.rebuilt);
    }
    const Usage usage = specimen.image.usage;
    specimen.image = *image;
    specimen.image.usage = usage;
    run_rules(&specimen, SCOPE_FILE, (ImagePart){0}, found);

    g_autoptr(GArray) findings = g_array_new(false, false, sizeof(Finding));
    g_array_set_clear_func(findings, clear_finding);
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        if (found[rule].message) {
            g_array_append_val(findings, found[rule]);
        }
    }
    return ok ? g_steal_pointer(&findings) : NULL;
}
