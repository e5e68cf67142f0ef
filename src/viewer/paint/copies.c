#include "viewer/paint/copies.h"

#include "os/folder.h"
#include "os/links.h"
#include "os/path.h"

enum { MOST_PLACES = 3 };

typedef struct CopyPlace {
    const char *words;
    Terrain copies; // with the names that they would get there
} CopyPlace;

// Returns how many different folders can be written.
static uint32_t find_places(const Painter *painter, const Terrain *terrain,
                            CopyPlace places[MOST_PLACES]) {
    g_autofree char *working = path_absolute(".");
    g_autofree char *home = folder_of_user(FOLDER_HOME);
    const char *const folders[MOST_PLACES] = {NULL, working, home};
    static const char *const words[MOST_PLACES] = {"beside the map", "in the working folder",
                                                   "in my home folder"};
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    uint32_t count = 0;
    // An example's folder belongs to the program.
    for (size_t i = painter_is_on_example(painter) ? 1 : 0; i < MOST_PLACES; i++) {
        places[count] =
            (CopyPlace){.words = words[i], .copies = splats_name_copies(terrain, folders[i])};
        char *real = link_free_folder(places[count].copies.splats[0]);
        const bool is_new = real && g_hash_table_add(seen, real);
        count += is_new && splats_check_writable(&places[count].copies, &(Error){0});
    }
    return count;
}

static char *list_names(const Terrain *copies) {
    if (copies->splat_count == 1) {
        return g_strdup(copies->splats[0]);
    }
    g_autofree char *second = g_path_get_basename(copies->splats[1]);
    return g_strdup_printf("%s and %s", copies->splats[0], second);
}

void copies_offer(const Painter *painter, const Terrain *terrain, Action action, uint32_t most,
                  const char *words) {
    CopyPlace places[MOST_PLACES];
    const uint32_t count = find_places(painter, terrain, places);
    for (uint32_t i = 0; i < MIN(count, most); i++) {
        g_autofree char *name = g_path_get_basename(places[i].copies.splats[0]);
        question_offer(painter->host->question, action, "%s %s (%s)", words, places[i].words, name);
    }
}

bool copies_save(Painter *painter, const TerrainMaps *maps, uint32_t index) {
    Messages *messages = painter->host->messages;
    CopyPlace places[MOST_PLACES];
    Error error;
    const bool is_there = index < find_places(painter, &maps->terrain, places) ||
                          FAIL(&error, "that folder can no longer be written");
    if (!is_there || !splats_save_copies(maps, &places[index].copies, &error)) {
        error_prefix(&error, "the copy is not saved");
        messages_refuse(messages, &error);
        return false;
    }
    // As a warning, so that the terminal still says where they are once the window has closed.
    g_autofree char *names = list_names(&places[index].copies);
    messages_forget_complaints(messages);
    listener_warn(&messages->listener,
                  "your strokes are in %s; the scene uses a copy only if its \"splat\" names it",
                  names);
    return true;
}
