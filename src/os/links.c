#include "os/links.h"

#include <glib.h>
#include <stdlib.h>
#include <sys/stat.h>

char *link_destination(const char *path) {
    enum { MOST_LINKS = 40 }; // as Linux follows
    char *reached = g_strdup(path);
    for (int hop = 0; hop < MOST_LINKS; hop++) {
        g_autofree char *text = g_file_read_link(reached, NULL);
        if (!text) {
            break;
        }
        g_autofree char *folder = g_path_get_dirname(reached);
        g_free(reached);
        reached = g_path_is_absolute(text) ? g_strdup(text) : g_build_filename(folder, text, NULL);
    }
    return reached;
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
