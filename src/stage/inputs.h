// The files that a command line names.
#pragma once

#include "os/trail.h"

// Else it is a scene or a model.
bool is_image_or_folder(const char *path);

// As file_stamp, for an image that a model holds.
uint64_t embedded_stamp(GBytes *file);

// Where inputs_list puts what it finds.
typedef struct InputLists {
    GPtrArray *paths;    // interned
    GPtrArray *problems; // a line, for g_free, for each path that fails and each empty folder
    GPtrArray *frames;   // unless NULL, takes the frames in folders that `paths` would have got
    GPtrArray *models;   // unless NULL, takes the models in folders
    Trail *trail;        // may be NULL
    // Unless NULL, says which files and folders within a folder are passed over unread.
    bool (*skips)(void *context, const char *path);
    void *context;
} InputLists;

// A folder gives the images in it and in its subfolders, in the order of a file manager (2.png
// before 10.png), without hidden ones. Links are followed, and each folder is read once. Any other
// argument is listed as it is, so that whoever opens it can say what is wrong with it.
void inputs_list(const char *const *arguments, size_t count, const InputLists *lists);
