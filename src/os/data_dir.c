#include "os/data_dir.h"

#include <glib.h>

char *data_path(const char *relative) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : ".");
    g_autofree char *in_build_tree = g_build_filename(folder, "share", "mipwalk", NULL);
    g_autofree char *installed = g_canonicalize_filename("../share/mipwalk", folder);
    return g_build_filename(
        g_file_test(in_build_tree, G_FILE_TEST_IS_DIR) ? in_build_tree : installed, relative, NULL);
}

const char *data_font_path(void) {
    return MIPWALK_FONT;
}
