#include "os/links.h"

#include <glib.h>
#include <stdlib.h>
#include <sys/stat.h>

char *link_text(const char *path) {
    return g_file_read_link(path, NULL);
}

char *link_free_path(const char *path) {
    return realpath(path, NULL);
}

char *link_free_folder(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    return link_free_path(folder);
}

bool name_is_taken(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}
