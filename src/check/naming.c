#include "check/naming.h"

#include "base/text.h"
#include "material/texture_set.h"
#include "os/path.h"

#include <string.h>

// Roles that no slot of a material has.
static const struct {
    TextureRole role;
    const char *in_names, *in_folders;
} OTHER_WORDS[] = {
    {TEXTURE_LUT, "lut luts clut haldclut colorgrade colorgrading", "lut luts"},
    {TEXTURE_SPLAT, "splat splatmap weightmap blendmap controlmap alphamap", "splats alphamaps"},
    {TEXTURE_DATA, "flowmap heightmap", "heightmaps"},
    {TEXTURE_SKY, "sky skybox skydome hdri panorama pano equirect equirectangular cubemap envmap",
     "sky skies skybox skyboxes cubemaps hdri hdris"},
};
static const char SPRITE_WORDS[] =
    "ui gui hud icon icons sprite sprites cursor cursors font fonts "
    "menu menus interface frontend widgets button buttons btn crosshair "
    "crosshairs scrollbar checkbox slider spinner tooltip";
static const char STATE_WORDS[] = "hover hovered pressed disabled focus focused selected clicked";
static const char *const GREEN_WORDS[] = {[NORMAL_GREEN_UP] = "(?:opengl|ogl|gl)(?![a-z])",
                                          [NORMAL_GREEN_DOWN] = "(?:directx|dx)(?![a-z])"};

// The files of one stem in one folder.
typedef struct Kin {
    uint32_t slots; // a bit for the first slot of each member
    bool has_unnamed, has_states;
    bool has_letters; // such as rock_a and rock_b, beside which rock_d and rock_n are no maps
    Guide height, occlusion;
} Kin;

// Words are runs of letters, which a capital after a small letter parts too.
static bool has_word(const char *text, const char *words) {
    for (const char *at = text; *at;) {
        const char *end = at + 1;
        while (g_ascii_isalpha(*at) && g_ascii_isalpha(*end) &&
               !(g_ascii_isupper(*end) && g_ascii_islower(end[-1]))) {
            end++;
        }
        if (end - at > 1 && text_is_among(at, (size_t)(end - at), words)) {
            return true;
        }
        at = end;
    }
    return false;
}

// Only a whole name counts: "ui_mockup_level" is no folder of sprites.
static bool has_folder(const char *folders, const char *words) {
    for (const char *at = folders; *at; at += *at != '\0') {
        const size_t length = strcspn(at, "/");
        if (length > 0 && text_is_among(at, length, words)) {
            return true;
        }
        at += length;
    }
    return false;
}

static Kin *kin_of(GHashTable *families, const char *folder, const char *stem) {
    g_autofree char *key = g_strconcat(folder, "/", stem, NULL);
    Kin *kin = g_hash_table_lookup(families, key);
    if (!kin) {
        kin = g_new0(Kin, 1);
        g_hash_table_insert(families, g_steal_pointer(&key), kin);
    }
    return kin;
}

// Of a name that has no role; empty if that is a number.
static const char *last_word(const MapName *name) {
    return name->parent ? name->stem + strlen(name->parent) : "";
}

static bool is_variant(const MapName *name, const Kin *kin) {
    return kin->has_letters && strlen(name->phrase) == 1;
}

static void join_kin(GHashTable *families, const char *path, const MapName *name) {
    const MapRole *role = &name->role;
    const char *folder = name->folder;
    Kin *kin = kin_of(families, folder, name->stem);
    kin->has_unnamed |= role->kind == MAP_UNNAMED;
    kin->slots |= role->use_count ? 1U << role->uses[0].slot : 0;
    if (name->parent) {
        const char *last = last_word(name);
        Kin *parent = kin_of(families, folder, name->parent);
        parent->has_states |= text_is_among(last, strlen(last), STATE_WORDS);
        parent->has_letters |= text_is_among(last, strlen(last), "b c f w");
    }
    for (const MapUse *use = role->uses; use < role->uses + role->use_count; use++) {
        Guide *guide = use->slot == SLOT_HEIGHT      ? &kin->height
                       : use->slot == SLOT_OCCLUSION ? &kin->occlusion
                                                     : NULL;
        if (guide && !guide->path) {
            *guide = (Guide){path, use->channel};
        }
    }
}

static bool word_is_firm(const MapName *name, const Kin *kin, bool is_in_set) {
    const size_t length = strlen(name->phrase);
    const SlotKind slot = name->role.uses[0].slot;
    // A picture that has an alpha is often named so, and so is one of a metal.
    if (!name->is_last ||
        text_is_among(name->phrase, length, "alpha metal met mtl texture depth smooth")) {
        return false;
    }
    if (length <= 2 && !g_str_equal(name->phrase, "ao")) {
        return is_in_set && slot == SLOT_NORMALS && (kin->slots & 1U << SLOT_COLOR);
    }
    return text_is_among(name->phrase, length, "rough gloss glow bump")
               ? (kin->slots & ~(1U << slot)) != 0
               : name->role.doubt == DOUBT_NONE || is_in_set;
}

static NameHint hint_of_map(const MapName *name, const Kin *kin) {
    const MapRole *role = &name->role;
    NameHint hint = {.purpose = purpose_of_uses(role->uses, role->use_count),
                     .says_bump = strstr(name->phrase, "bump") != NULL,
                     .green = role->green};
    const bool has_others = (kin->slots & ~(1U << role->uses[0].slot)) != 0 ||
                            (kin->has_unnamed && role->uses[0].slot != SLOT_COLOR);
    const bool is_in_set = has_others && !is_variant(name, kin);
    hint.is_firm = word_is_firm(name, kin, is_in_set);
    hint.purpose.source = is_in_set && role->doubt != DOUBT_NONE ? SOURCE_SET : SOURCE_NAME;
    hint.purpose.is_on_surface = is_in_set;
    hint.purpose.is_sure = hint.is_firm || is_in_set;
    hint.purpose.is_albedo = hint.purpose.role == TEXTURE_COLOR && hint.purpose.is_sure;
    if (hint.purpose.role == TEXTURE_NORMAL) {
        hint.purpose.guide = kin->height.path ? kin->height : kin->occlusion;
    }
    return hint;
}

// Also at the end of a longer word, as in colormask.
static bool has_mask_word(const char *base) {
    g_autofree char *lower = g_ascii_strdown(base, -1);
    const char *found = g_strrstr(lower, "mask");
    return found && (has_word(base, "mask masks") || !g_ascii_isalpha(found[4])) &&
           !has_word(base, "damask gasmask");
}

static TextureRole other_role(const char *base, const char *folders, const MapName *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(OTHER_WORDS); i++) {
        if (has_word(base, OTHER_WORDS[i].in_names) ||
            has_folder(folders, OTHER_WORDS[i].in_folders)) {
            return OTHER_WORDS[i].role;
        }
    }
    const bool is_undrawn = name->role.kind == MAP_UNDRAWN;
    if (has_mask_word(base) || has_folder(folders, "masks")) {
        return name->role.kind == MAP_FOR_SLOTS && name->is_last ? TEXTURE_UNKNOWN : TEXTURE_MASK;
    }
    return is_undrawn && name->role.doubt == DOUBT_NONE ? TEXTURE_DATA : TEXTURE_UNKNOWN;
}

static char *folders_below(const char *folder, const char *root) {
    char *below = path_relative(root, folder);
    if (!path_leads_up(below)) {
        return below;
    }
    g_free(below);
    return g_path_get_basename(folder);
}

// Such as rock_gm and rock_sm, the glow and the shine of the rock beside them.
static bool is_short_for_a_map(const MapName *name, GHashTable *families) {
    const char *last = last_word(name);
    return strlen(last) == 2 && last[1] == 'm' &&
           kin_of(families, name->folder, name->parent)->has_unnamed;
}

static NameHint hint_of(const char *path, const char *folders, const MapName *name,
                        GHashTable *families) {
    const Kin *kin = kin_of(families, name->folder, name->stem);
    const bool is_map = name->role.kind == MAP_FOR_SLOTS;
    NameHint hint = is_map ? hint_of_map(name, kin) : (NameHint){.green = name->role.green};
    g_autofree char *base = g_path_get_basename(path);
    // The "normal" of an icon or a button is one of its states.
    const bool is_interface = kin->has_states || name->role.kind == MAP_PREVIEW ||
                              has_word(base, STATE_WORDS) || has_folder(folders, SPRITE_WORDS) ||
                              has_word(base, SPRITE_WORDS);
    hint.is_firm &= !is_interface;
    const TextureRole other = hint.is_firm ? TEXTURE_UNKNOWN : other_role(base, folders, name);
    // The content cannot tell a variant's colour from its glow or its shine.
    if (is_map && is_variant(name, kin) && texture_role_usage(hint.purpose.role) == USAGE_COLOR) {
        hint.purpose = (Purpose){0};
    }
    const uint32_t maps = 1U << SLOT_NORMALS | 1U << SLOT_ROUGHNESS | 1U << SLOT_METALLIC |
                          1U << SLOT_OCCLUSION | 1U << SLOT_GLOSS | 1U << SLOT_SPECULAR;
    if (other && !(is_interface && other == TEXTURE_SKY)) {
        hint = (NameHint){.purpose = {.role = other, .source = SOURCE_NAME}, .green = hint.green};
    } else if (!is_map && !is_interface && name->role.kind == MAP_UNNAMED && (kin->slots & maps) &&
               !(kin->slots & 1U << SLOT_COLOR)) {
        hint.purpose =
            (Purpose){.role = TEXTURE_COLOR, .source = SOURCE_SET, .is_on_surface = true};
    }
    if (!hint.purpose.role && is_short_for_a_map(name, families)) {
        hint.purpose = (Purpose){.role = TEXTURE_DATA, .source = SOURCE_SET, .is_on_surface = true};
    }
    // At the start of a name, as in gl_normals, those letters stand for something else.
    if (text_is_among(base, strcspn(base, "_-. "), "gl dx")) {
        hint.green = NORMAL_GREEN_AUTO;
    }
    hint.is_interface = is_interface;
    return hint;
}

NameHint *name_hints_find(const char *const *paths, uint32_t path_count, const char *const *roots,
                          uint32_t count) {
    g_autofree MapName *names = texture_names_find(paths, path_count);
    g_autoptr(GHashTable) families = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (uint32_t i = 0; i < path_count; i++) {
        join_kin(families, paths[i], &names[i]);
    }
    NameHint *hints = g_new0(NameHint, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        g_autofree char *folders = folders_below(names[i].folder, roots[i]);
        hints[i] = hint_of(paths[i], folders, &names[i], families);
    }
    return hints;
}

char *name_with_other_green(const char *name, NormalGreen green) {
    g_autoptr(GRegex) word =
        g_regex_new(GREEN_WORDS[green], G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(word, name, -1, 0, green == NORMAL_GREEN_UP ? "DX" : "GL", 0,
                                   NULL);
}
