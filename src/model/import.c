#include "model/import.h"

#include "base/limits.h"
#include "base/text.h"
#include "image/srgb.h"
#include "mip/texel.h"
#include "os/file.h"
#include "os/memory.h"

#include <math.h>

enum { MOST_LEFT_OUT = 24 };

Import import_start(const char *path, Trail *trail, const Listener *listener, Model *model) {
    g_autofree char *folder = g_path_get_dirname(path);
    return (Import){.path = text_intern(path),
                    .folder = text_intern(folder),
                    .trail = trail,
                    .listener = listener,
                    .model = model,
                    .scratch = g_ptr_array_new_with_free_func(g_free),
                    .left_out = g_ptr_array_new_with_free_func(g_free)};
}

void import_clear(Import *import) {
    g_ptr_array_unref(import->scratch);
    g_ptr_array_unref(import->left_out);
}

bool import_charge(Import *import, uint64_t bytes, Error *error) {
    import->charged += bytes;
    return limits_check_budget(import->charged, "the model", error);
}

void *import_allocate(Import *import, uint64_t count, size_t size, Error *error) {
    enum { ALIGNMENT = 32 };
    if (!import_charge(import, count * size + ALIGNMENT, error)) {
        return NULL;
    }
    char *block = g_try_malloc0(count * size + ALIGNMENT);
    if (!block) {
        (void)NO_MEMORY(error);
        return NULL;
    }
    g_ptr_array_add(import->scratch, block);
    return block + (ALIGNMENT - (uintptr_t)block % ALIGNMENT) % ALIGNMENT;
}

static uint64_t stream_bytes(const ModelPart *part, MeshStream stream) {
    const bool is_wanted =
        stream == STREAM_COLORS ? part->material.vertex_colors : part->uvs.set_count > 1;
    return is_wanted ? sizeof(float) * stream_floats(stream) * part->mesh.vertex_count : 0;
}

bool import_charge_mesh(Import *import, const ModelPart *part, Error *error) {
    return import_charge(import,
                         sizeof(Vertex) * part->mesh.vertex_count +
                             stream_bytes(part, STREAM_COLORS) +
                             stream_bytes(part, STREAM_SECOND_UVS),
                         error);
}

bool import_allocate_mesh(ModelPart *part, Error *error) {
    Mesh *mesh = &part->mesh;
    mesh->from_model = true;
    mesh->vertices = reallocate_large(NULL, sizeof(Vertex) * mesh->vertex_count);
    if (!mesh->indices) {
        mesh->indices =
            reallocate_large(NULL, sizeof(uint32_t) * mesh_first_index(mesh, TOPOLOGY_COUNT));
    }
    bool has_all = mesh->vertices && mesh->indices;
    for (MeshStream stream = 0; stream < STREAM_COUNT; stream++) {
        if (stream_bytes(part, stream) > 0) {
            mesh->streams[stream] = reallocate_large(NULL, stream_bytes(part, stream));
            has_all &= mesh->streams[stream] != NULL;
        }
    }
    return has_all || NO_MEMORY(error);
}

void import_leave_out(Import *import, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    GPtrArray *list = import->left_out;
    if (list->len <= MOST_LEFT_OUT &&
        !g_ptr_array_find_with_equal_func(list, text, g_str_equal, NULL)) {
        g_ptr_array_add(list, g_strdup_printf("%.80s", list->len < MOST_LEFT_OUT ? text : "more"));
    }
}

void import_leave_out_some(Import *import, uint32_t count, const char *noun) {
    if (count > 0) {
        import_leave_out(import, "%u %s%s", count, noun, count > 1 ? "s" : "");
    }
}

void import_warn_of_left_out(const Import *import) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (uint32_t i = 0; i < import->left_out->len; i++) {
        g_string_append_printf(list, "%s%s", i ? ", " : "", (char *)import->left_out->pdata[i]);
    }
    if (list->len > 0) {
        listener_warn(import->listener, "%s: left out: %s", import->path, list->str);
    }
}

void import_note_spare(const Import *import, const char *image) {
    ModelImage *found = g_hash_table_lookup(import->model->images, image);
    found->is_spare = true;
}

void import_warn_of_bump(const Import *import, const char *image) {
    import_note_spare(import, image);
    listener_warn(import->listener,
                  "%s: %s may hold normals or heights; to see it, give it as --normal-map or "
                  "--height-map",
                  import->path, image);
}

const char *import_find_file(const Import *import, const char *name) {
    const char *path = trail_resolve(import->trail, import->folder, name);
    if (file_exists(path)) {
        return path;
    }
    // Exporters write paths of the artist's own machine, and the file travels beside the model.
    g_autofree char *base = g_path_get_basename(path);
    const char *beside = trail_resolve(import->trail, import->folder, base);
    // The choice between the two is made again when a missing one appears.
    trail_follow(import->trail, path);
    if (file_exists(beside)) {
        return beside;
    }
    trail_follow(import->trail, beside);
    const bool has_drive = g_ascii_isalpha(name[0]) && name[1] == ':';
    return has_drive ? beside : path;
}

static const char *add_image(const Import *import, const char *name, GBytes *embedded) {
    ModelImage *image = g_new0(ModelImage, 1);
    image->embedded = embedded;
    g_hash_table_insert(import->model->images, (char *)name, image);
    return name;
}

const char *import_image_file(const Import *import, const char *name) {
    return add_image(import, import_find_file(import, name), NULL);
}

const char *import_embedded_image(const Import *import, uint32_t number, GBytes *file) {
    g_autofree char *name = g_strdup_printf("%s#%u", import->path, number);
    return add_image(import, text_intern(name), file);
}

bool import_add_part(Import *import, const Material *material, const uint32_t uv_sets[SLOT_COUNT],
                     Error *error) {
    if (import->model->parts->len > LIMIT_MATERIALS) {
        return FAIL(error, "its materials are over the limit of %d", LIMIT_MATERIALS);
    }
    ModelPart part = {.material = *material};
    if (!uv_plan_make(&part.material, uv_sets, &part.uvs)) {
        import_leave_out(import, "maps that need a third UV set");
    }
    if (part.material.lit == LIT_AUTO && material_has_bumps(&part.material)) {
        part.material.lit = LIT_OFF; // with simple shading, until it is asked for
    }
    g_array_append_val(import->model->parts, part);
    return true;
}

void import_settle_classic(Material *material) {
    Slot *slots = material->slots;
    Physical *physical = &material->physical;
    if (slots[SLOT_COLOR].image) {
        material->color = (Color){UINT8_MAX, UINT8_MAX, UINT8_MAX, material->color.a};
    }
    for (size_t i = 0; i < 3; i++) {
        physical->emissive[i] =
            slots[SLOT_EMISSIVE].image ? 1 : srgb_to_linear(clamp_unit(physical->emissive[i]));
        // A Phong highlight's map has no unit. Its white is as much as a gemstone reflects.
        physical->specular[i] = PLAIN_SPECULAR * (slots[SLOT_SPECULAR].image ? 2.0F : 1.0F);
    }
    physical->roughness =
        slots[material_roughness_slot(material)].image ? 1 : clamp_unit(physical->roughness);
    physical->metallic = slots[SLOT_METALLIC].image ? 1 : clamp_unit(physical->metallic);
    // That names the texture's own alpha, which counts already.
    if (slots[SLOT_OPACITY].image == slots[SLOT_COLOR].image &&
        (slots[SLOT_OPACITY].channel == SLOT_RGBA || slots[SLOT_OPACITY].channel == SLOT_ALPHA)) {
        slots[SLOT_OPACITY] = SLOT_EMPTY;
    }
}

static uint8_t to_byte(float value) {
    return (uint8_t)lroundf(clamp_unit(value) * UINT8_MAX);
}

Color color_from_floats(const float rgba[4]) {
    return (Color){to_byte(rgba[0]), to_byte(rgba[1]), to_byte(rgba[2]), to_byte(rgba[3])};
}
