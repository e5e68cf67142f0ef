#include "stage/load.h"

#include "os/parallel.h"
#include "stage/bind.h"

// Bounds the decoded images that exist at once, whatever the number of files and cores.
enum { MOST_DECODING = 8, MOST_WAITING = 4 };

// A pass reads the scene, plans its textures and decodes the missing ones. An image view with bad
// images takes a second pass, without them.
struct Load {
    Stage *stage;
    const Listener *listener;
    Content *old_content;
    GHashTable *known;  // recipe_key to Asset, from the previous stage and the earlier pass
    GPtrArray *missing; // the stage's assets that this pass decodes
    GArray *sources;
    GPtrArray *problems;
    bool failed;
    Error error;

    GThread *thread;
    int next_missing, missing_count, cancelled; // atomic
    uint32_t uploaded;
    GMutex mutex;
    GCond changed;
    GQueue decoded; // under the mutex, like `pass_done`
    bool pass_done;
};

static GHashTable *new_asset_table(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)asset_unref);
}

static void remember_asset(void *key, void *asset, void *known) {
    if (!((Asset *)asset)->failure) {
        g_hash_table_insert(known, g_strdup(key), asset_ref(asset));
    }
}

static Asset *look_up(GHashTable *assets, const Recipe *recipe) {
    g_autofree char *key = recipe_key(recipe);
    return g_hash_table_lookup(assets, key);
}

static Asset *find_known(const Load *load, Recipe recipe) {
    Asset *asset = look_up(load->known, &recipe);
    if (asset) {
        return asset;
    }
    // Padding does nothing to an opaque image.
    recipe.pad_edges = !recipe.pad_edges;
    asset = look_up(load->known, &recipe);
    return asset && !asset->prepared.translucent ? asset : NULL;
}

static const Asset *plan_asset(void *context, const Recipe *recipe) {
    Load *load = context;
    if (look_up(load->stage->assets, recipe)) {
        return NULL;
    }
    GBytes *embedded =
        g_hash_table_lookup(load->stage->content->scene->embedded_images, recipe->paths[0]);
    uint64_t stamp = embedded ? g_bytes_hash(embedded) : 0;
    for (size_t i = 0; !embedded && i < CUBE_FACES && recipe->paths[i]; i++) {
        const Source source = {recipe->paths[i], file_stamp(recipe->paths[i])};
        g_array_append_val(load->sources, source);
        stamp = stamp * 31 + source.stamp;
    }
    Asset *asset = find_known(load, *recipe);
    if (asset && asset->stamp == stamp) {
        asset_ref(asset);
    } else {
        asset = asset_create(recipe, stamp, embedded);
        g_ptr_array_add(load->missing, asset);
    }
    g_hash_table_insert(load->stage->assets, recipe_key(recipe), asset);
    return NULL;
}

static bool plan(Load *load) {
    Stage *stage = load->stage;
    if (stage->content != load->old_content &&
        !content_read(stage->content, load->listener, &load->error)) {
        return false;
    }
    for (uint32_t i = 0; i < stage->request.variant_count; i++) {
        Variant *variant = &stage->variants[i];
        scene_destroy(variant->scene);
        variant->scene = request_variant(&stage->request, stage->content->scene, i, &load->error);
        if (!variant->scene) {
            return false;
        }
    }
    stage_bind_textures(stage, plan_asset, load);
    return true;
}

static void decode_some(void *context, G_GNUC_UNUSED size_t begin, G_GNUC_UNUSED size_t end) {
    Load *load = context;
    while (!g_atomic_int_get(&load->cancelled)) {
        const uint32_t index = (uint32_t)g_atomic_int_add(&load->next_missing, 1);
        if (index >= load->missing->len) {
            return;
        }
        Asset *asset = load->missing->pdata[index];
        asset_decode(asset, load->listener);
        g_mutex_lock(&load->mutex);
        while (load->decoded.length >= MOST_WAITING && !g_atomic_int_get(&load->cancelled)) {
            g_cond_wait(&load->changed, &load->mutex);
        }
        g_queue_push_tail(&load->decoded, asset);
        g_cond_broadcast(&load->changed);
        g_mutex_unlock(&load->mutex);
    }
}

static void end_pass(Load *load) {
    g_mutex_lock(&load->mutex);
    load->pass_done = true;
    g_cond_broadcast(&load->changed);
    g_mutex_unlock(&load->mutex);
}

static void *run_pass(void *context) {
    Load *load = context;
    load->failed = !plan(load);
    g_atomic_int_set(&load->missing_count, (int)load->missing->len);
    parallel_for(MIN(load->missing->len, (uint32_t)MOST_DECODING), 1, decode_some, load);
    end_pass(load);
    return NULL;
}

static void start_pass(Load *load) {
    g_hash_table_foreach(load->stage->assets, remember_asset, load->known);
    g_hash_table_remove_all(load->stage->assets);
    g_ptr_array_set_size(load->missing, 0);
    load->next_missing = load->missing_count = 0;
    load->uploaded = 0;
    load->pass_done = false;
    load->thread = g_thread_try_new("load", run_pass, load, NULL);
    if (!load->thread) {
        error_set(&load->error, "not enough memory to start loading");
        load->failed = true;
        end_pass(load);
    }
}

Load *load_start(const Request *request, const Stage *previous, const Listener *listener) {
    Load *load = g_new(Load, 1);
    *load = (Load){.stage = g_new0(Stage, 1),
                   .listener = listener,
                   .known = new_asset_table(),
                   .missing = g_ptr_array_new(),
                   .sources = g_array_new(FALSE, FALSE, sizeof(Source)),
                   .problems = g_ptr_array_new_with_free_func(g_free)};
    g_mutex_init(&load->mutex);
    g_cond_init(&load->changed);
    load->stage->request = *request;
    load->stage->assets = new_asset_table();
    if (previous) {
        g_hash_table_foreach(previous->assets, remember_asset, load->known);
    }
    if (previous && content_is_current(previous->content, &request->subject)) {
        load->old_content = load->stage->content = content_ref(previous->content);
    } else {
        load->stage->content = content_create(&request->subject);
    }
    start_pass(load);
    return load;
}

void load_cancel(Load *load) {
    g_mutex_lock(&load->mutex);
    g_atomic_int_set(&load->cancelled, true);
    g_cond_broadcast(&load->changed);
    g_mutex_unlock(&load->mutex);
}

void load_destroy(Load *load) {
    if (!load) {
        return;
    }
    load_cancel(load);
    g_clear_pointer(&load->thread, g_thread_join);
    stage_destroy(load->stage);
    g_hash_table_unref(load->known);
    g_ptr_array_unref(load->missing);
    g_array_unref(load->sources);
    g_ptr_array_unref(load->problems);
    g_queue_clear(&load->decoded);
    g_mutex_clear(&load->mutex);
    g_cond_clear(&load->changed);
    g_free(load);
}

static void add_problem(Load *load, const char *text) {
    if (!g_ptr_array_find_with_equal_func(load->problems, text, g_str_equal, NULL)) {
        g_ptr_array_add(load->problems, g_strdup(text));
    }
}

// Deals with the textures that failed. Returns whether another pass is needed.
static bool settle_failures(Load *load) {
    Stage *stage = load->stage;
    bool skipped = false;
    const char *fatal = NULL;
    for (uint32_t i = 0; i < load->missing->len; i++) {
        const Asset *asset = load->missing->pdata[i];
        if (!asset->failure) {
            continue;
        }
        Asset *old = find_known(load, asset->recipe);
        const Source source = {asset->recipe.paths[0], asset->stamp};
        if (old) {
            add_problem(load, asset->failure);
            g_hash_table_insert(stage->assets, recipe_key(&asset->recipe), asset_ref(old));
        } else if (stage->content != load->old_content &&
                   content_skip_image(stage->content, source, asset->failure)) {
            skipped = true;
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

bool load_advance(Load *load, double seconds) {
    const int64_t deadline = g_get_monotonic_time() + (int64_t)(seconds * G_USEC_PER_SEC);
    do {
        g_mutex_lock(&load->mutex);
        while (!load->decoded.length && !load->pass_done &&
               g_cond_wait_until(&load->changed, &load->mutex, deadline)) {
        }
        Asset *asset = g_queue_pop_head(&load->decoded);
        const bool pass_done = load->pass_done;
        g_cond_broadcast(&load->changed);
        g_mutex_unlock(&load->mutex);

        if (asset) {
            asset_upload(asset, load->listener);
            load->uploaded++;
        } else if (pass_done) {
            if (!load->thread) {
                return true;
            }
            g_clear_pointer(&load->thread, g_thread_join);
            if (load->failed || load->cancelled || !settle_failures(load)) {
                return true;
            }
            start_pass(load);
        }
    } while (g_get_monotonic_time() < deadline);
    return false;
}

double load_progress(const Load *load) {
    return (double)load->uploaded / MAX(g_atomic_int_get(&load->missing_count), 1);
}

static const Asset *find_asset(void *stage, const Recipe *recipe) {
    return look_up(((Stage *)stage)->assets, recipe);
}

static void warn_of_reduced(const Load *load) {
    uint32_t reduced = 0;
    GHashTableIter assets;
    g_hash_table_iter_init(&assets, load->stage->assets);
    for (void *asset; g_hash_table_iter_next(&assets, NULL, &asset);) {
        reduced += ((Asset *)asset)->prepared.reduced;
    }
    if (reduced > 0 && load->stage->content != load->old_content) {
        listener_warn(load->listener,
                      "%u images are shown smaller, to fit in memory together; the arrow keys show "
                      "each in full, and --max-memory raises the limit",
                      reduced);
    }
}

Stage *load_finish(Load *load, Programs *programs, Error *error) {
    while (!load_advance(load, 0.05)) {
        listener_progress(load->listener, "loading", MIN(load_progress(load), 0.99));
    }
    listener_progress(load->listener, "loading", 1);
    Stage *stage = load->stage;
    Content *content = stage->content;
    g_array_append_vals(load->sources, content->sources->data, content->sources->len);
    for (uint32_t i = 0; content != load->old_content && i < content->problems->len; i++) {
        g_ptr_array_add(load->problems, g_strdup(content->problems->pdata[i]));
    }
    if (load->failed) {
        *error = load->error;
        return NULL;
    }
    if (!content_upload(content, load->listener, error)) {
        return NULL;
    }
    warn_of_reduced(load);
    stage_bind_textures(stage, find_asset, stage);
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
