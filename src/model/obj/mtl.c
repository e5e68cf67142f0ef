#include "model/obj/mtl.h"

#include "base/limits.h"
#include "base/text.h"
#include "mip/texel.h"
#include "model/obj/words.h"
#include "model/sound.h"
#include "os/file.h"

#include <string.h>

// Blender packs its own physically based material into the old keys.
typedef enum MtlWriter {
    WRITER_ANY,
    WRITER_OLD_BLENDER, // before 3.2, whose first line has no version
    WRITER_BLENDER,
} MtlWriter;

// The material that is being read. A number that the file has not given is NaN.
typedef struct MtlDraft {
    MtlMaterial made;
    float diffuse[3], dissolve, transparency, shininess, roughness;
    float ambient, lighting_model;
    MtlWriter writer;
} MtlDraft;

// What the options before a map's file name say.
typedef struct MapOptions {
    Slot slot;
    float bump_strength;
} MapOptions;

MtlMaterial mtl_default(const char *name) {
    MtlMaterial made = {.material = material_default()};
    made.material.name = text_intern(name);
    made.material.color = (Color){153, 153, 153, UINT8_MAX};
    made.material.uv_origin = UV_ORIGIN_BOTTOM_LEFT;
    return made;
}

static MtlWriter writer_of(const char *text) {
    return g_str_has_prefix(text, "# Blender MTL") ? WRITER_OLD_BLENDER
           : g_str_has_prefix(text, "# Blender ")  ? WRITER_BLENDER
                                                   : WRITER_ANY;
}

static MtlDraft start_draft(const char *name, MtlWriter writer) {
    return (MtlDraft){.made = mtl_default(name),
                      .diffuse = {NAN, NAN, NAN},
                      .dissolve = NAN,
                      .transparency = NAN,
                      .shininess = NAN,
                      .roughness = NAN,
                      .writer = writer};
}

static float share_or(float value, float otherwise) {
    return isnan(value) ? otherwise : clamp_unit(value);
}

// `d` is the format's own. Exporters disagree on which end of `Tr` is clear.
static float settle_opacity(MtlDraft *draft) {
    if (isnan(draft->dissolve) && draft->transparency >= 1) {
        draft->made.doubt = "has \"Tr 1\" and no \"d\", and is shown opaque";
        return 1;
    }
    if (draft->dissolve <= 0 && !draft->made.material.slots[SLOT_OPACITY].image) {
        draft->made.doubt = "has \"d 0\", which makes it invisible; \"d 1\" is opaque";
    }
    // Beside a map, a 0 is only an exporter's stand-in.
    const bool is_stand_in = draft->dissolve <= 0 && !draft->made.doubt;
    return is_stand_in ? 1 : share_or(draft->dissolve, 1 - share_or(draft->transparency, 0));
}

static void settle_highlight(const MtlDraft *draft, Physical *physical) {
    if (draft->shininess >= 0 && draft->writer == WRITER_ANY) {
        // Blinn-Phong's exponent as the roughness whose highlight is as wide.
        physical->roughness = powf(2 / (draft->shininess + 2), 0.25F);
    } else if (draft->shininess >= 0) {
        physical->roughness =
            1 - sqrtf(draft->shininess / (draft->writer == WRITER_BLENDER ? 1000.0F : 900.0F));
    }
    physical->roughness = share_or(draft->roughness, physical->roughness);
    const bool reflects = draft->lighting_model == 3 || draft->lighting_model == 6;
    if (draft->writer != WRITER_ANY && reflects && isnan(draft->roughness)) {
        physical->metallic = draft->ambient;
    }
}

static MtlMaterial finish_draft(MtlDraft *draft) {
    Material *material = &draft->made.material;
    Slot *slots = material->slots;
    float color[4] = {[3] = settle_opacity(draft)};
    draft->made.has_color = !isnan(draft->diffuse[0]);
    for (size_t i = 0; i < 3; i++) {
        color[i] = share_or(draft->diffuse[i], 0.6F);
    }
    material->color = color_from_floats(color);
    settle_highlight(draft, &material->physical);
    import_settle_classic(material);
    // The base colour's sampler is the material's, for the maps that an option adds.
    material->sampling = slots[SLOT_COLOR].image ? slots[SLOT_COLOR].sampling : material->sampling;
    slots[SLOT_COLOR].has_sampling = false;
    return draft->made;
}

// An option has one to three numbers, and the last word is the file's name even if it is "1".
static uint32_t read_option_numbers(Cursor *cursor, uint32_t most, float *values) {
    uint32_t count = 0;
    float value = 0;
    for (Cursor next = *cursor; count < most && cursor_number(&next, &value) &&
                                fabsf(value) <= COORDINATE_MOST && cursor_has_word(&next);
         *cursor = next) {
        values[count++] = value;
    }
    return count;
}

// False if the cursor is not at an option.
static bool read_option(Import *import, Cursor *cursor, MapOptions *options) {
    Cursor next = *cursor;
    const Word option = cursor_word(&next);
    float(*rows)[3] = options->slot.transform;
    float numbers[3] = {0, 0, 0};
    if (word_is(option, "-s")) {
        numbers[0] = numbers[1] = 1;
        read_option_numbers(&next, 3, numbers);
        rows[0][0] = numbers[0];
        rows[1][1] = numbers[1];
    } else if (word_is(option, "-o")) {
        read_option_numbers(&next, 3, numbers);
        rows[0][2] = numbers[0];
        rows[1][2] = numbers[1];
    } else if (word_is(option, "-bm")) {
        read_option_numbers(&next, 1, &options->bump_strength);
    } else if (word_is(option, "-clamp")) {
        const Wrap wrap = word_is_among(cursor_word(&next), "on 1") ? WRAP_CLAMP : WRAP_REPEAT;
        options->slot.sampling.wrap_u = options->slot.sampling.wrap_v = wrap;
    } else if (word_is(option, "-imfchan")) {
        const Word channel = cursor_word(&next);
        options->slot.channel = word_is(channel, "r")           ? SLOT_RED
                                : word_is(channel, "g")         ? SLOT_GREEN
                                : word_is(channel, "b")         ? SLOT_BLUE
                                : word_is_among(channel, "m a") ? SLOT_ALPHA
                                : word_is(channel, "l")         ? SLOT_RED
                                                                : SLOT_RGBA;
    } else if (word_is_among(option, "-blendu -blendv -cc -type -texres -colorspace")) {
        cursor_word(&next);
    } else if (word_is_among(option, "-mm -t -boost")) {
        const bool is_range = word_is(option, "-mm");
        numbers[1] = is_range;
        read_option_numbers(&next, is_range ? 2 : 3, numbers);
        if (numbers[0] != 0 || numbers[1] != (float)is_range) {
            import_leave_out(import, "the map option %.*s", option.length, option.start);
        }
    } else {
        return false;
    }
    *cursor = next;
    return true;
}

// A name may have spaces and a `#`. Options or a comment may also follow it.
static char *read_file_name(Import *import, Cursor *cursor, MapOptions *options) {
    cursor_has_word(cursor);
    Cursor whole = *cursor;
    Word name = cursor_rest(&whole);
    bool has_extension = false;
    for (Word word; (word = cursor_word(cursor)).length > 0;) {
        has_extension |= memchr(word.start + 1, '.', (size_t)word.length - 1) != NULL;
        if (has_extension && (!cursor_has_word(cursor) || read_option(import, cursor, options))) {
            name.length = (int)(word.start + word.length - name.start);
            break;
        }
    }
    while (read_option(import, cursor, options)) {
    }
    return word_unquote(name);
}

// Exporters write a map's path from the MTL file, and sometimes from the model.
static const char *find_image(Import *import, const char *folder, const char *name) {
    Import beside_library = *import;
    beside_library.folder = folder;
    const bool is_there = file_exists(import_find_file(&beside_library, name));
    return import_image_file(is_there ? &beside_library : import, name);
}

static SlotKind slot_of(Word key, MtlWriter writer) {
    static const char *const keys[SLOT_COUNT] = {[SLOT_COLOR] = "map_Kd",
                                                 [SLOT_NORMALS] = "norm map_norm map_Kn map_normal",
                                                 [SLOT_OPACITY] = "map_d map_opacity",
                                                 [SLOT_METALLIC] = "map_Pm",
                                                 [SLOT_ROUGHNESS] = "map_Pr",
                                                 [SLOT_OCCLUSION] = "map_ao map_Po",
                                                 [SLOT_EMISSIVE] = "map_Ke map_emissive",
                                                 [SLOT_SPECULAR] = "map_Ks",
                                                 [SLOT_GLOSS] = "map_Ns"};
    if (writer != WRITER_ANY && word_is_among(key, "map_Ns map_refl refl")) {
        return word_is(key, "map_Ns") ? SLOT_ROUGHNESS : SLOT_METALLIC;
    }
    if (writer == WRITER_BLENDER && word_is(key, "map_bump")) {
        return SLOT_NORMALS;
    }
    SlotKind kind = 0;
    while (kind < SLOT_COUNT && !(keys[kind] && word_is_among(key, keys[kind]))) {
        kind++;
    }
    return kind;
}

static void read_map(Import *import, const char *folder, Word key, Cursor *cursor,
                     MtlDraft *draft) {
    MtlMaterial *made = &draft->made;
    MapOptions options = {.slot = SLOT_EMPTY, .bump_strength = 1};
    options.slot.has_sampling = true;
    options.slot.sampling = made->material.sampling;
    while (read_option(import, cursor, &options)) {
    }
    g_autofree char *name = read_file_name(import, cursor, &options);
    // A map with no file is written as nothing, or as a dot.
    if (name[strspn(name, "./\\")] == '\0') {
        return;
    }
    options.slot.image = find_image(import, folder, name);
    const SlotKind kind = slot_of(key, draft->writer);
    if (kind < SLOT_COUNT) {
        options.slot.channel =
            slot_info(kind)->role == ROLE_DATA ? options.slot.channel : SLOT_RGBA;
        made->material.slots[kind] = options.slot;
        made->material.bump_strength =
            kind == SLOT_NORMALS ? options.bump_strength : made->material.bump_strength;
    } else if (word_is_among(key, "bump map_bump")) {
        made->bump = options.slot.image;
    } else if (!word_is(key, "map_Ka")) { // the texture again, for a light that engines lack
        import_leave_out(import, "%.*s", MIN(key.length, 20), key.start);
    }
}

static void read_numbers(Import *import, Word key, Cursor *cursor, MtlDraft *draft) {
    Physical *physical = &draft->made.material.physical;
    const struct {
        const char *key;
        float *values;
        uint32_t count;
    } keys[] = {{"Kd", draft->diffuse, 3},     {"Ke", physical->emissive, 3},
                {"d", &draft->dissolve, 1},    {"Tr", &draft->transparency, 1},
                {"Ns", &draft->shininess, 1},  {"Pr", &draft->roughness, 1},
                {"Pm", &physical->metallic, 1}};
    if (word_is(key, "Ka")) {
        cursor_numbers(cursor, 1, &draft->ambient);
    } else if (word_is(key, "illum")) {
        cursor_numbers(cursor, 1, &draft->lighting_model);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (word_is(key, keys[i].key)) {
            const uint32_t count = cursor_numbers(cursor, keys[i].count, keys[i].values);
            for (uint32_t j = 1; count == 1 && j < keys[i].count; j++) {
                keys[i].values[j] = keys[i].values[0];
            }
            if (count != 1 && count != keys[i].count) {
                import_leave_out(import, "a \"%s\" that is not in plain numbers", keys[i].key);
            }
            return;
        }
    }
    // Nearly every file has the first of these, at values that mean nothing outside a ray tracer.
    float amount = 0;
    if (!word_is_among(key, "Ka Ks Ni Tf Kt Km illum sharpness Pcr anisor") &&
        !(cursor_number(cursor, &amount) && amount == 0)) {
        import_leave_out(import, "\"%.*s\" lines", MIN(key.length, 20), key.start);
    }
}

// Any line but `newmtl`.
static void read_statement(Import *import, const char *folder, Word key, Cursor *cursor,
                           MtlDraft *draft) {
    if (!draft->made.material.name) {
        import_leave_out(import, "MTL lines before the first \"newmtl\"");
    }
    if (g_ascii_strncasecmp(key.start, "map_", 4) == 0 ||
        word_is_among(key, "bump norm disp decal refl")) {
        read_map(import, folder, key, cursor, draft);
    } else {
        read_numbers(import, key, cursor, draft);
    }
}

// The draft from before the first `newmtl` has no name, and is dropped.
static bool keep_draft(MtlDraft *draft, const char *path, GArray *materials, Error *error) {
    if (draft->made.material.name) {
        const MtlMaterial made = finish_draft(draft);
        g_array_append_val(materials, made);
    }
    return materials->len <= LIMIT_MATERIALS ||
           FAIL(error, "%s: its materials are over the limit of %d", path, LIMIT_MATERIALS);
}

bool mtl_read(Import *import, const char *path, GArray *materials, Error *error) {
    g_autoptr(GBytes) file = file_read(path, error);
    if (!file) {
        return false;
    }
    size_t size = 0;
    const char *bytes = g_bytes_get_data(file, &size);
    if (text_is_utf16(bytes)) {
        return FAIL(error, "%s: " NOT_UTF8, path);
    }
    g_autoptr(GString) text = g_string_append_c(g_string_new_len(bytes, (gssize)size), '\n');
    g_autofree char *folder = g_path_get_dirname(path);
    MtlDraft draft = start_draft(NULL, writer_of(text->str + text_mark_size(bytes)));
    for (Cursor cursor = {text->str + text_mark_size(bytes), 0}; cursor.at < text->str + text->len;
         cursor_next_line(&cursor)) {
        const Word key = cursor_word(&cursor);
        if (word_is(key, "newmtl")) {
            if (!keep_draft(&draft, path, materials, error)) {
                return false;
            }
            g_autofree char *name = word_unquote(cursor_rest(&cursor));
            draft = start_draft(name, draft.writer);
        } else if (key.length > 0) {
            read_statement(import, folder, key, &cursor, &draft);
        }
    }
    return keep_draft(&draft, path, materials, error);
}
