#include "viewer/fix/findings_tab.h"

#include "ui/gui/rows.h"
#include "ui/theme.h"
#include "viewer/fix/export_tab.h"

enum { MOST_IN_FOOTER = 3 };

static void add_finding(Fixer *fixer, Gui *gui, const GArray *findings, uint32_t index) {
    const Finding *finding = finding_at(findings, index);
    const RuleInfo *rule = rule_info(finding->rule);
    const bool is_chosen = (int32_t)index == fixer->chosen,
               is_note = finding->standing == STANDING_NOTE;
    Box box;
    if (gui_list_row(gui, rule->name, THEME_LINE, is_chosen, &box)) {
        const bool lets_go = is_chosen && fixer->host->panel->tab == TAB_FIX;
        fixer_choose(fixer, lets_go ? -1 : (int32_t)index);
    }
    gui_hint(gui, rule->summary, keys_label(ACTION_STEP_FINDING, 0).text);
    const float middle = box.y + box.height / 2;
    gui_draw_box(gui, (Box){box.x + 6, middle - 4, 8, 8}, 4, is_note ? THEME_FAINT : THEME_BADGE);
    gui_draw_text(gui, box.x + 22, middle, is_chosen ? THEME_ACCENT : THEME_TEXT, ALIGN_LEFT, 0,
                  rule->name);
    gui_draw_small_text(gui, box.x + box.width - 6, middle, THEME_DIM, ALIGN_RIGHT,
                        finding->cure ? (is_note ? "note, has a cure" : "has a cure")
                        : is_note     ? "note"
                                      : "");
}

// Returns NULL, after saying why, unless there are some.
static const GArray *begin_list(const Fixer *fixer, Gui *gui) {
    const GArray *findings = fixer_findings(fixer);
    if (!fixer_is_checked(fixer)) {
        gui_line(gui, THEME_DIM, "Checking…");
    } else if (!findings) {
        gui_paragraph(gui, THEME_DIM, fixer->examination.failure.text, 0);
    } else if (findings->len == 0) {
        gui_line(gui, THEME_GOOD, "✓  check finds nothing wrong");
    }
    return findings && findings->len > 0 ? findings : NULL;
}

void findings_lay_out_footer(Fixer *fixer, Gui *gui) {
    const GArray *findings = fixer->image ? begin_list(fixer, gui) : NULL;
    const uint32_t count = findings ? findings->len : 0,
                   shown = count > MOST_IN_FOOTER ? MOST_IN_FOOTER - 1 : count;
    for (uint32_t i = 0; i < shown; i++) {
        add_finding(fixer, gui, findings, i);
    }
    char more[32];
    g_snprintf(more, sizeof more, "%u more", count - shown);
    if (shown < count &&
        gui_button(gui, (GuiButton){more, "All of the findings", .look = LOOK_FLAT})) {
        fixer->host->panel->tab = TAB_FIX;
    }
}

// The image, with the finding's place on it. A click shows that place large.
static void add_map(Fixer *fixer, Gui *gui, const Finding *finding) {
    const float height = 112, least = 8;
    const Texture *picture = fixer->examination.picture;
    const Extent size = fixer->examination.assessment.size;
    const Rect rect = finding->region.rect;
    Box row;
    if (gui_list_row(gui, "map", height + 8, false, &row)) {
        fixer_show_region(fixer);
    }
    gui_hint(gui, "Shows that place in the image view", NULL);
    const float scale = fminf(height / (float)size.height, (row.width - 8) / (float)size.width);
    Box map = {.width = fmaxf((float)size.width * scale, 1),
               .height = fmaxf((float)size.height * scale, 1)};
    map.x = row.x + (row.width - map.width) / 2;
    map.y = row.y + (row.height - map.height) / 2;
    gui_draw_box(gui, map, 0, THEME_PRESSED);
    gui_draw_image(gui, map, picture);
    const float across = map.width / (float)level_extent(size.width, finding->region.part.level);
    const float down = map.height / (float)level_extent(size.height, finding->region.part.level);
    Box place = {.width = fmaxf((float)rect.width * across, least),
                 .height = fmaxf((float)rect.height * down, least)};
    place.x = map.x + ((float)rect.x + (float)rect.width / 2) * across - place.width / 2;
    place.y = map.y + ((float)rect.y + (float)rect.height / 2) * down - place.height / 2;
    gui_draw_outline(gui, place, 4, THEME_SHADE);
    gui_draw_outline(gui, place, 2, THEME_ACCENT);
}

static void add_details(Fixer *fixer, Gui *gui, const Finding *finding) {
    const RuleInfo *rule = rule_info(finding->rule);
    char text[sizeof(Error)];
    row_heading(gui, "WHAT AND WHERE");
    g_snprintf(text, sizeof text, "%c%s.", g_ascii_toupper(finding->message[0]),
               finding->message + 1);
    gui_paragraph(gui, THEME_TEXT, text, 0);
    if (fixer->examination.picture && !rect_is_empty(finding->region.rect)) {
        add_map(fixer, gui, finding);
    }
    row_heading(gui, "THE CURE");
    g_snprintf(text, sizeof text, "%s.", rule->cure);
    gui_paragraph(gui, THEME_DIM, text, 0);
    if (finding->cure) {
        export_lay_out_preview(fixer, gui);
    }
}

void findings_lay_out_tab(Fixer *fixer, Gui *gui) {
    char title[96] = "FINDINGS";
    if (fixer_findings(fixer)) {
        g_snprintf(title, sizeof title, "CHECKED AS %s",
                   texture_role_name(fixer->examination.assessment.role));
        for (char *letter = title; *letter; letter++) {
            *letter = g_ascii_toupper(*letter);
        }
    }
    row_heading(gui, title);
    const GArray *findings = begin_list(fixer, gui);
    for (uint32_t i = 0; findings && i < findings->len; i++) {
        add_finding(fixer, gui, findings, i);
    }
    if (fixer_chosen(fixer)) {
        add_details(fixer, gui, fixer_chosen(fixer));
    } else if (findings) {
        gui_space(gui, 4);
        gui_paragraph(gui, THEME_DIM,
                      "Choose one to see where it is, and its cure against the original.", 0);
    }
}
