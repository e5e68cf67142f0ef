#include "cli/check_text.h"

#include "base/text.h"

#include <stdio.h>

enum { MOST_NOTES_OF_A_RULE = 5, LINE_WIDTH = 100 };

typedef struct Mention {
    const RosterEntry *entry;
    const Finding *finding;
} Mention;

static void G_GNUC_PRINTF(1, 2) print_line(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = text_printable(text);
    puts(printable);
}

static void print_wrapped(const char *text) {
    while (strlen(text) > LINE_WIDTH) {
        const char *gap = g_strrstr_len(text, LINE_WIDTH, " ");
        printf("  %.*s\n", (int)(gap - text), text);
        text = gap + 1;
    }
    printf("  %s.\n", text);
}

static const char *plural(uint32_t count) {
    return count == 1 ? "" : "s";
}

static char *role_text(const Assessment *assessment) {
    static const char *const GROUNDS[] = {
        [SOURCE_DEFAULT] = "default", [SOURCE_CONTENT] = "its content",
        [SOURCE_FILE] = "its header", [SOURCE_NAME] = "its name",
        [SOURCE_SET] = "its set",     [SOURCE_SCENE] = "a scene",
        [SOURCE_MODEL] = "a model",   [SOURCE_CONFIG] = "the configuration",
        [SOURCE_OPTION] = "--usage"};
    return assessment->role ? g_strdup_printf(" (%s, by %s)", texture_role_name(assessment->role),
                                              GROUNDS[assessment->role_source])
                            : g_strdup("");
}

static bool are_of_one_group(const Finding *a, const Finding *b) {
    return a->standing == b->standing && a->rule == b->rule;
}

// The sort is stable.
static int compare_mentions(const void *first, const void *second) {
    const Finding *a = ((const Mention *)first)->finding, *b = ((const Mention *)second)->finding;
    if (are_of_one_group(a, b)) {
        return (a->extent < b->extent) - (a->extent > b->extent);
    }
    const int harm = (int)rule_info(b->rule)->harm - (int)rule_info(a->rule)->harm;
    return a->standing != b->standing ? (int)a->standing - (int)b->standing
           : harm                     ? harm
                                      : (int)a->rule - (int)b->rule;
}

static void print_group(const Mention *mentions, uint32_t count, bool in_full) {
    const bool is_note = mentions->finding->standing == STANDING_NOTE;
    const RuleInfo *rule = rule_info(mentions->finding->rule);
    printf("%s (%u %s%s): %s\n", rule->name, count, is_note ? "note" : "finding", plural(count),
           rule->summary);
    print_wrapped(rule->cure);
    putchar('\n');
    const uint32_t shown = is_note && !in_full ? MIN(count, MOST_NOTES_OF_A_RULE) : count;
    for (const Mention *mention = mentions; mention < mentions + shown; mention++) {
        g_autofree char *role = role_text(&mention->entry->assessment);
        print_line("  %s: %s%s", mention->entry->dossier.path, mention->finding->message, role);
        if (mention->finding->command) {
            print_line("    %s", mention->finding->command);
        }
    }
    if (shown < count) {
        printf("  and %u more, which --verbose lists\n", count - shown);
    }
    putchar('\n');
}

static void print_summary(const CheckPlan *plan, const CheckOutcome *outcome) {
    const uint32_t found = outcome->counts[STANDING_FINDING],
                   notes = outcome->counts[STANDING_NOTE];
    const uint32_t known = outcome->counts[STANDING_BASELINED];
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%u %sfinding%s in %u file%s", found, plan->baseline ? "new " : "",
                    plural(found), outcome->checked, plural(outcome->checked));
    if (notes > 0) {
        g_string_append_printf(line, ", and %u note%s", notes, plural(notes));
    }
    if (plan->new_baseline) {
        g_string_append_printf(line, "; %u written to %s", known, plan->new_baseline);
    } else if (plan->baseline) {
        g_string_append_printf(line, "; %u in the baseline", known);
    }
    if (outcome->mended > 0 && !plan->new_baseline) {
        g_string_append_printf(line, ", and %u of it not found", outcome->mended);
    }
    if (outcome->roster.excluded_count > 0) {
        g_string_append_printf(line, "; %u excluded", outcome->roster.excluded_count);
    }
    if (outcome->failed > 0) {
        g_string_append_printf(line, "; %u could not be read", outcome->failed);
    }
    print_line("%s", line->str);
}

void check_print_text(const CheckPlan *plan, const CheckOutcome *outcome, bool in_full) {
    g_autoptr(GArray) mentions = g_array_new(FALSE, FALSE, sizeof(Mention));
    for (uint32_t i = 0; i < outcome->roster.entries->len; i++) {
        const RosterEntry *entry = roster_at(&outcome->roster, i);
        if (in_full && !entry->failure) {
            g_autofree char *role = role_text(&entry->assessment);
            print_line("%s%s", entry->dossier.path, role);
        }
        for (uint32_t j = 0; !entry->failure && j < entry->assessment.findings->len; j++) {
            const Mention mention = {entry, finding_at(entry->assessment.findings, j)};
            if (mention.finding->standing != STANDING_BASELINED) {
                g_array_append_val(mentions, mention);
            }
        }
    }
    if (in_full && outcome->checked > 0) {
        putchar('\n');
    }
    g_array_sort(mentions, compare_mentions);
    for (uint32_t first = 0, end = 0; first < mentions->len; first = end) {
        const Mention *group = &g_array_index(mentions, Mention, first);
        while (end < mentions->len &&
               are_of_one_group(group->finding, group[end - first].finding)) {
            end++;
        }
        print_group(group, end - first, in_full);
    }
    if (outcome->checked > 0 || outcome->failed == 0) {
        print_summary(plan, outcome);
    }
}
