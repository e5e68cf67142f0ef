#include "check/rules/budget.h"

#include "base/text.h"
#include "check/cure.h"
#include "prepare/for_gpu.h"

enum { HEADER_BYTES = 4096 }; // at most

// The longest side at which a copy keeps to the limits of size and GPU memory.
static uint32_t side_within(const Exhibit *file, Budget budget) {
    Image shape = file->image;
    const WritableFormat *own = writable_format(file->format);
    const bool keeps_blocks =
        format_is_compressed(file->format) && own && writable_format_encodes(own);
    shape.format = keeps_blocks ? file->format : shape.format;
    const Extent size = {shape.width, shape.height};
    Sizing sizing = {.longest =
                         MIN(MAX(size.width, size.height), budget.side ? budget.side : UINT32_MAX)};
    for (; budget.gpu_bytes && sizing.longest > 0; sizing.longest /= 2) {
        const Extent smaller = sizing_apply(&sizing, size);
        shape.width = smaller.width;
        shape.height = smaller.height;
        shape.levels = full_level_count(shape.width, shape.height);
        if (gpu_bytes_of(shape) <= budget.gpu_bytes) {
            return sizing.longest;
        }
    }
    return budget.gpu_bytes ? 0 : sizing.longest;
}

static void add_excess(GString *text, Finding *finding, const char *what, const char *figure,
                       uint64_t amount, uint64_t limit) {
    if (limit == 0 || amount <= limit) {
        return;
    }
    const bool is_side = g_str_equal(figure, "side");
    g_autofree char *has = is_side ? g_strdup_printf("%u", (uint32_t)amount) : size_text(amount);
    g_autofree char *may = is_side ? g_strdup_printf("%u", (uint32_t)limit) : size_text(limit);
    g_string_append_printf(text, "%s%s %s, over the limit of %s", text->len ? "; " : "", what, has,
                           may);
    finding_add_figure(finding, figure, (double)amount);
    finding->extent = MAX(finding->extent, (double)amount / (double)limit);
}

bool budget_is_exceeded(Budget budget, Budget spent, Finding *finding) {
    g_autoptr(GString) text = g_string_new(NULL);
    add_excess(text, finding, "its longer side is", "side", spent.side, budget.side);
    add_excess(text, finding, "on a GPU it takes", "gpu_bytes", spent.gpu_bytes, budget.gpu_bytes);
    add_excess(text, finding, "on the disk it takes", "file_bytes", spent.file_bytes,
               budget.file_bytes);
    if (text->len > 0) {
        finding_say(finding, "%s", text->str);
    }
    return text->len > 0;
}

bool find_budget(const Specimen *specimen, Finding *finding) {
    const Exhibit *file = specimen->file;
    const Budget budget = specimen->policy->budget;
    const Budget spent = {MAX(file->image.width, file->image.height), file->file_bytes,
                          file->gpu_bytes};
    if (!budget_is_exceeded(budget, spent, finding)) {
        return false;
    }
    // Nobody can tell how well a copy would compress, so its texels must fit a file's limit as they
    // are.
    Budget raw = budget;
    if (budget.file_bytes) {
        raw.gpu_bytes = MIN(MAX(budget.file_bytes, HEADER_BYTES + 1) - HEADER_BYTES,
                            budget.gpu_bytes ? budget.gpu_bytes : UINT64_MAX);
    }
    const uint32_t side = side_within(file, budget);
    Recipe cure = cure_start(specimen);
    cure.sizing.longest = side == side_within(file, raw) ? side : 0;
    cure.sizing.rule = exhibit_is_in_blocks(file) ? SIZING_MULT4 : SIZING_KEEP;
    if (cure.sizing.longest > 0) {
        cure_offer(specimen, cure, finding);
    }
    return true;
}
