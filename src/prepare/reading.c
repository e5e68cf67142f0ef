#include "prepare/reading.h"

#include "codec/decode.h"
#include "mip/cube.h"
#include "prepare/channel_sources.h"
#include "prepare/colors.h"
#include "prepare/floats.h"
#include "prepare/for_gpu.h"
#include "prepare/pixels.h"
#include "prepare/studio.h"

static bool read_face(const Preparation *work, const char *path, Image *face, Error *error) {
    Recipe recipe = *work->recipe;
    recipe.paths[0] = path;
    Preparation part = *work;
    part.recipe = &recipe;
    part.image = face;
    if (!image_load(path, face, error)) {
        return false;
    }
    origin_warn(&face->origin, path, work->listener);
    floats_mend(&part);
    if (!pixels_from_image(face, error)) {
        return FAIL_IN(error, "%s", path);
    }
    work->result->has_profile |= face->profile != NULL;
    colors_choose(&part);
    return colors_settle(&part, error) || FAIL_IN(error, "%s", path);
}

static bool read_faces(const Preparation *work, Error *error) {
    const char *const *paths = work->recipe->paths;
    Image faces[CUBE_FACES] = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < CUBE_FACES; i++) {
        ok = read_face(work, paths[i], &faces[i], error);
    }
    ok = ok && (cube_from_faces(faces, work->image, error) || FAIL_IN(error, "%s", paths[0]));
    for (size_t i = 0; i < CUBE_FACES; i++) {
        image_clear(&faces[i]);
    }
    return ok;
}

static bool settle_frames(const Preparation *work, GBytes *file, Error *error) {
    const uint32_t frames = work->image->origin.frames;
    if (frames > 1 && preparation_is_for(work, DESTINATION_FILE)) {
        listener_warn(work->listener, "%s: writing the first of %u frames", work->recipe->paths[0],
                      frames);
        preparation_note_loss(work, true, "its other frames");
    }
    return frames == 1 || !work->recipe->plays || gpu_open_animation(work, file, error);
}

GBytes *reading_decode(const Preparation *work, size_t index, Image *image, Error *error) {
    const char *path = work->recipe->paths[index];
    GBytes *embedded = work->embedded ? work->embedded[index] : NULL;
    GBytes *file = image_read(path, embedded, gpu_allowance(work->recipe), image, error);
    if (file) {
        origin_warn(&image->origin, path, work->listener);
    }
    return file;
}

bool reading_read(const Preparation *work, Error *error) {
    const char *path = work->recipe->paths[0];
    if (work->recipe->is_packed) {
        return channel_sources_read(work, error);
    }
    if (work->recipe->is_studio) {
        return studio_sky(work->image, error);
    }
    if (work->recipe->paths[CUBE_FACES - 1]) {
        return read_faces(work, error);
    }
    g_autoptr(GBytes) file = reading_decode(work, 0, work->image, error);
    if (!file) {
        return false;
    }
    if (!settle_frames(work, file, error)) {
        image_clear(work->image);
        return FAIL_IN(error, "%s", path);
    }
    work->result->has_profile = work->image->profile != NULL;
    return true;
}
