#include "ui/question.h"

#include "ui/gui/widgets.h"
#include "ui/theme.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define MOST_WIDTH 560.0F
#define ANSWER_HEIGHT 26.0F
#define KEY_WIDTH 52.0F

void question_ask(Question *question, AnswerHandler *handle, void *context, const char *format,
                  ...) {
    // A question may come unasked, under a click that was meant for the scene.
    const int64_t clickable_at = g_get_monotonic_time() + G_USEC_PER_SEC / 2;
    *question = (Question){.handle = handle, .context = context, .clickable_at = clickable_at};
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(question->title, sizeof question->title, format, arguments);
    va_end(arguments);
}

void question_explain(Question *question, const char *format, ...) {
    const size_t used = strlen(question->detail);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(question->detail + used, sizeof question->detail - used, format, arguments);
    va_end(arguments);
}

void question_offer(Question *question, Action action, const char *format, ...) {
    g_assert(question->answer_count < MOST_ANSWERS);
    Answer *answer = &question->answers[question->answer_count++];
    for (const Answer *earlier = question->answers; earlier < answer; earlier++) {
        answer->index += earlier->action == action;
    }
    answer->action = action;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(answer->text, sizeof answer->text, format, arguments);
    va_end(arguments);
}

void question_close(Question *question) {
    question->handle = NULL;
}

static bool picks(const Event *event, const Answer *answer) {
    const KeyPress press = keys_find(SCOPE_QUESTION, event);
    if (press.action == ACTION_PICK) {
        return answer->action == ACTION_PICK && answer->index == press.index;
    }
    // Whoever is asked whether to save may well press the key that saves.
    return answer->action == (press.action == ACTION_SAVE ? ACTION_YES : press.action);
}

static void give_answer(Question *question, const Answer *answer) {
    AnswerHandler *handle = question->handle;
    question_close(question);
    handle(question->context, answer->action, answer->index);
}

void question_take_key(Question *question, const Event *event) {
    for (uint32_t i = 0; i < question->answer_count; i++) {
        if (picks(event, &question->answers[i])) {
            give_answer(question, &question->answers[i]);
            return;
        }
    }
}

static bool add_answer(Gui *gui, const Answer *answer) {
    const KeyLabel key = keys_label(answer->action, answer->index);
    const float text_left = KEY_WIDTH + THEME_PADDING;
    Box box;
    const bool is_clicked = gui_list_row(gui, key.text, ANSWER_HEIGHT, false, &box);
    const float middle = box.y + box.height / 2;
    gui_draw_key(gui, box.x + KEY_WIDTH, middle, key.text);
    gui_draw_text(gui, box.x + text_left, middle, imgui_is_hovered() ? THEME_ACCENT : THEME_TEXT,
                  ALIGN_LEFT, fmaxf(box.width - text_left - 4, 1), answer->text);
    return is_clicked;
}

bool question_lay_out(Question *question, Gui *gui) {
    if (!question_is_open(question)) {
        return false;
    }
    float width =
        fmaxf(gui_text_width(gui, question->title), gui_text_width(gui, question->detail));
    for (uint32_t i = 0; i < question->answer_count; i++) {
        width = fmaxf(width, KEY_WIDTH + THEME_PADDING + 4 +
                                 gui_text_width(gui, question->answers[i].text));
    }
    gui_begin_dialog(gui, "question", fminf(width + 3 * THEME_PADDING, MOST_WIDTH));
    gui_space(gui, 0);
    gui_paragraph(gui, THEME_ACCENT, question->title, 0);
    if (*question->detail) {
        gui_paragraph(gui, THEME_DIM, question->detail, 0);
    }
    gui_space(gui, 2);
    const Answer *clicked = NULL;
    for (const Answer *answer = question->answers;
         answer < question->answers + question->answer_count; answer++) {
        clicked = add_answer(gui, answer) ? answer : clicked;
    }
    gui_end();
    const bool is_answered = clicked && g_get_monotonic_time() >= question->clickable_at;
    if (is_answered) {
        give_answer(question, clicked);
    }
    return is_answered;
}
