#include "render/blocks.h"

#include "gpu/pipeline.h"

// `prefix` is what OpenGL puts before the member's name.
// NOLINTBEGIN(bugprone-macro-parentheses): it is a string literal, joined to the next
#define FIELD(type, prefix, member)                                                                \
    { prefix #member, offsetof(type, member), 0 }
#define ARRAY(type, prefix, member)                                                                \
    { prefix #member "[0]", offsetof(type, member), sizeof((type *)0)->member[0] }
#define UNIT(prefix, unit, member)                                                                 \
    { prefix "units[" #unit "]." #member, offsetof(MaterialBlock, units[unit].member), 0 }
// NOLINTEND(bugprone-macro-parentheses)
#define UNIT_FIELDS(prefix, unit)                                                                  \
    UNIT(prefix, unit, uv_matrix), UNIT(prefix, unit, channels), UNIT(prefix, unit, uv_offset),    \
        UNIT(prefix, unit, uv_set), UNIT(prefix, unit, array_layer), UNIT(prefix, unit, op),       \
        UNIT(prefix, unit, levels_blended), UNIT(prefix, unit, lod_bias),                          \
        UNIT(prefix, unit, anisotropy)
// With two units, so that their stride is checked too.
#define MATERIAL_FIELDS(prefix)                                                                    \
    FIELD(MaterialBlock, prefix, color), FIELD(MaterialBlock, prefix, normal_scale),               \
        FIELD(MaterialBlock, prefix, alpha_cutoff), FIELD(MaterialBlock, prefix, alpha_compare),   \
        FIELD(MaterialBlock, prefix, reflectivity), UNIT_FIELDS(prefix, 0), UNIT_FIELDS(prefix, 1)
#define MATERIAL_SIZE (sizeof(MaterialBlock) + 2 * sizeof(UnitBlock))
#define TWO_UNITS "#define TEXTURED 0\n#define LAYERS 1\n#define LAST_UNIT 1\n"

static const LayoutField VIEW[] = {
    FIELD(ViewBlock, "View.", view_projection),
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
    FIELD(ViewBlock, "View.", focal),
    FIELD(ViewBlock, "View.", near),
    FIELD(ViewBlock, "View.", exposure),
    FIELD(ViewBlock, "View.", samples),
    FIELD(ViewBlock, "View.", probe_page),
    {0},
};

static const LayoutField FIRST_MATERIAL[] = {MATERIAL_FIELDS("first."), {0}};
static const LayoutField MATERIALS[] = {MATERIAL_FIELDS("materials[0]."), {0}};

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
    {"instances[0].rows[0]", offsetof(Instance, transform), sizeof(vec2)},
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

static const struct {
    Layout layout;
    ProgramSource source; // one that uses the block
} BLOCKS[] = {
    {{"View", false, sizeof(ViewBlock), VIEW}, {.compute = "cull.comp"}},
    {{"FirstMaterial", false, MATERIAL_SIZE, FIRST_MATERIAL},
     {"surface.vert", "surface.frag", .defines = TWO_UNITS}},
    {{"Materials", true, MATERIAL_SIZE, MATERIALS},
     {"surface.vert", "surface.frag", .defines = TWO_UNITS "#define MANY_MATERIALS\n"}},
    {{"Objects", true, sizeof(MovingObject), OBJECTS}, {.compute = "cull.comp"}},
    {{"Instances", true, sizeof(Instance), INSTANCES}, {.compute = "cull.comp"}},
    {{"Commands", true, sizeof(DrawCommand), COMMANDS}, {.compute = "cull.comp"}},
    {{"Clusters", true, sizeof(Cluster), CLUSTERS}, {.compute = "cull.comp"}},
    {{"Cull", false, sizeof(CullBlock), CULL}, {.compute = "cull.comp"}},
    {{"Sort", false, sizeof(SortBlock), SORT}, {.compute = "sort.comp"}},
    {{"Flat", false, sizeof(FlatBlock), FLAT}, {.vertex = "flat.vert", .fragment = "flat.frag"}},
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
