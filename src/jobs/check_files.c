#include "jobs/check_files.h"

#include "codec/decode.h"
#include "os/queue.h"
#include "prepare/prepare.h"

typedef struct Checking {
    const CheckOptions *options;
    const Listener *listener;
} Checking;

static GArray *find_faults(const char *path, const Checking *checking, Error *error) {
    const Recipe recipe = recipe_for_pixels(path);
    Prepared prepared;
    if (!recipe_prepare(&recipe, NULL, NULL, &prepared, error)) {
        return NULL;
    }
    g_auto(Image) image = prepared.image;
    origin_warn(&image.origin, path, checking->listener);
    const CheckedFile file = {
        .path = path, .format = prepared.stored_format, .has_alpha = prepared.has_alpha};
    GArray *findings = check_image(&image, &file, checking->options, error);
    if (!findings) {
        error_prefix(error, "%s", path);
    }
    return findings;
}

static void check_file(void *checking, void *item) {
    CheckResult *result = item;
    Error error;
    result->findings = find_faults(result->path, checking, &error);
    result->failure = result->findings ? NULL : g_strdup(error.text);
}

static void clear_result(void *item) {
    CheckResult *result = item;
    g_clear_pointer(&result->findings, g_array_unref);
    g_free(result->failure);
}

GArray *check_files(const GPtrArray *paths, const CheckOptions *options, const Listener *listener) {
    GArray *results = g_array_new(FALSE, TRUE, sizeof(CheckResult));
    g_array_set_clear_func(results, clear_result);
    g_array_set_size(results, paths->len);
    Checking checking = {options, listener};
    g_autoptr(JobGroup) jobs = job_group_create(PRIORITY_NORMAL, &checking);
    for (uint32_t i = 0; i < paths->len; i++) {
        CheckResult *result = &g_array_index(results, CheckResult, i);
        result->path = paths->pdata[i];
        job_group_add(jobs, check_file, result);
    }
    job_group_finish(jobs, listener, "checking");
    return results;
}
