// Where the files that ship with the program are, from any working directory.
#pragma once

// The path of `relative` ("textures/wood.png") in the shipped assets. Free it with g_free.
char *data_path(const char *relative);
// The same, in the folder that holds the program itself.
char *data_beside_program(const char *relative);

// The overlay's TrueType font, from the system's font package or else among the assets.
const char *data_font_path(void);
// What the user must install to get it.
const char *data_font_package(void);
