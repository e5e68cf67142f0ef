#include "stage/model_shares.h"

#include "prepare/for_gpu.h"

uint32_t model_shares_find(const ModelShares *shares, const char *image) {
    const uint32_t own = GPOINTER_TO_UINT(g_hash_table_lookup(shares->larger, image));
    return own ? own : shares->sharers;
}

bool model_shares_widen(ModelShares *shares, GHashTable *assets, GHashTable *model_images) {
    const uint64_t whole = gpu_share(1);
    uint64_t left = whole;
    g_autoptr(GPtrArray) reduced = g_ptr_array_new();
    GHashTableIter all;
    g_hash_table_iter_init(&all, assets);
    for (void *found; g_hash_table_iter_next(&all, NULL, &found);) {
        const Asset *asset = found;
        if (asset->failure || !g_hash_table_contains(model_images, asset->recipe.paths[0])) {
            continue;
        }
        if (asset->prepared.reduced) {
            g_ptr_array_add(reduced, found);
        } else {
            left -= MIN(left, asset->bytes);
        }
    }
    const uint64_t each = MAX(left / MAX(reduced->len, 1U), 1U);
    const uint32_t sharers = (uint32_t)MIN((whole + each - 1) / each, UINT32_MAX);
    bool is_wider = false;
    for (uint32_t i = 0; i < reduced->len; i++) {
        const Asset *asset = reduced->pdata[i];
        const char *image = asset->recipe.paths[0];
        // A level has four times the texels of the next.
        if (sharers < model_shares_find(shares, image) && gpu_share(sharers) >= 4 * asset->bytes) {
            g_hash_table_insert(shares->larger, (char *)image, GUINT_TO_POINTER(sharers));
            is_wider = true;
        }
    }
    return is_wider;
}
