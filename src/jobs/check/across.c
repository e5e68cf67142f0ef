#include "jobs/check/across.h"

#include "check/project/density.h"
#include "check/rules/advice.h"
#include "check/rules/budget.h"
#include "os/file.h"

enum { SMALLEST_DUPLICATE = 16 * 16 }; // texels

static bool is_assessed_image(const RosterEntry *entry) {
    return entry && entry->kind == ENTRY_IMAGE && !entry->failure;
}

// A source and the copy that is shipped differ only by their extensions.
static bool is_same_but_for_extension(const char *a, const char *b) {
    const char *dot = strrchr(a, '.');
    const size_t stem = dot ? (size_t)(dot + 1 - a) : 0;
    return dot && strncmp(a, b, stem) == 0 && !strpbrk(a + stem, "/#") && !strpbrk(b + stem, "./#");
}

static void find_duplicates(const Roster *roster) {
    g_autoptr(GHashTable) firsts = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (uint32_t i = 0; i < roster->entries->len; i++) {
        RosterEntry *entry = roster_at(roster, i);
        Assessment *own = &entry->assessment;
        if (!is_assessed_image(entry) || own->size.width * own->size.height < SMALLEST_DUPLICATE) {
            continue;
        }
        const RosterEntry *first = g_hash_table_lookup(firsts, &own->digest);
        if (!first) {
            g_hash_table_insert(firsts, &own->digest, entry);
        } else if (!file_is_same(first->whole, entry->whole) &&
                   !is_same_but_for_extension(first->whole, entry->whole)) {
            Finding finding = {.rule = RULE_DUPLICATE, .extent = (double)own->gpu_bytes};
            finding.region.rect =
                (Rect){.width = (int32_t)own->size.width, .height = (int32_t)own->size.height};
            finding_say(&finding, "it has the same texels as %s", first->dossier.path);
            finding_add_figure(&finding, "gpu_bytes", finding.extent);
            entry_add_finding(entry, &finding);
        }
    }
}

static bool is_flat(const RosterEntry *image) {
    const GArray *findings = image->assessment.findings;
    bool found = MAX(image->assessment.size.width, image->assessment.size.height) <= FLAT_SIDE;
    for (uint32_t i = 0; i < findings->len; i++) {
        found |= finding_at(findings, i)->rule == RULE_FLAT;
    }
    return found;
}

static void judge_density(const Roster *roster, RosterEntry *model) {
    for (uint32_t i = 0; i < model->density_bins->len; i++) {
        DensityBin *bin = &g_array_index(model->density_bins, DensityBin, i);
        const RosterEntry *image = roster_find(roster, bin->image);
        bin->size =
            is_assessed_image(image) && !is_flat(image) ? image->assessment.size : (Extent){0};
    }
    Finding finding = {.rule = RULE_TEXEL_DENSITY};
    if (find_texel_density(model->density_bins, &finding)) {
        entry_add_finding(model, &finding);
    }
}

static void judge_total(Roster *roster, const Config *config, const Section *section) {
    Budget spent = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < roster->entries->len; i++) {
        const RosterEntry *entry = roster_at(roster, i);
        if (is_assessed_image(entry) && entry->config == config &&
            config_section_has(config, section, entry_file(entry))) {
            spent.file_bytes += entry->assessment.file_bytes;
            spent.gpu_bytes += entry->assessment.gpu_bytes;
            count++;
        }
    }
    Finding finding = {.rule = RULE_BUDGET, .subject = section->title};
    if (budget_is_exceeded(section->total, spent, &finding)) {
        finding_say(&finding, "%s, with %u image%s: %s", section->title, count,
                    count == 1 ? "" : "s", finding.message);
        finding_add_figure(&finding, "files", count);
        RosterEntry *entry = roster_add(roster, config->path, NULL, ENTRY_CONFIG);
        Policy policy = g_array_index(config->sections, Section, 0).policy;
        policy_overlay(&policy, &section->policy);
        policy_overlay(&policy, roster->options);
        policy_file_finding(&policy, &finding, entry->assessment.findings);
    }
}

void across_files_check(Roster *roster) {
    find_duplicates(roster);
    for (uint32_t i = 0; i < roster->entries->len; i++) {
        if (roster_at(roster, i)->density_bins) {
            judge_density(roster, roster_at(roster, i));
        }
    }
    for (uint32_t i = 0; i < roster->configs.all->len; i++) {
        const Config *config = roster->configs.all->pdata[i];
        for (uint32_t j = 0; j < config->sections->len; j++) {
            const Section *section = &g_array_index(config->sections, Section, j);
            if (section->total.file_bytes || section->total.gpu_bytes) {
                judge_total(roster, config, section);
            }
        }
    }
}
