#include "jobs/check/run.h"

#include "check/project/baseline.h"
#include "jobs/check/across.h"
#include "jobs/check/images.h"
#include "jobs/check/models.h"
#include "os/atomic_file.h"
#include "os/file.h"
#include "os/trail.h"

static void check_files(Roster *roster, const Listener *listener) {
    roster_read_names(roster);
    g_autoptr(GPtrArray) images = g_ptr_array_new();
    for (uint32_t i = 0; i < roster->entries->len; i++) {
        RosterEntry *entry = roster_at(roster, i);
        if (entry->kind == ENTRY_IMAGE && !entry->holder) {
            g_ptr_array_add(images, entry);
        }
    }
    images_check(images, listener, "checking");
    across_files_check(roster);
}

static bool may_write(const Roster *roster, const char *path, Error *error) {
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    for (uint32_t i = 0; i < roster->entries->len; i++) {
        g_ptr_array_add(inputs, (char *)roster_at(roster, i)->dossier.path);
    }
    for (uint32_t i = 0; i < roster->configs.all->len; i++) {
        g_ptr_array_add(inputs, (char *)((Config *)roster->configs.all->pdata[i])->path);
    }
    // Given no name of its own, the option takes that of the first texture.
    g_auto(Baseline) earlier = baseline_start(path);
    return output_spares(path, inputs, error) && atomic_file_check(path, error) &&
           (file_size(path) == 0 || baseline_read(&earlier, error) ||
            FAIL(error, "%s: this is no baseline, so it is not replaced; give another name", path));
}

// Either baseline may be zeroed.
static void tally(CheckOutcome *outcome, Baseline *known, Baseline *fresh) {
    const Roster *roster = &outcome->roster;
    outcome->failed = roster->problems->len;
    for (uint32_t i = 0; i < roster->entries->len; i++) {
        const RosterEntry *entry = roster_at(roster, i);
        outcome->failed += entry->failure != NULL;
        outcome->checked += !entry->failure && entry->kind != ENTRY_CONFIG;
        for (uint32_t j = 0; !entry->failure && j < entry->assessment.findings->len; j++) {
            Finding *finding = finding_at(entry->assessment.findings, j);
            if (finding->standing == STANDING_FINDING && fresh->path) {
                baseline_add(fresh, entry->whole, finding);
            }
            if (finding->standing == STANDING_FINDING &&
                ((known->path && baseline_take(known, entry->whole, finding)) || fresh->path)) {
                finding->standing = STANDING_BASELINED;
            }
            outcome->counts[finding->standing]++;
        }
    }
    outcome->mended = known->path ? g_hash_table_size(known->entries) : 0;
}

bool check_run(const CheckPlan *plan, const Listener *listener, CheckOutcome *outcome,
               Error *error) {
    *outcome =
        (CheckOutcome){.roster = roster_start(plan->config, &plan->options, plan->excluded, error)};
    Roster *roster = &outcome->roster;
    g_auto(Baseline) known = plan->baseline ? baseline_start(plan->baseline) : (Baseline){0};
    g_auto(Baseline) fresh =
        plan->new_baseline ? baseline_start(plan->new_baseline) : (Baseline){0};
    if (roster->configs.failed || (known.path && !baseline_read(&known, error))) {
        return false;
    }
    roster_list(roster, plan->arguments, plan->argument_count, plan->with_models);
    if (!roster->configs.failed) {
        models_read(roster, listener);
    }
    if (roster->configs.failed || (fresh.path && !may_write(roster, fresh.path, error))) {
        return false;
    }
    check_files(roster, listener);
    tally(outcome, &known, &fresh);
    return !fresh.path || baseline_write(&fresh, error);
}
