#include "ui/question.h"

#include "ui/card.h"
#include "ui/theme.h"

#include <math.h>
#include <string.h>

#define MOST_WIDTH 560.0F
#define INSET 16.0F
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
    g_vsnprintf(question->detail + used, sizeof question->detail - used, format, arguments);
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

static bool picks(const Event *event, float scale, const Answer *answer) {
    if (event->kind == EVENT_BUTTON_DOWN && event->button == BUTTON_LEFT) {
        return box_contains(answer->box, event->x / scale, event->y / scale);
    }
    if (event->kind != EVENT_KEY_DOWN) {
        return false;
    }
    const KeyPress press = keys_find(SCOPE_QUESTION, event);
    if (press.action == ACTION_PICK) {
        return answer->action == ACTION_PICK && answer->index == press.index;
    }
    // Whoever is asked whether to save may well press the key that saves.
    return answer->action == (press.action == ACTION_SAVE ? ACTION_YES : press.action);
}

void question_handle(Question *question, const Event *event, float scale) {
    if (event->kind == EVENT_BUTTON_DOWN && g_get_monotonic_time() < question->clickable_at) {
        return;
    }
    for (uint32_t i = 0; i < question->answer_count; i++) {
        const Answer *answer = &question->answers[i];
        if (picks(event, scale, answer)) {
            AnswerHandler *handle = question->handle;
            question_close(question);
            handle(question->context, answer->action, answer->index);
            return;
        }
    }
}

static void draw_answer(const Answer *answer, Overlay *overlay, bool is_pointed_at) {
    const Box box = answer->box;
    const float middle = box.y + box.height / 2;
    const float text_left = KEY_WIDTH + THEME_PADDING;
    card_draw_key(overlay, box.x + KEY_WIDTH / 2, middle, KEY_WIDTH,
                  keys_label(answer->action, answer->index).text);
    overlay_text(overlay, box.x + text_left, middle,
                 theme_text(is_pointed_at ? THEME_ACCENT : THEME_TEXT, ALIGN_LEFT,
                            fmaxf(box.width - text_left, 1)),
                 answer->text);
}

void question_draw(Question *question, Overlay *overlay, Box frame, float x, float y) {
    if (!question_is_open(question)) {
        return;
    }
    const float room = fmaxf(fminf(frame.width - 2 * THEME_MARGIN, MOST_WIDTH) - 2 * INSET, 1);
    Paragraph title, detail;
    paragraph_break(&title, overlay, question->title, room);
    paragraph_break(&detail, overlay, question->detail, room);
    float width = fmaxf(title.width, detail.width);
    for (uint32_t i = 0; i < question->answer_count; i++) {
        const float text = overlay_text_width(overlay, THEME_FONT, question->answers[i].text);
        width = fmaxf(width, fminf(KEY_WIDTH + THEME_PADDING + text, room));
    }
    const float heading = title.height + (*question->detail ? detail.height : 0) + THEME_PADDING;
    const float height = heading + (float)question->answer_count * ANSWER_HEIGHT;
    const float left = (frame.width - width) / 2, top = (frame.height - height) / 2;

    const Box card = {left - INSET, top - THEME_PADDING, width + 2 * INSET,
                      height + 2 * THEME_PADDING};
    overlay_box(overlay, frame, 0, THEME_SHADE);
    // A rim sets it off from the cards under it.
    overlay_box(overlay, (Box){card.x - 1, card.y - 1, card.width + 2, card.height + 2},
                THEME_RADIUS + 1, THEME_FAINT);
    overlay_box(overlay, card, THEME_RADIUS, THEME_CARD);
    paragraph_draw(&title, overlay, left, top, THEME_ACCENT);
    paragraph_draw(&detail, overlay, left, top + title.height, THEME_DIM);
    for (uint32_t i = 0; i < question->answer_count; i++) {
        Answer *answer = &question->answers[i];
        answer->box = (Box){left, top + heading + (float)i * ANSWER_HEIGHT, width, ANSWER_HEIGHT};
        draw_answer(answer, overlay, box_contains(answer->box, x, y));
    }
}
