#include "terrain/recovery.h"

#include "os/file.h"
#include "os/folder.h"
#include "os/links.h"
#include "os/path.h"
#include "os/queue.h"
#include "os/stream.h"
#include "terrain/texels.h"

#include <string.h>

enum {
    PLACE_COUNT = 2,
    RETRY_MICROSECONDS = G_USEC_PER_SEC,
    // Once the later steps outgrow the first by this much, the file starts afresh.
    SPARE_BYTES = 16 << 20,
};

struct Recovery {
    const Listener *listener;
    char *prefixes[PLACE_COUNT];
    JobGroup *jobs;
    Rect changes[TERRAIN_MAX_SPLATS]; // since `splats` was brought up to date
    bool is_writing;

    // The job's, while it is writing. It has its own pixels, so that painting never waits for it.
    Image splats[TERRAIN_MAX_SPLATS];
    Rect unwritten[TERRAIN_MAX_SPLATS];
    Fingerprint base[TERRAIN_MAX_SPLATS];
    HeldFolder *folder;
    int64_t first_size, size; // of the file's first step, and of all; 0 if it must start afresh
    int64_t retry_at;         // after a failure; otherwise 0
};

// How the paths of a terrain's copies start: in the user's state folder, so that the project may be
// read-only, and failing that beside the first splat map.
static void find_prefixes(const Terrain *terrain, char *prefixes[PLACE_COUNT]) {
    g_autofree char *real = link_free_path(terrain->splats[0]);
    const char *path = real ? real : terrain->splats[0];
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, path, -1);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *state = folder_of_user(FOLDER_STATE);
    prefixes[0] = g_strdup_printf("%s/mipwalk/recovery/%.16s-", state, key);
    prefixes[1] = g_strdup_printf("%s/.mipwalk-recovery-%.16s-", folder, key);
}

static char *file_in(const HeldFolder *folder) {
    return path_in(held_folder_path(folder), "strokes");
}

Recovery *recovery_create(const TerrainMaps *maps, const Listener *listener, Error *error) {
    Recovery *recovery = g_new0(Recovery, 1);
    recovery->listener = listener;
    recovery->jobs = job_group_create(PRIORITY_HIGH, recovery);
    find_prefixes(&maps->terrain, recovery->prefixes);
    for (size_t i = 0; i < maps->terrain.splat_count; i++) {
        if (!image_extract(&maps->splats[i], (ImagePart){0}, &recovery->splats[i], error)) {
            recovery_destroy(recovery);
            return NULL;
        }
    }
    return recovery;
}

void recovery_destroy(Recovery *recovery) {
    if (!recovery) {
        return;
    }
    job_group_destroy(recovery->jobs);
    held_folder_release(recovery->folder);
    for (size_t i = 0; i < TERRAIN_MAX_SPLATS; i++) {
        image_clear(&recovery->splats[i]);
    }
    for (size_t i = 0; i < PLACE_COUNT; i++) {
        g_free(recovery->prefixes[i]);
    }
    g_free(recovery);
}

static bool hold_folder(Recovery *recovery, Error *error) {
    if (recovery->folder && !name_is_taken(held_folder_path(recovery->folder))) {
        g_clear_pointer(&recovery->folder, held_folder_release);
    }
    for (size_t i = 0; !recovery->folder && i < PLACE_COUNT; i++) {
        g_autofree char *prefix =
            g_strdup_printf("%s%" G_GINT64_FORMAT "-", recovery->prefixes[i], g_get_real_time());
        recovery->folder = held_folder_create(prefix, i == 0 ? error : &(Error){0});
    }
    return recovery->folder != NULL;
}

static bool write_afresh(Recovery *recovery, Error *error) {
    if (!hold_folder(recovery, error)) {
        return false;
    }
    g_autofree char *path = file_in(recovery->folder);
    Rect wholes[TERRAIN_MAX_SPLATS];
    for (size_t i = 0; i < TERRAIN_MAX_SPLATS; i++) {
        wholes[i] = rect_of_image(&recovery->splats[i]);
    }
    AtomicFile file;
    if (!atomic_file_open(&file, path, error)) {
        return false;
    }
    if (!recovery_file_write(file.stream, recovery->splats, wholes, recovery->base, error)) {
        atomic_file_discard(&file);
        return FAIL_IN(error, "%s", path);
    }
    recovery->first_size = recovery->size = stream_tell(file.stream);
    return atomic_file_commit(&file, error);
}

// What the system has taken survives the process, so there is no wait for the disk.
static bool append(Recovery *recovery) {
    g_autofree char *path = file_in(recovery->folder);
    FILE *stream = file_open_to_change(path);
    if (!stream) {
        return false;
    }
    const bool is_as_left =
        fseek(stream, 0, SEEK_END) == 0 && stream_tell(stream) == recovery->size;
    const bool written =
        is_as_left && recovery_file_write(stream, recovery->splats, recovery->unwritten,
                                          recovery->base, &(Error){0});
    recovery->size = stream_tell(stream);
    return fclose(stream) == 0 && written;
}

static void write_copy(void *context, G_GNUC_UNUSED void *item) {
    Recovery *recovery = context;
    const bool has_room =
        recovery->size > 0 && recovery->size < 2 * recovery->first_size + SPARE_BYTES;
    Error error;
    if ((has_room && append(recovery)) || write_afresh(recovery, &error)) {
        recovery->retry_at = 0;
        return;
    }
    if (!recovery->retry_at) {
        listener_warn(recovery->listener,
                      "unsaved strokes would not survive a crash, so save often: %s", error.text);
    }
    recovery->size = 0;
    recovery->retry_at = g_get_monotonic_time() + RETRY_MICROSECONDS;
}

void recovery_note(Recovery *recovery, uint32_t splat, Rect changed) {
    recovery->changes[splat] = rect_union(recovery->changes[splat], changed);
}

void recovery_update(Recovery *recovery, const TerrainMaps *maps, const Fingerprint *base) {
    if (recovery->is_writing && !job_group_take(recovery->jobs, 0)) {
        return;
    }
    recovery->is_writing = false;
    if (!base) {
        g_clear_pointer(&recovery->folder, held_folder_remove);
        recovery->size = 0;
        return;
    }
    bool is_behind =
        recovery->size == 0 || memcmp(recovery->base, base, sizeof recovery->base) != 0;
    for (size_t i = 0; i < TERRAIN_MAX_SPLATS; i++) {
        is_behind |= !rect_is_empty(recovery->changes[i]);
    }
    if (!is_behind || g_get_monotonic_time() < recovery->retry_at) {
        return;
    }
    for (size_t i = 0; i < maps->terrain.splat_count; i++) {
        const Rect rect = recovery->unwritten[i] = recovery->changes[i];
        texels_copy(&recovery->splats[i], rect.x, rect.y, &maps->splats[i], rect);
        recovery->changes[i] = (Rect){0};
    }
    memcpy(recovery->base, base, sizeof recovery->base);
    recovery->is_writing = true;
    job_group_add(recovery->jobs, write_copy, recovery);
}

static void wait_for_job(Recovery *recovery) {
    job_group_finish(recovery->jobs, NULL, "");
    recovery->is_writing = false;
}

void recovery_finish(Recovery *recovery, const TerrainMaps *maps, const Fingerprint *base) {
    wait_for_job(recovery);
    recovery->retry_at = 0;
    recovery_update(recovery, maps, base);
    wait_for_job(recovery);
}

static void take_left(GPtrArray *found, const char *prefix) {
    g_autofree char *parent = g_path_get_dirname(prefix);
    g_autofree char *start = g_path_get_basename(prefix);
    g_autoptr(GPtrArray) names = folder_list(parent, &(Error){0});
    for (uint32_t i = 0; names && i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *path = path_in(parent, name);
        HeldFolder *folder = g_str_has_prefix(name, start) ? held_folder_take(path) : NULL;
        g_autofree char *file = folder ? file_in(folder) : NULL;
        if (file && name_is_taken(file)) {
            g_ptr_array_add(found, folder);
        } else {
            held_folder_remove(folder); // its window ended before the first write did
        }
    }
}

// A folder's name ends in the time that it was made.
static int compare_ages(const void *a, const void *b) {
    return strcmp(held_folder_path(*(HeldFolder *const *)a),
                  held_folder_path(*(HeldFolder *const *)b));
}

GPtrArray *recovery_find_left(const Terrain *terrain) {
    GPtrArray *found = g_ptr_array_new_with_free_func((GDestroyNotify)held_folder_release);
    char *prefixes[PLACE_COUNT];
    find_prefixes(terrain, prefixes);
    for (size_t i = 0; i < PLACE_COUNT; i++) {
        take_left(found, prefixes[i]);
        g_free(prefixes[i]);
    }
    g_ptr_array_sort(found, compare_ages);
    return found;
}

bool recovery_read_left(const HeldFolder *left, Recovered *recovered, Error *error) {
    g_autofree char *path = file_in(left);
    return recovery_file_read(path, recovered, error);
}

void recovery_continue(Recovery *recovery, HeldFolder *left) {
    g_assert(!recovery->is_writing && !recovery->folder);
    recovery->folder = left;
}
