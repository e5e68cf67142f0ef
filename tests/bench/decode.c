// The baseline of `check`: decodes every image in a folder to plain pixels, on all cores.
#include "os/queue.h"
#include "prepare/pixels.h"
#include "stage/inputs.h"

static void decode(G_GNUC_UNUSED void *unused, void *path) {
    g_auto(Image) image = {0};
    Error error;
    pixels_load(path, &image, &error);
    job_release();
}

int main(int argc, char **argv) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    inputs_list((const char *const *)argv + 1, (size_t)argc - 1,
                &(InputLists){.paths = paths, .problems = problems});
    g_autoptr(JobGroup) jobs = job_group_create(PRIORITY_NORMAL, NULL);
    for (uint32_t i = 0; i < paths->len; i++) {
        job_group_add(jobs, decode, paths->pdata[i]);
    }
    job_group_finish(jobs, NULL, NULL);
    return problems->len > 0;
}
