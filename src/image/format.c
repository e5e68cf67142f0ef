#include "image/format.h"

enum { UBYTE = 0x1401, USHORT = 0x1403, FLOAT = 0x1406, HALF = 0x140B };
enum { RED = 0x1903, RG = 0x8227, RGB = 0x1907, RGBA = 0x1908 };

// clang-format off
static const FormatInfo FORMATS[FORMAT_COUNT] = {
    //                        name        channels, side, bytes, float, signed, OpenGL's numbers
    [FORMAT_R8]            = {"R8",            1, 1,  1, false, false, 0x8229, 0,      RED,  UBYTE},
    [FORMAT_RG8]           = {"RG8",           2, 1,  2, false, false, 0x822B, 0,      RG,   UBYTE},
    [FORMAT_RGB8]          = {"RGB8",          3, 1,  3, false, false, 0x8051, 0x8C41, RGB,  UBYTE},
    [FORMAT_RGBA8]         = {"RGBA8",         4, 1,  4, false, false, 0x8058, 0x8C43, RGBA, UBYTE},
    [FORMAT_R16]           = {"R16",           1, 1,  2, false, false, 0x822A, 0,      RED,  USHORT},
    [FORMAT_RG16]          = {"RG16",          2, 1,  4, false, false, 0x822C, 0,      RG,   USHORT},
    [FORMAT_RGB16]         = {"RGB16",         3, 1,  6, false, false, 0x8054, 0,      RGB,  USHORT},
    [FORMAT_RGBA16]        = {"RGBA16",        4, 1,  8, false, false, 0x805B, 0,      RGBA, USHORT},
    [FORMAT_R16F]          = {"R16F",          1, 1,  2, true,  false, 0x822D, 0,      RED,  HALF},
    [FORMAT_RG16F]         = {"RG16F",         2, 1,  4, true,  false, 0x822F, 0,      RG,   HALF},
    [FORMAT_RGB16F]        = {"RGB16F",        3, 1,  6, true,  false, 0x881B, 0,      RGB,  HALF},
    [FORMAT_RGBA16F]       = {"RGBA16F",       4, 1,  8, true,  false, 0x881A, 0,      RGBA, HALF},
    [FORMAT_R32F]          = {"R32F",          1, 1,  4, true,  false, 0x822E, 0,      RED,  FLOAT},
    [FORMAT_RG32F]         = {"RG32F",         2, 1,  8, true,  false, 0x8230, 0,      RG,   FLOAT},
    [FORMAT_RGB32F]        = {"RGB32F",        3, 1, 12, true,  false, 0x8815, 0,      RGB,  FLOAT},
    [FORMAT_RGBA32F]       = {"RGBA32F",       4, 1, 16, true,  false, 0x8814, 0,      RGBA, FLOAT},
    [FORMAT_BC1]           = {"BC1",           4, 4,  8, false, false, 0x83F1, 0x8C4D, 0, 0},
    [FORMAT_BC2]           = {"BC2",           4, 4, 16, false, false, 0x83F2, 0x8C4E, 0, 0},
    [FORMAT_BC3]           = {"BC3",           4, 4, 16, false, false, 0x83F3, 0x8C4F, 0, 0},
    [FORMAT_BC4]           = {"BC4",           1, 4,  8, false, false, 0x8DBB, 0,      0, 0},
    [FORMAT_BC4_SIGNED]    = {"BC4 signed",    1, 4,  8, false, true,  0x8DBC, 0,      0, 0},
    [FORMAT_BC5]           = {"BC5",           2, 4, 16, false, false, 0x8DBD, 0,      0, 0},
    [FORMAT_BC5_SIGNED]    = {"BC5 signed",    2, 4, 16, false, true,  0x8DBE, 0,      0, 0},
    [FORMAT_BC6H]          = {"BC6H",          3, 4, 16, true,  false, 0x8E8F, 0,      0, 0},
    [FORMAT_BC6H_SIGNED]   = {"BC6H signed",   3, 4, 16, true,  false, 0x8E8E, 0,      0, 0},
    [FORMAT_BC7]           = {"BC7",           4, 4, 16, false, false, 0x8E8C, 0x8E8D, 0, 0},
    [FORMAT_ETC2_RGB]      = {"ETC2 RGB",      3, 4,  8, false, false, 0x9274, 0x9275, 0, 0},
    [FORMAT_ETC2_RGB_A1]   = {"ETC2 RGB A1",   4, 4,  8, false, false, 0x9276, 0x9277, 0, 0},
    [FORMAT_ETC2_RGBA]     = {"ETC2 RGBA",     4, 4, 16, false, false, 0x9278, 0x9279, 0, 0},
    [FORMAT_EAC_R]         = {"EAC R",         1, 4,  8, false, false, 0x9270, 0,      0, 0},
    [FORMAT_EAC_R_SIGNED]  = {"EAC R signed",  1, 4,  8, false, true,  0x9271, 0,      0, 0},
    [FORMAT_EAC_RG]        = {"EAC RG",        2, 4, 16, false, false, 0x9272, 0,      0, 0},
    [FORMAT_EAC_RG_SIGNED] = {"EAC RG signed", 2, 4, 16, false, true,  0x9273, 0,      0, 0},
};
// clang-format on

const FormatInfo *format_info(PixelFormat format) {
    return &FORMATS[format];
}

_Static_assert(FORMAT_R8 == 0 && FORMAT_RGBA32F == 4 * COMPONENT_FLOAT + 3,
               "the uncompressed formats come first, by component and then by channel count");

PixelFormat format_with(Component component, uint32_t channels) {
    return (PixelFormat)(4 * component + channels - 1);
}

Component format_component(PixelFormat format) {
    return (Component)(format / 4);
}

PixelFormat working_format_for(PixelFormat format) {
    return format_info(format)->is_float ? FORMAT_RGBA32F
                                         : format_with(format_component(format), 4);
}
