#include "stage/remarks.h"

#include "base/text.h"

// As an option, or compared.
static bool asks_for(const Request *request, const char *key) {
    const Setting *setting = setting_find(key, &(Error){0});
    return request->compared == setting || request_find_override(request, setting);
}

// Whoever sets or compares the shading is switching those keys off on purpose.
static bool chooses_shading(const Request *request) {
    return asks_for(request, "shading") || asks_for(request, "lit");
}

void warn_of_idle_terrain_options(const Request *request, const Listener *listener) {
    static const char TILES[] = "its layers lie by their tile_size";
    static const char NO_ALPHA[] = "its layers' alpha is ignored";
    static const char *const idle[][2] = {
        {"texture", "its colours are its layers'"},
        {"tiling", TILES},
        {"uv_offset", TILES},
        {"uv_scroll", TILES},
        {"cube_layout", TILES},
        {"pad_edges", NO_ALPHA},
        {"keep_coverage", NO_ALPHA},
        {"profile", "its layers' profiles are ignored, as an engine does"},
        {"vertex_colors", "its mesh has none"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(idle); i++) {
        if (asks_for(request, idle[i][0])) {
            listener_warn(listener, "--%s has no effect on a terrain: %s",
                          setting_option_name(setting_find(idle[i][0], &(Error){0})), idle[i][1]);
        }
    }
    if (asks_for(request, "height_map")) {
        listener_warn(listener,
                      "--height-map does not shape a terrain, and only adds bumps that repeat "
                      "once a metre; --new-terrain takes --heightmap for the shape");
    }
    if (request->usage != UNSET || request->layer > 0 || request->face > 0) {
        listener_warn(listener, "--usage, --layer and --face have no effect on a terrain: a layer "
                                "is its file's first image, as colour");
    }
}

// These depend on what the terrain's material has.
static void warn_of_idle_terrain_keys(const Request *request, const Material *material,
                                      const Listener *listener) {
    const bool has_bumps = material_shows_bumps(material);
    const bool cuts = material_heeds_cutoff(material);
    const struct {
        const char *key, *lacked;
        bool is_heeded;
    } needs[] = {{"bump_strength", "normal map", has_bumps},
                 {"normal_green", "normal map", has_bumps},
                 {"uv_origin", "light map", material->slots[SLOT_LIGHT].image != NULL},
                 {"alpha_cutoff", "cut-out", cuts},
                 {"alpha_compare", "cut-out", cuts}};
    for (size_t i = 0; i < G_N_ELEMENTS(needs); i++) {
        if (!needs[i].is_heeded && asks_for(request, needs[i].key)) {
            listener_warn(listener, "--%s has no effect on a terrain with no %s",
                          setting_option_name(setting_find(needs[i].key, &(Error){0})),
                          needs[i].lacked);
        }
    }
}

void warn_of_idle_keys(const Stage *stage, const Listener *listener) {
    const Request *request = &stage->request;
    const Scene *scene = stage->variants[request->variant_count - 1].scene;
    const char *idle_key = NULL, *plain_material = NULL;
    for (uint32_t i = 0; i < scene->materials->len; i++) {
        const Material *material = scene_material(scene, i);
        const Physical *physical = &material->physical;
        if (material->shading == SHADING_SIMPLE && physical->first_key) {
            idle_key = physical->first_key;
        }
        if (physical->roughness_mips == ROUGHNESS_MIPS_NORMAL_AWARE &&
            material_has_bumps(material) && !material_widens_roughness(material)) {
            plain_material = material->name ? material->name : "";
        }
    }
    if (scene->terrain.layer_count > 0 && !view_is_flat(request->view)) {
        warn_of_idle_terrain_options(request, listener);
        warn_of_idle_terrain_keys(request, scene_material(scene, scene->terrain.material),
                                  listener);
    }
    if (idle_key && !view_shows_matter(request->view) && !chooses_shading(request)) {
        listener_warn(listener, "%s changes nothing under simple shading; --shading pbr shows it",
                      idle_key);
    }
    if (scene->shadows && !scene_takes_light(scene) && !chooses_shading(request)) {
        listener_warn(listener, "shadows fall only on lit materials; --lit on shows them");
    }
    const char *open = stage->variants[0].image;
    if (request->inspected && request->inspected != open &&
        !(open && file_is_same(open, request->inspected))) {
        listener_warn(listener, "%s: is none of the scene's images; --view grid shows those",
                      request->inspected);
    }
    if (plain_material) {
        listener_warn(listener,
                      "\"%s\" keeps plain roughness mips, since its roughness map and its normal "
                      "map do not lie alike",
                      plain_material);
    }
}

static bool border_is_changed(const Texture *texture, Color border) {
    const uint32_t channels = format_info(texture->format)->channels;
    const bool is_grey = texture->swizzle[1] == 'r';
    const uint8_t filling = is_grey ? border.r : 0;
    return border.a != UINT8_MAX || (channels < 3 && border.b != filling) ||
           (channels < 2 && border.g != filling);
}

void warn_of_changed_borders(const Stage *stage, const Listener *listener) {
    for (uint32_t v = 0; v < stage->request.variant_count; v++) {
        const Variant *variant = &stage->variants[v];
        for (uint32_t i = 0; i < variant->scene->materials->len; i++) {
            const Material *material = scene_material(variant->scene, i);
            const Sampling *sampling = material_sampling(material, SLOT_COLOR);
            const Texture *texture = variant->textures[i].slots[SLOT_COLOR];
            const bool has_border =
                sampling->wrap_u == WRAP_BORDER || sampling->wrap_v == WRAP_BORDER;
            const char *change =
                texture && has_border ? border_change(texture->format, texture->swizzle) : NULL;
            if (change && border_is_changed(texture, sampling->border_color)) {
                listener_warn(listener, "%s: as %s, %s", material->slots[SLOT_COLOR].image,
                              format_info(texture->format)->name, change);
                break;
            }
        }
    }
}

// As it is drawn, since an option may have overruled the name.
static const char *green_of(const Variant *variant, const char *image) {
    for (uint32_t i = 0; i < variant->scene->materials->len; i++) {
        const Material *material = scene_material(variant->scene, i);
        const Texture *normals = variant->textures[i].slots[SLOT_NORMALS];
        if (!normals || material->slots[SLOT_NORMALS].image != image) {
            continue;
        }
        if (material->normal_green == NORMAL_GREEN_AUTO && normals->looks_green_down) {
            return ", green down by its content";
        }
        return material->normal_green == NORMAL_GREEN_DOWN ? ", green down" : ", green up";
    }
    return "";
}

static const char *how_it_is_read(const Stage *stage, const Slot *slot, SlotKind kind) {
    if (kind == SLOT_NORMALS) {
        return green_of(&stage->variants[0], slot->image);
    }
    return kind == SLOT_GLOSS ? ", inverted" : "";
}

static void report_set(const Stage *stage, const Material *material, const Listener *listener) {
    for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
        const Slot *slot = &material->slots[kind];
        if (slot->image) {
            const bool is_whole = slot->channel == SLOT_RGBA;
            g_autofree char *line = g_strdup_printf(
                "%s: %-13s %s%s%s%s", material->name, slot_info(kind)->key, slot->image,
                is_whole ? "" : ", ", is_whole ? "" : SLOT_CHANNEL_NAMES[slot->channel],
                how_it_is_read(stage, slot, kind));
            listener_note(listener, line);
        }
    }
}

void report_sets(const Stage *stage, const Listener *listener) {
    const TextureSets *found = &stage->content->sets;
    for (uint32_t i = 0; i < found->sets->len; i++) {
        report_set(stage, &texture_set_at(found, i)->material, listener);
    }
    for (uint32_t i = 0; i < found->leftovers->len; i++) {
        const Leftover *file = &g_array_index(found->leftovers, Leftover, i);
        g_autofree char *line = g_strdup_printf("%s: left out, %s", file->path, file->reason);
        if (file->is_needless) {
            listener_note(listener, line);
        } else {
            listener_warn(listener, "%s", line);
        }
    }
}

char **encoding_figures(const Variant *variant) {
    if (variant->encoded_bytes == 0) {
        return NULL;
    }
    const double psnr =
        psnr_of(variant->encoding_error.color_squared, variant->encoding_error.texels);
    char **figures = g_new0(char *, 3);
    figures[0] = size_text(variant->encoded_bytes);
    // Floats round a little, far below what any format of integers can show.
    figures[1] = psnr > 120 ? g_strdup("lossless") : g_strdup_printf("%.1f dB", psnr);
    return figures;
}

void report_encodings(const Stage *stage, const Listener *listener) {
    for (uint32_t i = 0; i < stage->request.variant_count; i++) {
        g_auto(GStrv) figures = encoding_figures(&stage->variants[i]);
        if (figures) {
            g_autofree char *line = g_strdup_printf("%s: %s, %s", stage->request.compared_values[i],
                                                    figures[0], figures[1]);
            listener_note(listener, line);
        }
    }
}
