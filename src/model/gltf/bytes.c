#include "model/gltf/bytes.h"

#include "model/gltf/meshopt.h"
#include "os/file.h"
#include "os/parallel.h"

#include <math.h>
#include <string.h>

static bool is_data_uri(const char *uri) {
    return g_ascii_strncasecmp(uri, "data:", strlen("data:")) == 0;
}

// RFC 2397. What is no such URI gives no bytes, and whoever wants some says so.
static GBytes *decode_data_uri(const char *uri) {
    static const char base64[] = ";base64";
    const char *comma = strchr(uri, ',');
    if (comma && (size_t)(comma - uri) >= strlen(base64) &&
        g_ascii_strncasecmp(comma - strlen(base64), base64, strlen(base64)) == 0) {
        size_t size = 0;
        guchar *data = g_base64_decode(comma + 1, &size);
        return g_bytes_new_take(data, size);
    }
    GBytes *bytes = comma ? g_uri_unescape_bytes(comma + 1, -1, NULL, NULL) : NULL;
    return bytes ? bytes : g_bytes_new("", 0);
}

// A URI has %20 for a space, but some exporters write the name as it is, percent signs and all.
static char *file_name(const Import *import, const char *uri) {
    char *unescaped = strchr(uri, '%') ? g_uri_unescape_string(uri, NULL) : NULL;
    if (unescaped && !file_exists(import_find_file(import, unescaped)) &&
        file_exists(import_find_file(import, uri))) {
        g_clear_pointer(&unescaped, g_free);
    }
    return unescaped ? unescaped : g_strdup(uri);
}

void gltf_note_files(const Gltf *gltf) {
    static const GltfList lists[] = {GLTF_BUFFERS, GLTF_IMAGES};
    for (size_t i = 0; gltf->import->trail && i < G_N_ELEMENTS(lists); i++) {
        JSON_FOR_EACH (item, &gltf->lists[lists[i]]) {
            const char *uri = cJSON_GetStringValue(json_member(&item, "uri").node);
            if (uri && !is_data_uri(uri)) {
                g_autofree char *name = file_name(gltf->import, uri);
                import_find_file(gltf->import, name);
            }
        }
    }
}

static GBytes *read_buffer(const Gltf *gltf, const Json *buffer) {
    const char *uri = NULL;
    if (!json_text(json_member(buffer, "uri"), &uri, gltf->error)) {
        return NULL;
    }
    if (!uri && buffer->index == 0 && gltf->binary) {
        return g_bytes_ref(gltf->binary);
    }
    if (!uri) {
        json_require(*buffer, "uri", gltf->error);
        return NULL;
    }
    if (is_data_uri(uri)) {
        return decode_data_uri(uri);
    }
    g_autofree char *name = file_name(gltf->import, uri);
    const char *path = import_find_file(gltf->import, name);
    trail_follow(gltf->import->trail, path);
    g_autoptr(GBytes) file = file_read(path, gltf->error);
    return file && import_charge(gltf->import, g_bytes_get_size(file), gltf->error)
               ? g_steal_pointer(&file)
               : NULL;
}

// `range` is a view, or its compressed form: both have these keys.
static bool read_range(Gltf *gltf, const Json *range, BufferView *view) {
    uint32_t offset = 0;
    GltfItem *buffer = gltf_require(gltf, range, "buffer", GLTF_BUFFERS);
    if (!buffer || !json_require(*range, "byteLength", gltf->error) ||
        !gltf_count(gltf, range, "byteLength", &view->size) ||
        !gltf_count(gltf, range, "byteOffset", &offset) ||
        !gltf_count(gltf, range, "byteStride", &view->stride)) {
        return false;
    }
    if (!buffer->made) {
        buffer->made = read_buffer(gltf, &buffer->json);
        if (!buffer->made) {
            return false;
        }
        g_ptr_array_add(gltf->files, buffer->made);
    }
    view->buffer = buffer->made;
    size_t size = 0;
    const uint8_t *data = g_bytes_get_data(view->buffer, &size);
    const uint64_t end = (uint64_t)offset + view->size;
    if (end > size) {
        return JSON_FAIL(*range, gltf->error,
                         "it ends at byte %" G_GUINT64_FORMAT
                         ", and its buffer has only %zu; the file is cut off or damaged",
                         end, size);
    }
    view->data = size > 0 ? data + offset : (const uint8_t *)"";
    return true;
}

const BufferView *gltf_view(Gltf *gltf, GltfItem *view) {
    if (!view->made) {
        BufferView *made = import_allocate(gltf->import, 1, sizeof *made, gltf->error);
        view->made = made && read_range(gltf, &view->json, made) ? made : NULL;
    }
    return view->made;
}

typedef struct Unpacking {
    const GltfItem *view;
    Meshopt packed;
    bool failed;
} Unpacking;

static bool plan_unpacking(Gltf *gltf, GltfItem *view, const Json *extension, GArray *work) {
    BufferView source = {0};
    Unpacking unpacking = {.view = view};
    Meshopt *packed = &unpacking.packed;
    if (!read_range(gltf, extension, &source) || !meshopt_read(extension, packed, gltf->error)) {
        return false;
    }
    packed->source = source.data;
    packed->source_size = source.size;
    BufferView *made = import_allocate(gltf->import, 1, sizeof *made, gltf->error);
    packed->target =
        made ? import_allocate(gltf->import, packed->count, packed->stride, gltf->error) : NULL;
    if (!packed->target) {
        return false;
    }
    *made = (BufferView){.data = packed->target, .size = packed->count * packed->stride};
    view->made = made;
    g_array_append_val(work, unpacking);
    return gltf_count(gltf, &view->json, "byteStride", &made->stride);
}

static void unpack(void *work, size_t begin, size_t end) {
    for (Unpacking *one = (Unpacking *)work + begin; one < (Unpacking *)work + end; one++) {
        one->failed = !meshopt_unpack(&one->packed);
    }
}

bool gltf_unpack_views(Gltf *gltf) {
    g_autoptr(GArray) work = g_array_new(FALSE, FALSE, sizeof(Unpacking));
    for (uint32_t i = 0; i < gltf->counts[GLTF_VIEWS]; i++) {
        GltfItem *view = &gltf->items[GLTF_VIEWS][i];
        Json holder;
        const Json extension = gltf_extension(&view->json, "EXT_meshopt_compression", &holder);
        if (extension.node && !plan_unpacking(gltf, view, &extension, work)) {
            return false;
        }
    }
    parallel_for(work->len, 1, unpack, work->data);
    for (uint32_t i = 0; i < work->len; i++) {
        const Unpacking *done = &g_array_index(work, Unpacking, i);
        if (done->failed) {
            return JSON_FAIL(done->view->json, gltf->error,
                             "its EXT_meshopt_compression data is damaged");
        }
    }
    return true;
}

// The sum of the views that hold images.
static uint64_t image_bytes(const Gltf *gltf) {
    double sum = 0;
    JSON_FOR_EACH (image, &gltf->lists[GLTF_IMAGES]) {
        GltfItem *view = NULL;
        if (gltf_follow(gltf, json_member(&image, "bufferView"), GLTF_VIEWS, &view) && view) {
            sum += fmax(cJSON_GetNumberValue(json_member(&view->json, "byteLength").node), 0);
        }
    }
    return (uint64_t)fmin(sum, (double)INT64_MAX);
}

// A slice costs no time, but keeps all of its buffer alive: so not where that is mostly meshes.
static GBytes *image_in_view(Gltf *gltf, const Json *image) {
    GltfItem *item = gltf_require(gltf, image, "bufferView", GLTF_VIEWS);
    const BufferView *view = item ? gltf_view(gltf, item) : NULL;
    if (!view) {
        return NULL;
    }
    gltf->image_bytes = gltf->image_bytes ? gltf->image_bytes : image_bytes(gltf) + 1;
    if (view->size > 0 && view->buffer && gltf->image_bytes > g_bytes_get_size(view->buffer) / 2) {
        const uint8_t *start = g_bytes_get_data(view->buffer, NULL);
        return g_bytes_new_from_bytes(view->buffer, (size_t)(view->data - start), view->size);
    }
    return import_charge(gltf->import, view->size, gltf->error)
               ? g_bytes_new(view->data, view->size)
               : NULL;
}

static const char *find_image(Gltf *gltf, const Json *image) {
    const char *uri = NULL;
    if (!json_text(json_member(image, "uri"), &uri, gltf->error)) {
        return NULL;
    }
    if (uri && !is_data_uri(uri)) {
        g_autofree char *name = file_name(gltf->import, uri);
        return import_image_file(gltf->import, name);
    }
    GBytes *file = uri ? decode_data_uri(uri) : image_in_view(gltf, image);
    return file ? import_embedded_image(gltf->import, image->index, file) : NULL;
}

const char *gltf_image(Gltf *gltf, GltfItem *image) {
    if (!image->made) {
        image->made = (char *)find_image(gltf, &image->json);
    }
    if (image->made) {
        ModelImage *found = g_hash_table_lookup(gltf->import->model->images, image->made);
        found->is_gltf = true;
    }
    return image->made;
}
