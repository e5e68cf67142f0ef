#include "jobs/check/docket.h"

#include "jobs/check/models.h"
#include "model/file_kind.h"

Docket *docket_create(const GPtrArray *images, const Scene *scene, const char *scene_path) {
    Docket *docket = g_new0(Docket, 1);
    Roster *roster = &docket->roster;
    docket->no_globs = g_ptr_array_new();
    *roster = roster_start(NULL, &docket->no_options, docket->no_globs, &docket->error);
    if (scene) {
        const EntryKind kind = file_kind(scene_path) == FILE_KIND_MODEL ? ENTRY_MODEL : ENTRY_SCENE;
        docket->model_images = g_hash_table_ref(scene->model_images);
        roster_add_uses(roster, roster_add(roster, scene_path, NULL, kind), scene);
    }
    for (uint32_t i = 0; images && i < images->len; i++) {
        if (!roster_excludes(roster, images->pdata[i])) {
            roster_add(roster, images->pdata[i], NULL, ENTRY_IMAGE);
        }
    }
    roster_read_names(roster);
    return docket;
}

void docket_destroy(Docket *docket) {
    roster_clear(&docket->roster);
    g_ptr_array_unref(docket->no_globs);
    g_clear_pointer(&docket->model_images, g_hash_table_unref);
    g_free(docket);
}

const Dossier *docket_find(const Docket *docket, const char *image) {
    const RosterEntry *entry = roster_find(&docket->roster, image);
    return entry ? &entry->dossier : NULL;
}
