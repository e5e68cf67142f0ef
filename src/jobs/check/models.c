#include "jobs/check/models.h"

#include "base/text.h"
#include "check/project/density.h"
#include "check/project/uses.h"
#include "check/rules/cube_seam.h"
#include "jobs/check/images.h"
#include "os/file.h"
#include "os/parallel.h"
#include "os/path.h"
#include "os/queue.h"
#include "prepare/prepare.h"
#include "scene/load.h"

typedef struct ModelReading {
    RosterEntry *entry;
    GArray *uses;       // of ImageUse
    GHashTable *images; // the scene's model_images
} ModelReading;

// What is wrong with a face's file is told of that file.
static void check_six_faces(const Scene *scene, RosterEntry *entry) {
    Recipe recipe = recipe_for_pixels(NULL);
    memcpy(recipe.paths, scene->environment, sizeof recipe.paths);
    Prepared prepared;
    Error unused;
    Finding finding = {.rule = RULE_CUBE_SEAM};
    if (recipe_prepare(&recipe, NULL, NULL, &prepared, &unused)) {
        if (cube_has_seam(&prepared.image, 0, &finding)) {
            entry_add_finding(entry, &finding);
        }
        image_clear(&prepared.image);
    }
}

static GArray *uses_of(const Scene *scene, const RosterEntry *entry) {
    return scene_image_uses(scene, entry->kind == ENTRY_MODEL ? SOURCE_MODEL : SOURCE_SCENE);
}

static void read_model(void *listener, void *item) {
    ModelReading *reading = item;
    RosterEntry *entry = reading->entry;
    Error error;
    g_autoptr(Scene) scene = scene_load(entry->dossier.path, listener, &error);
    if (!scene) {
        entry->failure = g_strdup(error.text);
        return;
    }
    const bool is_model = entry->kind == ENTRY_MODEL;
    reading->uses = uses_of(scene, entry);
    reading->images = g_hash_table_ref(scene->model_images);
    entry->density_bins = is_model ? density_bins_of(scene) : NULL;
    if (scene->environment_count == CUBE_FACES) {
        check_six_faces(scene, entry);
    }
    job_release();
}

static void report_missing(RosterEntry *entry, const ImageUse *use) {
    g_autofree char *image = path_absolute(use->image);
    g_autofree char *folder = g_path_get_dirname(entry->whole);
    g_autofree char *name = path_relative(folder, image);
    Finding finding = {.rule = RULE_MISSING_TEXTURE, .subject = text_intern(name)};
    finding_say(&finding, "%s is missing: %s", use->image, use->user);
    entry_add_finding(entry, &finding);
}

static void add_purpose(Dossier *dossier, const Purpose *purpose) {
    dossier->uses = dossier->uses ? dossier->uses : g_array_new(FALSE, FALSE, sizeof(Purpose));
    for (uint32_t i = 0; i < dossier->uses->len; i++) {
        if (purposes_equal(&g_array_index(dossier->uses, Purpose, i), purpose)) {
            return;
        }
    }
    g_array_append_vals(dossier->uses, purpose, 1);
}

// An embedded image's name is its model's, a # and a number.
static const char *holder_of(const char *image) {
    g_autofree char *holder = g_strndup(image, (size_t)(strrchr(image, '#') - image));
    return text_intern(holder);
}

static void take_uses(Roster *roster, const ModelReading *reading, GPtrArray *embedded) {
    g_autoptr(GHashTable) passed_over = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < reading->uses->len; i++) {
        const ImageUse *use = &g_array_index(reading->uses, ImageUse, i);
        const bool is_held = model_images_embedded(reading->images, use->image) != NULL;
        if (g_hash_table_contains(passed_over, use->image)) {
            continue;
        }
        const bool is_missing = !is_held && !file_exists(use->image);
        if (is_missing) {
            report_missing(reading->entry, use);
        }
        if (is_missing || roster_excludes(roster, use->image)) {
            g_hash_table_add(passed_over, (char *)use->image);
            continue;
        }
        const char *holder = is_held ? holder_of(use->image) : NULL;
        RosterEntry *image = roster_add(roster, use->image, holder, ENTRY_IMAGE);
        if (is_held && !image->dossier.uses) {
            image->dossier.embedded = reading->images;
            g_ptr_array_add(embedded, image);
        }
        add_purpose(&image->dossier, &use->purpose);
    }
}

void roster_add_uses(Roster *roster, RosterEntry *entry, const Scene *scene) {
    g_autoptr(GArray) uses = uses_of(scene, entry);
    g_autoptr(GPtrArray) embedded = g_ptr_array_new();
    take_uses(roster, &(ModelReading){entry, uses, scene->model_images}, embedded);
}

static void read_batch(Roster *roster, RosterEntry *const *entries, size_t count,
                       const Listener *listener) {
    g_autofree ModelReading *readings = g_new0(ModelReading, count);
    g_autoptr(JobGroup) jobs = job_group_create(PRIORITY_NORMAL, (Listener *)listener);
    for (size_t i = 0; i < count; i++) {
        readings[i].entry = entries[i];
        job_group_add(jobs, read_model, &readings[i]);
    }
    job_group_finish(jobs, NULL, NULL);
    g_autoptr(GPtrArray) embedded = g_ptr_array_new();
    for (size_t i = 0; i < count; i++) {
        if (readings[i].uses) {
            take_uses(roster, &readings[i], embedded);
        }
    }
    images_check(embedded, listener, NULL);
    for (uint32_t i = 0; i < embedded->len; i++) {
        ((RosterEntry *)embedded->pdata[i])->dossier.embedded = NULL;
    }
    for (size_t i = 0; i < count; i++) {
        g_clear_pointer(&readings[i].uses, g_array_unref);
        g_clear_pointer(&readings[i].images, g_hash_table_unref);
    }
}

void models_read(Roster *roster, const Listener *listener) {
    g_autoptr(GPtrArray) models = g_ptr_array_new();
    for (uint32_t i = 0; i < roster->entries->len; i++) {
        if (roster_at(roster, i)->kind != ENTRY_IMAGE) {
            g_ptr_array_add(models, roster_at(roster, i));
        }
    }
    const size_t batch = parallel_thread_count();
    for (size_t first = 0; first < models->len; first += batch) {
        listener_progress(listener, "reading models", (double)first / models->len);
        read_batch(roster, (RosterEntry *const *)models->pdata + first,
                   MIN(batch, models->len - first), listener);
    }
    listener_progress(listener, "reading models", 1);
}
