#include "stage/load.h"

#include "os/parallel.h"
#include "os/queue.h"
#include "prepare/for_gpu.h"
#include "scene/add_model.h"
#include "stage/bind.h"
#include "stage/inputs.h"
#include "stage/preview.h"
#include "stage/remarks.h"

// A pass reads the scene, plans its textures and decodes the missing ones. An image view with bad
// images takes a second pass, without them, and so does a model whose textures get larger shares.
struct Load {
    Stage *stage;
    const Listener *listener;
    Content *old_content;
    bool reports_sets; // they have not been shown before
    bool must_read;    // the content, in the next pass
    GHashTable *known; // by their essentials: the assets of the previous stage and the earlier pass
    GPtrArray *missing; // the stage's assets that this pass decodes
    GArray *sources;
    GPtrArray *problems;
    bool failed;
    Error error;

    JobGroup *pass; // NULL once the last one has ended
    bool cancelled;
    uint32_t uploaded; // by this pass, which took `busy_ms` to prepare them
    double busy_ms;
};

static Asset *look_up(GHashTable *assets, const Recipe *recipe) {
    g_autofree char *key = recipe_key(recipe);
    return g_hash_table_lookup(assets, key);
}

// The recipe without what does nothing to such an image, so that changing that decodes no file
// again.
static Recipe essentials(Recipe recipe, bool is_translucent, bool has_profile) {
    recipe.profile = has_profile ? recipe.profile : PROFILE_IGNORE;
    recipe.pad_edges &= is_translucent;
    // A box never reaches past the edge.
    const bool looks_across_edges = recipe.role == ROLE_HEIGHT || recipe.makes_roughness;
    if (!is_translucent && recipe.mip_filter == MIP_FILTER_BOX && !looks_across_edges) {
        recipe.wrap_u = recipe.wrap_v = WRAP_REPEAT;
    }
    return recipe;
}

static void remember_asset(G_GNUC_UNUSED void *key, void *value, void *known) {
    Asset *asset = value;
    if (!asset->failure) {
        const Prepared *made = &asset->prepared;
        const Recipe recipe = essentials(asset->recipe, made->translucent, made->has_profile);
        g_hash_table_insert(known, recipe_key(&recipe), asset_ref(asset));
    }
}

static Asset *find_known(const Load *load, Recipe recipe) {
    for (uint32_t kind = 0; g_hash_table_size(load->known) > 0 && kind < 4; kind++) {
        const bool is_translucent = kind & 1, has_profile = kind & 2;
        const Recipe plain = essentials(recipe, is_translucent, has_profile);
        Asset *asset = look_up(load->known, &plain);
        if (asset && asset->prepared.translucent == is_translucent &&
            asset->prepared.has_profile == has_profile) {
            return asset;
        }
    }
    return NULL;
}

static uint64_t stamp_source(const Load *load, const char *path, GBytes *embedded) {
    if (embedded) {
        return embedded_stamp(embedded);
    }
    const Source source = {path, file_stamp(path)};
    g_array_append_val(load->sources, source);
    return source.stamp;
}

static Asset *plan_asset(void *context, const Recipe *recipe) {
    Load *load = context;
    if (look_up(load->stage->assets, recipe)) {
        return NULL;
    }
    GBytes *embedded[CUBE_FACES] = {0};
    uint64_t stamp = 0;
    for (size_t i = 0; !recipe->is_studio && i < CUBE_FACES && recipe->paths[i]; i++) {
        embedded[i] = stage_embedded(load->stage, recipe->paths[i]);
        stamp = stamp * 31 + stamp_source(load, recipe->paths[i], embedded[i]);
    }
    Asset *asset = find_known(load, *recipe);
    if (asset && asset->stamp == stamp && (recipe->takes_draft || !asset->prepared.is_draft)) {
        asset_ref(asset);
    } else {
        asset = asset_create(recipe, stamp, embedded);
        g_ptr_array_add(load->missing, asset);
    }
    g_hash_table_insert(load->stage->assets, recipe_key(recipe), asset);
    return NULL;
}

typedef struct Census {
    GHashTable *model_images, *keys;
} Census;

static Asset *count_model_texture(void *context, const Recipe *recipe) {
    const Census *census = context;
    if (recipe->destination == DESTINATION_GPU &&
        g_hash_table_contains(census->model_images, recipe->paths[0])) {
        g_hash_table_add(census->keys, recipe_key(recipe));
    }
    return NULL;
}

static void share_equally(Stage *stage) {
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Census census = {stage->content->scene->model_images, keys};
    if (g_hash_table_size(census.model_images) > 0) {
        stage_bind_textures(stage, count_model_texture, &census);
    }
    stage->shares.sharers = gpu_sharers(g_hash_table_size(keys));
}

static bool make_tangents(const Stage *stage, Error *error) {
    bool made = true;
    for (uint32_t i = 0; made && i < stage->request.variant_count; i++) {
        made = scene_make_tangents(stage->variants[i].scene, error);
    }
    return made;
}

static bool plan(Load *load) {
    Stage *stage = load->stage;
    if (load->must_read && !content_read(stage->content, load->listener, &load->error)) {
        return false;
    }
    for (uint32_t i = 0; i < stage->request.variant_count; i++) {
        Variant *variant = &stage->variants[i];
        scene_destroy(variant->scene);
        variant->scene = request_variant(&stage->request, stage->content->scene, i);
    }
    // Old content is shared with the thread that draws, so load_finish sees to that.
    if (load->must_read && !make_tangents(stage, &load->error)) {
        return false;
    }
    share_equally(stage);
    stage_bind_textures(stage, plan_asset, load);
    return true;
}

static void decode_asset(void *context, void *asset) {
    const Load *load = context;
    asset_decode(asset, load->listener);
}

// The first job of a pass adds the others, so that files decode while the driver starts.
static void plan_pass(void *context, G_GNUC_UNUSED void *item) {
    Load *load = context;
    load->failed = !plan(load);
    for (uint32_t i = 0; i < load->missing->len; i++) {
        job_group_add(load->pass, decode_asset, load->missing->pdata[i]);
    }
}

static void start_pass(Load *load) {
    g_hash_table_foreach(load->stage->assets, remember_asset, load->known);
    g_hash_table_remove_all(load->stage->assets);
    g_ptr_array_set_size(load->missing, 0);
    load->uploaded = 0;
    load->busy_ms = 0;
    load->pass = job_group_create(PRIORITY_HIGH, load);
    job_group_add(load->pass, plan_pass, load);
}

static void keep_share(void *image, void *sharers, void *larger) {
    g_hash_table_insert(larger, image, sharers);
}

Load *load_start(const Request *request, const Stage *previous, const Listener *listener) {
    Load *load = g_new(Load, 1);
    *load = (Load){.stage = stage_create(request),
                   .listener = listener,
                   .reports_sets =
                       request->subject.as_materials &&
                       (!previous || previous->content->subject.files != request->subject.files ||
                        !previous->content->subject.as_materials),
                   .known = asset_table_create(),
                   .missing = g_ptr_array_new(),
                   .sources = g_array_new(FALSE, FALSE, sizeof(Source)),
                   .problems = g_ptr_array_new_with_free_func(g_free)};
    if (previous) {
        g_hash_table_foreach(previous->assets, remember_asset, load->known);
    }
    if (previous && content_is_current(previous->content, &request->subject)) {
        load->old_content = load->stage->content = content_ref(previous->content);
        g_hash_table_foreach(previous->shares.larger, keep_share, load->stage->shares.larger);
    } else {
        load->must_read = true;
        load->stage->content = content_create(&request->subject);
    }
    start_pass(load);
    return load;
}

void load_spare_a_core(Load *load, bool on) {
    if (load->pass) {
        job_group_spare_a_core(load->pass, on);
    }
}

void load_cancel(Load *load) {
    load->cancelled = true;
    if (load->pass) {
        job_group_cancel(load->pass);
    }
}

void load_destroy(Load *load) {
    if (!load) {
        return;
    }
    job_group_destroy(load->pass);
    stage_destroy(load->stage);
    g_hash_table_unref(load->known);
    g_ptr_array_unref(load->missing);
    g_array_unref(load->sources);
    g_ptr_array_unref(load->problems);
    g_free(load);
}

// One file may fail under several recipes.
static void add_problem(const Load *load, const char *text) {
    if (!g_ptr_array_find_with_equal_func(load->problems, text, g_str_equal, NULL)) {
        g_ptr_array_add(load->problems, g_strdup(text));
    }
}

// Maps that are not drawn are not decoded, but the user should hear that one is lost.
static void look_for_undrawn_maps(const Load *load) {
    const Variant *variant = &load->stage->variants[0];
    for (uint32_t i = 0; i < variant->scene->materials->len; i++) {
        for (SlotKind kind = SLOT_METALLIC; kind < SLOT_COUNT; kind++) {
            const char *image = scene_material(variant->scene, i)->slots[kind].image;
            Error error;
            if (image && !variant->textures[i].slots[kind] &&
                !model_images_embedded(variant->scene->model_images, image) &&
                !file_check_access(image, &error)) {
                add_problem(load, error.text);
            }
        }
    }
}

// Deals with the textures that failed. Returns whether the content must be read again.
static bool settle_failures(Load *load) {
    Stage *stage = load->stage;
    bool skipped = false;
    const char *fatal = NULL;
    for (uint32_t i = 0; i < load->missing->len; i++) {
        Asset *asset = load->missing->pdata[i];
        if (!asset->failure) {
            continue;
        }
        Asset *old = find_known(load, asset->recipe);
        const Source source = {asset->recipe.paths[asset->prepared.bad_source], asset->stamp};
        if (old) {
            add_problem(load, asset->failure);
            g_hash_table_insert(stage->assets, recipe_key(&asset->recipe), asset_ref(old));
        } else if (stage->content != load->old_content &&
                   content_skip_image(stage->content, source, asset->failure)) {
            skipped = true;
        } else if (asset->recipe.role != ROLE_ENVIRONMENT &&
                   g_hash_table_contains(stage->content->scene->model_images, source.path)) {
            add_problem(load, asset->failure); // and its material is plain
        } else if (!fatal) {
            fatal = asset->failure;
        }
    }
    if (fatal && !skipped) {
        error_set(&load->error, "%s", fatal);
        load->failed = true;
    }
    return skipped;
}

static bool needs_another_pass(Load *load) {
    Stage *stage = load->stage;
    load->must_read = settle_failures(load);
    return load->must_read ||
           (!load->failed &&
            model_shares_widen(&stage->shares, stage->assets, stage->content->scene->model_images));
}

bool load_advance(Load *load, double seconds) {
    const int64_t deadline = g_get_monotonic_time() + (int64_t)(seconds * G_USEC_PER_SEC);
    while (load->pass && seconds >= 0) {
        void *finished = job_group_take(load->pass, seconds);
        if (finished && finished != load && !load->cancelled) {
            Asset *asset = finished;
            asset_upload(asset, load->listener);
            load->uploaded++;
            load->busy_ms += asset->prepared.decode_ms + asset->prepared.mips_ms;
        }
        if (job_group_is_done(load->pass)) {
            g_clear_pointer(&load->pass, job_group_destroy);
            if (!load->failed && !load->cancelled && needs_another_pass(load)) {
                start_pass(load);
            }
        }
        seconds = (double)(deadline - g_get_monotonic_time()) / G_USEC_PER_SEC;
    }
    return !load->pass;
}

double load_progress(const Load *load) {
    return load->pass ? job_group_progress(load->pass) : 1;
}

Stage *load_preview(const Load *load, Programs *programs) {
    const double worth_ms = 100;
    // Until an upload, the first job may still be writing the stage.
    if (!load->pass || load->cancelled || load->uploaded == 0) {
        return NULL;
    }
    const double left_ms = load->busy_ms / load->uploaded * (load->missing->len - load->uploaded);
    return left_ms > worth_ms * (double)parallel_thread_count()
               ? stage_preview(load->stage, programs)
               : NULL;
}

static Asset *find_asset(void *stage, const Recipe *recipe) {
    return look_up(((Stage *)stage)->assets, recipe);
}

static gboolean has_failed(G_GNUC_UNUSED void *key, void *asset, G_GNUC_UNUSED void *unused) {
    return ((Asset *)asset)->failure != NULL;
}

static void warn_of_reduced(const Load *load) {
    uint32_t reduced = 0;
    GHashTableIter assets;
    g_hash_table_iter_init(&assets, load->stage->assets);
    for (void *asset; g_hash_table_iter_next(&assets, NULL, &asset);) {
        reduced += ((Asset *)asset)->prepared.reduced;
    }
    if (reduced > 0 && load->stage->content != load->old_content) {
        listener_warn(
            load->listener,
            "%u images are shown smaller, to fit in memory together; %s--max-memory "
            "raises the limit",
            reduced,
            load->stage->content->images->len > 0 ? "the arrow keys show each in full, and " : "");
    }
}

Stage *load_finish(Load *load, Programs *programs, Error *error) {
    while (!load_advance(load, 0.05)) {
        listener_progress(load->listener, "loading", MIN(load_progress(load), 0.99));
    }
    listener_progress(load->listener, "loading", 1);
    Stage *stage = load->stage;
    Content *content = stage->content;
    g_array_append_vals(load->sources, content->trail->sources->data, content->trail->sources->len);
    for (uint32_t i = 0; content != load->old_content && i < content->problems->len; i++) {
        g_ptr_array_add(load->problems, g_strdup(content->problems->pdata[i]));
    }
    if (load->failed) {
        *error = load->error;
        return NULL;
    }
    if (!content_upload(content, load->listener, error) || !make_tangents(stage, error)) {
        return NULL;
    }
    g_hash_table_foreach_remove(stage->assets, has_failed, NULL);
    warn_of_reduced(load);
    stage_bind_textures(stage, find_asset, stage);
    look_for_undrawn_maps(load);
    warn_of_idle_keys(stage, load->listener);
    warn_of_changed_borders(stage, load->listener);
    if (load->reports_sets) {
        report_sets(stage, load->listener);
    }
    return stage_create_worlds(stage, programs, error) ? g_steal_pointer(&load->stage) : NULL;
}

const GPtrArray *load_problems(const Load *load) {
    return load->problems;
}

const GArray *load_sources(const Load *load) {
    return load->sources;
}

Stage *stage_load(const Request *request, Programs *programs, const Listener *listener,
                  Error *error) {
    g_autoptr(Load) load = load_start(request, NULL, listener);
    g_autoptr(Stage) stage = load_finish(load, programs, error);
    if (stage && load->problems->len > 0) {
        error_set(error, "%s", (const char *)load->problems->pdata[0]);
        return NULL;
    }
    return g_steal_pointer(&stage);
}
