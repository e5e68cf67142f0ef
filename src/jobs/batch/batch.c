#include "jobs/batch/batch.h"

#include "jobs/batch/ledger.h"
#include "jobs/batch/naming.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/queue.h"
#include "prepare/for_file.h"

#include <stdatomic.h>

typedef struct BatchRun {
    const BatchOrder *order;
    Listener quiet; // with no progress, since the batch has one bar
    atomic_bool ledger_failed;
} BatchRun;

typedef struct BatchItem {
    const Recipe *recipe;
    uint64_t input_bytes;
    Conversion conversion;
    bool is_current;
    char *failure;
} BatchItem;

static void convert_item(void *context, void *pointer) {
    BatchRun *batch = context;
    BatchItem *item = pointer;
    const char *output = item->recipe->output;
    // Taken first, so that an input which is saved during the work is not up to date afterwards.
    g_autofree char *fingerprint = ledger_fingerprint(item->recipe, batch->order->version);
    item->is_current = ledger_is_current(output, fingerprint, &item->conversion);
    if (item->is_current) {
        return;
    }
    job_expect_copies(2); // a step makes its result before it frees its source
    g_autofree char *folder = g_path_get_dirname(output);
    Error error;
    // A guess that covers uncompressed files, so that jobs do not wait with such a file in hand.
    if (!job_reserve(2 * item->input_bytes, &error) || !folder_make(folder, &error) ||
        !conversion_run(item->recipe, NULL, EXISTING_REPLACE, &batch->quiet, &item->conversion,
                        &error)) {
        item->failure = g_strdup(error.text);
    } else if (!ledger_record(output, fingerprint, &item->conversion, &error) &&
               !atomic_exchange(&batch->ledger_failed, true)) {
        listener_warn(&batch->quiet, "the next run cannot skip what is up to date: %s", error.text);
    }
}

static void add_to_totals(const BatchItem *item, BatchTotals *totals) {
    totals->converted += !item->is_current;
    totals->current += item->is_current;
    totals->file_bytes_before += item->input_bytes;
    totals->file_bytes_after += file_size(item->recipe->output);
    totals->sums.gpu_bytes_before += item->conversion.gpu_bytes_before;
    totals->sums.gpu_bytes_after += item->conversion.gpu_bytes_after;
    totals->sums.decode_ms += item->conversion.decode_ms;
    totals->sums.mips_ms += item->conversion.mips_ms;
    totals->sums.encode_ms += item->conversion.encode_ms;
}

static void convert_all(const BatchOrder *order, const GArray *recipes, BatchTotals *totals) {
    BatchRun batch = {.order = order, .quiet = *order->listener};
    batch.quiet.progress = NULL;
    g_autofree BatchItem *items = g_new0(BatchItem, recipes->len + 1);
    g_autoptr(JobGroup) jobs = job_group_create(PRIORITY_NORMAL, &batch);
    double all_bytes = 1, bytes_done = 0;
    for (uint32_t i = 0; i < recipes->len; i++) {
        items[i].recipe = &g_array_index(recipes, Recipe, i);
        items[i].input_bytes = file_size(items[i].recipe->paths[0]);
        all_bytes += (double)items[i].input_bytes;
        job_group_add(jobs, convert_item, &items[i]);
    }
    while (!job_group_is_done(jobs)) {
        listener_progress(order->listener, "converting", bytes_done / all_bytes);
        BatchItem *item = job_group_take(jobs, 0.05);
        bytes_done += item ? (double)item->input_bytes : 0;
        if (item && item->failure) {
            order->complain(item->failure);
            totals->failed++;
            g_clear_pointer(&item->failure, g_free);
        } else if (item) {
            add_to_totals(item, totals);
        }
    }
    listener_progress(order->listener, "converting", 1);
}

bool batch_run(const BatchOrder *order, BatchTotals *totals, Error *error) {
    g_autofree char *ending = g_strconcat(".", order->extension, NULL);
    Container container;
    if (!container_for_path(ending, &container, error)) {
        return FAIL_IN(error, "--type");
    }
    if (!file_check_options(&order->recipe, container, error)) {
        return false;
    }
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) recipes = batch_recipes(order, problems);
    for (uint32_t i = 0; i < problems->len; i++) {
        order->complain(problems->pdata[i]);
    }
    if (!recipes) {
        return FAIL(error, "nothing was written");
    }
    if (recipes->len > 0 && !folder_make(order->folder, error)) {
        return false;
    }
    *totals = (BatchTotals){.failed = problems->len};
    convert_all(order, recipes, totals);
    return true;
}
