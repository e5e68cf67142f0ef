#include "viewer/fix/fixer.h"

#include "base/text.h"
#include "viewer/fix/shown_recipe.h"

const GArray *fixer_findings(const Fixer *fixer) {
    return fixer_is_checked(fixer) ? fixer->examination.assessment.findings : NULL;
}

const Finding *fixer_chosen(const Fixer *fixer) {
    const GArray *findings = fixer_findings(fixer);
    return findings && fixer->chosen >= 0 ? finding_at(findings, (uint32_t)fixer->chosen) : NULL;
}

static void show_view(Fixer *fixer, View view) {
    if (fixer->host->plan->request.view != view) {
        fixer->host->plan->request.view = view;
        fixer->host->wish = WISH_RELOAD;
    }
}

void fixer_show_region(Fixer *fixer) {
    show_view(fixer, VIEW_IMAGE);
    fixer->frames_region = true;
}

void fixer_choose(Fixer *fixer, int32_t index) {
    ToolHost *host = fixer->host;
    fixer->chosen = index;
    fixer->choices = (Choices){0};
    fixer->is_behind = host->needs_frame = true;
    const Finding *finding = fixer_chosen(fixer);
    fixer->previews = finding && finding->cure;
    if (!finding) {
        return;
    }
    host->panel->open = true;
    host->panel->tab = TAB_FIX;
    if (!finding->cure) {
        fixer_show_region(fixer);
    } else if (view_is_flat(host->plan->request.view)) {
        show_view(fixer, VIEW_COLOR);
    }
}

void fixer_update_recipe(Fixer *fixer) {
    const ToolHost *host = fixer->host;
    if (!fixer->is_behind || !fixer->image || !fixer_is_checked(fixer)) {
        return;
    }
    fixer->is_behind = false;
    const Finding *finding = fixer_chosen(fixer);
    const Assessment *assessment = fixer_findings(fixer) ? &fixer->examination.assessment : NULL;
    Recipe recipe = finding && finding->cure
                        ? *finding->cure
                        : recipe_for_shown(host->stage, &host->plan->request, fixer->image,
                                           assessment, fixer->looks_green_down);
    recipe.paths[0] = fixer->image;
    recipe_place_output(&recipe);
    fixer->recipe = recipe = choices_apply(&fixer->choices, recipe);
    g_free(fixer->command);
    fixer->command = stage_embedded(host->stage, fixer->image) ? NULL : recipe_command(&recipe);
    g_autofree char *name = g_filename_display_basename(recipe.output);
    g_strlcpy(fixer->name, name, sizeof fixer->name);
    recipe.output = container_extension(recipe_container(&recipe));
    g_autofree char *key = recipe_key(&recipe);
    g_free(fixer->key);
    fixer->key = g_strdup_printf("%u %s", fixer->edition, key);
}

bool fixer_has_preview(const Fixer *fixer) {
    return !fixer->is_behind && !fixer->preview.errand.is_running &&
           g_strcmp0(fixer->key, fixer->preview_key) == 0;
}

static void set_trial(Fixer *fixer, GBytes *file) {
    ToolHost *host = fixer->host;
    if (file == host->trial.file) {
        return;
    }
    g_clear_pointer(&host->trial.file, g_bytes_unref);
    host->trial = (Trial){0};
    host->wish = host->wish ? host->wish : WISH_RELOAD;
    if (file) {
        const Finding *finding = fixer_chosen(fixer);
        g_autofree char *name = g_strconcat(fixer->name, " (not saved)", NULL);
        host->trial =
            (Trial){.image = fixer->image,
                    .name = text_intern(name),
                    .label = text_intern(finding && finding->cure ? "cured" : "exported"),
                    .file = g_bytes_ref(file),
                    .is_normal_map = fixer->examination.assessment.role == TEXTURE_NORMAL,
                    .turns_green_up = fixer->recipe.flip_green && !(finding && finding->cure)};
    }
}

// The last preview stays while the next is made.
void fixer_update_preview(Fixer *fixer) {
    errand_has_ended(&fixer->preview.errand);
    if (!fixer->previews || !fixer->image) {
        set_trial(fixer, NULL);
    } else if (fixer_has_preview(fixer)) {
        set_trial(fixer, fixer->preview.file);
    } else if (!fixer->is_behind && !fixer->preview.errand.is_running) {
        g_free(fixer->preview_key);
        fixer->preview_key = g_strdup(fixer->key);
        writing_start_in_memory(&fixer->preview, &fixer->recipe,
                                stage_embedded(fixer->host->stage, fixer->image));
    }
}
