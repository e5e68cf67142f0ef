// The numbers that C and GLSL must agree on. Both include this file.

// Vertex attributes
#define ATTRIBUTE_POSITION 0
#define ATTRIBUTE_UV 1
#define ATTRIBUTE_NORMAL 2
#define ATTRIBUTE_TANGENT 3
#define ATTRIBUTE_COLOR 4
#define ATTRIBUTE_TRANSFORM 5 // and the next two
#define ATTRIBUTE_OBJECT 8

// Uniform blocks
#define BLOCK_VIEW 0
#define BLOCK_SURFACE 1
#define BLOCK_CULL 2

// Storage buffers
#define STORAGE_OBJECTS 0
#define STORAGE_INSTANCES 1
#define STORAGE_COMMANDS 2
#define STORAGE_WAS_VISIBLE 3
#define STORAGE_PYRAMID 4

// Texture units
#define UNIT_COLORS 0
#define COLOR_UNITS 8
#define UNIT_LIGHT_MAP 8
#define UNIT_NORMALS 9
#define UNIT_ENVIRONMENT 10
#define UNIT_SPLATS 11 // and the next
#define UNIT_DEPTH 13

#define MIP_COLORS 12

#define CULL_GROUP_SIZE 64
#define PYRAMID_GROUP_SIDE 8
#define PYRAMID_MAX_LEVELS 14
#define PHASE_FRUSTUM_ONLY 0
#define PHASE_SEEN_BEFORE 1
#define PHASE_NEWLY_SEEN 2
