// A question that dims the window and takes all input until the user picks one of its answers, by
// its key or with a click.
#pragma once

#include "ui/gui/gui.h"
#include "ui/keys.h"

enum { MOST_ANSWERS = 6 };

typedef struct Answer {
    Action action;  // of SCOPE_QUESTION
    uint32_t index; // of the key, for an action whose keys mean different things
    char text[512];
} Answer;

// The question is closed by then, so the handler may ask another.
typedef void AnswerHandler(void *context, Action action, uint32_t index);

// Zeros are no question.
typedef struct Question {
    AnswerHandler *handle;
    void *context;
    char title[512];
    char detail[sizeof(Error)]; // may stay empty
    Answer answers[MOST_ANSWERS];
    uint32_t answer_count;
    int64_t clickable_at; // microseconds
} Question;

// Replaces any earlier question. Add its detail and its answers next.
void question_ask(Question *question, AnswerHandler *handle, void *context, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
// Appends to the detail.
void question_explain(Question *question, const char *format, ...) G_GNUC_PRINTF(2, 3);
// Answers with the same action get the keys of its row in turn.
void question_offer(Question *question, Action action, const char *format, ...) G_GNUC_PRINTF(3, 4);
void question_close(Question *question);

static inline bool question_is_open(const Question *question) {
    return question->handle != NULL;
}

void question_take_key(Question *question, const Event *event);
// Over everything else. A click on an answer is handled from here, and gives true.
bool question_lay_out(Question *question, Gui *gui);
