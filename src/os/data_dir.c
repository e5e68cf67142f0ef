#include "os/data_dir.h"

#include "base/text.h"
#include "os/disk.h"
#include "os/file.h"
#include "os/path.h"

char *data_beside_program(const char *relative) {
    g_autofree char *program = disk_program();
    g_autofree char *folder = g_path_get_dirname(program);
    return path_in(folder, relative);
}

char *data_path(const char *relative) {
    g_autofree char *beside = data_beside_program("share/mipwalk");
    g_autofree char *above = data_beside_program("../share/mipwalk");
    g_autofree char *installed = path_absolute(above);
    return path_in(file_is_folder(beside) ? beside : installed, relative);
}

const char *data_font_path(void) {
    g_autofree char *shipped = g_path_is_absolute(MIPWALK_FONT) ? NULL : data_path(MIPWALK_FONT);
    return shipped ? text_intern(shipped) : MIPWALK_FONT;
}

const char *data_font_package(void) {
    return g_path_is_absolute(MIPWALK_FONT) ? "fonts-dejavu-core" : "mipwalk";
}
