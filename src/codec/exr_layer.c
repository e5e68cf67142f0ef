#include "codec/exr_layer.h"

// The first row of which a layer has the needed channels says what it is. Case does not count.
static const struct {
    ExrKind kind;
    uint32_t needed;
    const char *names[4];
} SETS[] = {
    {EXR_COLOR, 2, {"R", "G", "B", "A"}},    {EXR_COLOR, 2, {"red", "green", "blue", "alpha"}},
    {EXR_CHROMA, 3, {"Y", "RY", "BY", "A"}}, {EXR_VECTOR, 2, {"X", "Y", "Z"}},
    {EXR_VECTOR, 2, {"U", "V", "W"}},        {EXR_GREY, 1, {"Y", NULL, NULL, "A"}},
};

static size_t prefix_length(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot ? (size_t)(dot - name) + 1 : 0;
}

static void take_channel(ExrLayer *layer, size_t place, const ExrChannel *channel) {
    layer->names[place] = channel->name;
    layer->is_half &= channel->sample == EXR_HALF;
}

// `channels` are all those of one layer.
static ExrLayer identify(const GArray *channels, uint32_t part) {
    const ExrChannel *all = &g_array_index(channels, ExrChannel, 0);
    const ExrLayer empty = {.part = part, .prefix = prefix_length(all->name), .is_half = true};
    for (size_t set = 0; set < G_N_ELEMENTS(SETS); set++) {
        ExrLayer layer = empty;
        layer.kind = SETS[set].kind;
        bool is_whole = true;
        for (size_t place = 0; place < 4; place++) {
            const char *wanted = SETS[set].names[place];
            for (size_t i = 0; wanted && !layer.names[place] && i < channels->len; i++) {
                if (g_ascii_strcasecmp(all[i].name + layer.prefix, wanted) == 0) {
                    take_channel(&layer, place, &all[i]);
                }
            }
            is_whole &= place >= SETS[set].needed || layer.names[place];
        }
        // The library finds chroma by its exact names.
        if (is_whole && (layer.kind != EXR_CHROMA || g_str_has_suffix(layer.names[1], "RY"))) {
            return layer;
        }
    }
    ExrLayer lone = empty;
    const bool skips_alpha = channels->len > 1 && g_str_equal(all->name + lone.prefix, "A");
    take_channel(&lone, 0, &all[skips_alpha]);
    return lone;
}

// The picture itself has no layer's name, except in Blender's files, where it is the pass Combined.
static uint32_t rank(const ExrLayer *layer) {
    const bool is_main = layer->prefix == 0 || strstr(layer->names[0], "Combined.");
    return layer->kind + (is_main && layer->kind >= EXR_GREY ? EXR_COLOR : 0U);
}

// Returns a GArray of ExrChannel for each layer, in the file's order.
static GPtrArray *group_channels(Reader channels) {
    GPtrArray *layers = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (ExrChannel channel; exr_next_channel(&channels, &channel);) {
        g_autofree char *name = g_strndup(channel.name, prefix_length(channel.name));
        GArray *layer = g_hash_table_lookup(by_name, name);
        if (!layer) {
            layer = g_array_new(FALSE, FALSE, sizeof channel);
            g_hash_table_insert(by_name, g_steal_pointer(&name), layer);
            g_ptr_array_add(layers, layer);
        }
        g_array_append_val(layer, channel);
    }
    return layers;
}

bool exr_choose_layer(const GArray *parts, ExrLayer *layer) {
    *layer = (ExrLayer){0};
    for (uint32_t index = 0; index < parts->len; index++) {
        const ExrPart *part = &g_array_index(parts, ExrPart, index);
        g_autoptr(GPtrArray) layers = group_channels(part->channels);
        for (size_t i = 0; !part->is_deep && i < layers->len; i++) {
            const ExrLayer found = identify(layers->pdata[i], index);
            if (!layer->names[0] || rank(&found) > rank(layer)) {
                *layer = found;
            }
        }
    }
    return layer->names[0] != NULL;
}

size_t exr_count_others(const GArray *parts, const ExrLayer *layer, const char **first) {
    size_t count = 0;
    for (uint32_t index = 0; index < parts->len; index++) {
        Reader channels = g_array_index(parts, ExrPart, index).channels;
        for (ExrChannel channel; exr_next_channel(&channels, &channel);) {
            bool is_used = false;
            for (size_t place = 0; place < 4; place++) {
                is_used |= channel.name == layer->names[place]; // the very same bytes
            }
            if (!is_used && count++ == 0) {
                *first = channel.name;
            }
        }
    }
    return count;
}
