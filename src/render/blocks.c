#include "render/blocks.h"

#include "gpu/pipeline.h"

// `prefix` is what OpenGL puts before the member's name.
// NOLINTBEGIN(bugprone-macro-parentheses): `prefix` is a string literal, joined to the next
#define FIELD(type, prefix, member)                                                                \
    { .name = prefix #member, .offset = offsetof(type, member) }
#define ARRAY(type, prefix, member)                                                                \
    {                                                                                              \
        .name = prefix #member "[0]", .offset = offsetof(type, member),                            \
        .stride = sizeof((type *)0)->member[0]                                                     \
    }
#define UNIT(prefix, unit, member)                                                                 \
    {                                                                                              \
        .name = prefix "units[" #unit "]." #member,                                                \
        .offset = offsetof(MaterialBlock, units[unit].member)                                      \
    }
// NOLINTEND(bugprone-macro-parentheses)
#define UNIT_FIELDS(prefix, unit)                                                                  \
    UNIT(prefix, unit, uv_matrix), UNIT(prefix, unit, channels), UNIT(prefix, unit, scroll),       \
        UNIT(prefix, unit, scroll_turn), UNIT(prefix, unit, uv_offset),                            \
        UNIT(prefix, unit, uv_set), UNIT(prefix, unit, array_layer), UNIT(prefix, unit, op),       \
        UNIT(prefix, unit, levels_blended), UNIT(prefix, unit, lod_bias),                          \
        UNIT(prefix, unit, anisotropy), UNIT(prefix, unit, mean)
// With two units, so that their stride is checked too.
#define MATERIAL_FIELDS(prefix)                                                                    \
    FIELD(MaterialBlock, prefix, color), FIELD(MaterialBlock, prefix, normal_scale),               \
        FIELD(MaterialBlock, prefix, alpha_cutoff), FIELD(MaterialBlock, prefix, alpha_compare),   \
        FIELD(MaterialBlock, prefix, factors), FIELD(MaterialBlock, prefix, emission),             \
        FIELD(MaterialBlock, prefix, reflectivity), FIELD(MaterialBlock, prefix, specular),        \
        FIELD(MaterialBlock, prefix, metallic_channel),                                            \
        FIELD(MaterialBlock, prefix, roughness_channel),                                           \
        FIELD(MaterialBlock, prefix, occlusion_channel), UNIT_FIELDS(prefix, 0),                   \
        UNIT_FIELDS(prefix, 1)
#define MATERIAL_SIZE (sizeof(MaterialBlock) + 2 * sizeof(UnitBlock))
#define TWO_UNITS "#define TEXTURED 0\n#define LAYERS 1\n#define LAST_UNIT 1\n"

static const LayoutField VIEW[] = {
    FIELD(ViewBlock, "View.", view_projection),
    FIELD(ViewBlock, "View.", to_shadow_map),
    FIELD(ViewBlock, "View.", eye),
    FIELD(ViewBlock, "View.", light),
    FIELD(ViewBlock, "View.", background),
    FIELD(ViewBlock, "View.", ray_right),
    FIELD(ViewBlock, "View.", ray_up),
    FIELD(ViewBlock, "View.", ray_forward),
    ARRAY(ViewBlock, "View.", planes),
    ARRAY(ViewBlock, "View.", mip_colors),
    FIELD(ViewBlock, "View.", ticks),
    FIELD(ViewBlock, "View.", frame_size),
    FIELD(ViewBlock, "View.", sky_turn),
    FIELD(ViewBlock, "View.", time),
    FIELD(ViewBlock, "View.", light_intensity),
    FIELD(ViewBlock, "View.", focal),
    FIELD(ViewBlock, "View.", near),
    FIELD(ViewBlock, "View.", shadow_texel),
    FIELD(ViewBlock, "View.", exposure),
    FIELD(ViewBlock, "View.", samples),
    FIELD(ViewBlock, "View.", probe_page),
    FIELD(ViewBlock, "View.", weighed_layer),
    {0},
};

static const LayoutField FIRST_MATERIAL[] = {MATERIAL_FIELDS("first."), {0}};
static const LayoutField MATERIALS[] = {MATERIAL_FIELDS("materials[0]."), {0}};

#define SHEET(index)                                                                               \
    FIELD(TerrainBlock, "Terrain.", sheets[index].mean),                                           \
        FIELD(TerrainBlock, "Terrain.", sheets[index].slice),                                      \
        FIELD(TerrainBlock, "Terrain.", sheets[index].tiles_a_metre),                              \
        FIELD(TerrainBlock, "Terrain.", sheets[index].stack_members)
#define FOUR_SHEETS(a, b, c, d) SHEET(a), SHEET(b), SHEET(c), SHEET(d)

static const LayoutField TERRAIN[] = {
    FOUR_SHEETS(0, 1, 2, 3),
    FOUR_SHEETS(4, 5, 6, 7),
    FOUR_SHEETS(8, 9, 10, 11),
    FOUR_SHEETS(12, 13, 14, 15),
    FIELD(TerrainBlock, "Terrain.", first_tile_metres),
    FIELD(TerrainBlock, "Terrain.", bump_strength),
    {0},
};

static const LayoutField OBJECTS[] = {
    FIELD(MovingObject, "objects[0].", position),
    FIELD(MovingObject, "objects[0].", radius),
    FIELD(MovingObject, "objects[0].", speed_low),
    FIELD(MovingObject, "objects[0].", speed_high),
    FIELD(MovingObject, "objects[0].", rotation),
    FIELD(MovingObject, "objects[0].", index),
    FIELD(MovingObject, "objects[0].", scale),
    FIELD(MovingObject, "objects[0].", material),
    FIELD(MovingObject, "objects[0].", orbit_center),
    FIELD(MovingObject, "objects[0].", orbit_axis),
    {0},
};

static const LayoutField INSTANCES[] = {
    {.name = "instances[0].rows[0]",
     .offset = offsetof(Instance, transform),
     .stride = sizeof(vec2)},
    FIELD(Instance, "instances[0].", object),
    FIELD(Instance, "instances[0].", material),
    {0},
};

static const LayoutField COMMANDS[] = {
    FIELD(DrawCommand, "commands[0].", index_count),
    FIELD(DrawCommand, "commands[0].", instance_count),
    FIELD(DrawCommand, "commands[0].", first_index),
    FIELD(DrawCommand, "commands[0].", base_vertex),
    FIELD(DrawCommand, "commands[0].", base_instance),
    {0},
};

static const LayoutField CLUSTERS[] = {
    FIELD(Cluster, "clusters[0].", box_center),
    FIELD(Cluster, "clusters[0].", first),
    FIELD(Cluster, "clusters[0].", box_reach),
    FIELD(Cluster, "clusters[0].", count),
    {0},
};

static const LayoutField CULL[] = {
    ARRAY(CullBlock, "Cull.", levels),
    FIELD(CullBlock, "Cull.", phase),
    FIELD(CullBlock, "Cull.", level),
    {0},
};

static const LayoutField SORT[] = {
    FIELD(SortBlock, "Sort.", box_center), FIELD(SortBlock, "Sort.", object_count),
    FIELD(SortBlock, "Sort.", first_run),  FIELD(SortBlock, "Sort.", last_run),
    FIELD(SortBlock, "Sort.", stride),     {0},
};

static const LayoutField FLAT[] = {
    FIELD(FlatBlock, "", uv_corner),     FIELD(FlatBlock, "", uv_size),
    FIELD(FlatBlock, "", level),         FIELD(FlatBlock, "", exposure),
    FIELD(FlatBlock, "", taps),          FIELD(FlatBlock, "", is_hdr),
    FIELD(FlatBlock, "", premultiplied), {0},
};

static const LayoutField PATCH[] = {
    FIELD(PatchBlock, "", channel),
    FIELD(PatchBlock, "", uv_corner),
    FIELD(PatchBlock, "", uv_size),
    FIELD(PatchBlock, "", even_square),
    FIELD(PatchBlock, "", odd_square),
    FIELD(PatchBlock, "", square),
    FIELD(PatchBlock, "", gain),
    FIELD(PatchBlock, "", taps),
    FIELD(PatchBlock, "", marks_level),
    FIELD(PatchBlock, "", holds_numbers),
    FIELD(PatchBlock, "", premultiplied),
    FIELD(PatchBlock, "", blends),
    {0},
};

static const LayoutField SKY_STEP[] = {
    FIELD(SkyStepBlock, "", face_right),
    FIELD(SkyStepBlock, "", face_down),
    FIELD(SkyStepBlock, "", face_middle),
    ARRAY(SkyStepBlock, "", shares),
    FIELD(SkyStepBlock, "", side),
    FIELD(SkyStepBlock, "", level),
    FIELD(SkyStepBlock, "", spread),
    FIELD(SkyStepBlock, "", taps),
    {0},
};

static const struct {
    Layout layout;
    ProgramSource source; // one that uses the block
} BLOCKS[] = {
    {.layout = {.block = "View", .size = sizeof(ViewBlock), .fields = VIEW},
     .source = {.compute = "cull.comp"}},
    {.layout = {.block = "FirstMaterial", .size = MATERIAL_SIZE, .fields = FIRST_MATERIAL},
     .source = {.vertex = "surface.vert", .fragment = "surface.frag", .defines = TWO_UNITS}},
    {.layout =
         {.block = "Materials", .is_storage = true, .size = MATERIAL_SIZE, .fields = MATERIALS},
     .source = {.vertex = "surface.vert",
                .fragment = "surface.frag",
                .defines = TWO_UNITS "#define MANY_MATERIALS\n"}},
    {.layout = {.block = "Terrain", .size = sizeof(TerrainBlock), .fields = TERRAIN},
     .source = {.vertex = "surface.vert",
                .fragment = "surface.frag",
                .defines = "#define TERRAIN 1\n"}},
    {.layout =
         {.block = "Objects", .is_storage = true, .size = sizeof(MovingObject), .fields = OBJECTS},
     .source = {.compute = "cull.comp"}},
    {.layout =
         {.block = "Instances", .is_storage = true, .size = sizeof(Instance), .fields = INSTANCES},
     .source = {.compute = "cull.comp"}},
    {.layout =
         {.block = "Commands", .is_storage = true, .size = sizeof(DrawCommand), .fields = COMMANDS},
     .source = {.compute = "cull.comp"}},
    {.layout =
         {.block = "Clusters", .is_storage = true, .size = sizeof(Cluster), .fields = CLUSTERS},
     .source = {.compute = "cull.comp"}},
    {.layout = {.block = "Cull", .size = sizeof(CullBlock), .fields = CULL},
     .source = {.compute = "cull.comp"}},
    {.layout = {.block = "Sort", .size = sizeof(SortBlock), .fields = SORT},
     .source = {.compute = "sort.comp"}},
    {.layout = {.block = "Flat", .size = sizeof(FlatBlock), .fields = FLAT},
     .source = {.vertex = "flat.vert", .fragment = "flat.frag"}},
    {.layout = {.block = "Patch", .size = sizeof(PatchBlock), .fields = PATCH},
     .source = {.vertex = "flat.vert", .fragment = "patch.frag"}},
    {.layout = {.block = "SkyStep", .size = sizeof(SkyStepBlock), .fields = SKY_STEP},
     .source = {.vertex = "flat.vert", .fragment = "sky_filter.frag"}},
};

bool blocks_check(Programs *programs, Error *error) {
    for (size_t i = 0; i < G_N_ELEMENTS(BLOCKS); i++) {
        const Program *program = programs_get(programs, BLOCKS[i].source, error);
        if (!program || !layout_check(&BLOCKS[i].layout, program, error)) {
            return false;
        }
    }
    return true;
}
