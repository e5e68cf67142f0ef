// The numbers that C and GLSL must agree on. Both include this file.

// Vertex attributes
#define ATTRIBUTE_POSITION 0
#define ATTRIBUTE_UV 1
#define ATTRIBUTE_NORMAL 2
#define ATTRIBUTE_TANGENT 3
#define ATTRIBUTE_COLOR 4
#define ATTRIBUTE_ROW_X 5
#define ATTRIBUTE_ROW_Y 6
#define ATTRIBUTE_ROW_Z 7
#define ATTRIBUTE_OBJECT 8
#define ATTRIBUTE_MATERIAL 9
#define ATTRIBUTE_SECOND_UV 10

// Uniform blocks
#define BLOCK_VIEW 0
#define BLOCK_MATERIAL 1
#define BLOCK_DISPATCH 2 // of whichever compute shader runs, or step of filtering the sky
#define BLOCK_TERRAIN 3

// Storage buffers; OpenGL promises 8
#define STORAGE_MATERIALS 0
#define STORAGE_OBJECTS 1
#define STORAGE_INSTANCES 2
#define STORAGE_COMMANDS 3
#define STORAGE_CLUSTERS 4
#define STORAGE_WAS_VISIBLE 5
#define STORAGE_PYRAMID 6
#define STORAGE_KEYS 7

// Texture units. A material's images take as many of the first as they need. OpenGL promises 80
// units, of which one shader may read only 16.
#define UNIT_SKY_SPECULAR 27
#define UNIT_SKY_IRRADIANCE 28
#define UNIT_BRDF_TABLE 29
#define UNIT_ENVIRONMENT 30
#define UNIT_DEPTH 31
#define UNIT_SHADOW_MAP 32
#define UNIT_REFLECTION 33
#define TERRAIN_LAYERS 8
#define UNIT_COLOR_STACKS 34 // as many as there are layers, at most
#define UNIT_RELIEF_STACKS 42

#define RIPPLE_REACH 0.04 // the most that water shifts its reflection, as a share of the frame

// Level n of the sky's specular cube is for a roughness of SCALE (GROWTH^n - 1).
#define SKY_LEVELS 5
#define SKY_ROUGHNESS_SCALE 0.25
#define SKY_ROUGHNESS_GROWTH 1.39
#define SKY_BLURS 7 // the blurred copies that those levels are mixed from
#define BRDF_TABLE_SIDE 32

// The pages of the pixel probe. Each texture unit has one.
#define PROBE_SURFACE 0
#define PROBE_MATTER 1
#define PROBE_FIRST_UNIT 2

#define LEAST_DENSITY 16 // texels a metre, of the first colour; each other has twice the last
#define MIP_COLORS 12
#define VIEW_PLANES 6 // four sides, the near plane and the mirror's
#define PLANE_MIRROR 5

#define CLUSTER_SIZE 256
#define PYRAMID_GROUP_SIDE 8
#define PYRAMID_MAX_LEVELS 14
#define PHASE_FRUSTUM_ONLY 0
#define PHASE_SEEN_BEFORE 1
#define PHASE_NEWLY_SEEN 2

#define SORT_TILE 2048 // the keys that one work group holds
#define SORT_GROUP_SIZE 1024
#define PLACE_GROUP_SIZE 128
