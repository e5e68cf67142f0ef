#include "viewer/paint/saving.h"

#include "viewer/paint/copies.h"

static void answer(void *context, Action action, uint32_t index);

static void carry_on(Painter *painter) {
    painter->host->wish = painter->after_saving;
    painter->host->wished_request = painter->replacement;
}

static void offer_ways_out(const Painter *painter) {
    if (painter->after_saving != WISH_NONE) {
        question_offer(painter->host->question, ACTION_DISCARD, "Discard my strokes");
    }
    question_offer(painter->host->question, ACTION_GO_BACK, "Go back to painting");
}

static void ask_about_example(Painter *painter) {
    Question *question = painter->host->question;
    question_ask(question, answer, painter, "An example is never saved over");
    question_explain(question, "You can keep your strokes as a copy of its splat map.");
    copies_offer(painter, &painter_maps(painter)->terrain, ACTION_PICK, UINT32_MAX, "Save a copy");
    offer_ways_out(painter);
}

static void ask_about_failure(Painter *painter, const Error *error) {
    Question *question = painter->host->question;
    question_ask(question, answer, painter, "Your strokes are not saved");
    question_explain(question, "%s", error->text);
    question_offer(question, ACTION_YES, "Try again");
    copies_offer(painter, &painter_maps(painter)->terrain, ACTION_PICK, UINT32_MAX, "Save a copy");
    offer_ways_out(painter);
}

static void ask_about_change(Painter *painter, const char *path) {
    Question *question = painter->host->question;
    g_autofree char *name = g_path_get_basename(path);
    question_ask(question, answer, painter, "%s has changed on the disk", name);
    question_explain(
        question,
        "Another program or window has saved it, and this window does not show that version.");
    copies_offer(painter, &painter_maps(painter)->terrain, ACTION_KEEP_BOTH, 1,
                 "Keep both: save mine");
    question_offer(question, ACTION_OVERWRITE,
                   "Overwrite it with mine, and lose the other version");
    question_offer(question, ACTION_DISCARD, "Discard my strokes, and keep the other version");
    question_offer(question, ACTION_GO_BACK, "Go back to painting");
}

// Returns whether it asked.
static bool ask_if_in_the_way(Painter *painter) {
    if (painter_is_on_example(painter)) {
        ask_about_example(painter);
        return true;
    }
    const char *changed = painting_look_at_files(painter->painting);
    if (changed) {
        ask_about_change(painter, changed);
    }
    return changed != NULL;
}

static void replace_files(Painter *painter) {
    Messages *messages = painter->host->messages;
    Error error;
    if (!painting_is_unsaved(painter->painting)) {
        messages_notice(messages, "nothing to save");
    } else if (painting_save(painter->painting, &error)) {
        messages_forget_complaints(messages);
        messages_notice(messages, "saved");
    } else {
        ask_about_failure(painter, &error);
        error_prefix(&error, "the strokes are not saved");
        messages_refuse(messages, &error);
        return;
    }
    carry_on(painter);
}

static void save(Painter *painter) {
    if (!ask_if_in_the_way(painter)) {
        replace_files(painter);
    }
}

// If the window stays, it goes on to show what the files hold.
static void give_up_strokes(Painter *painter) {
    painter->release = RELEASE_DISCARDED;
    if (painter->after_saving == WISH_NONE && !painting_revert(painter->painting)) {
        painter->after_saving = WISH_LOAD;
        painter->replacement = painter->host->stage->request;
    }
    carry_on(painter);
}

static void answer(void *context, Action action, uint32_t index) {
    Painter *painter = context;
    switch (action) {
    case ACTION_YES: save(painter); break;
    case ACTION_DISCARD: give_up_strokes(painter); break;
    case ACTION_OVERWRITE:
        painting_look_at_files(painter->painting);
        replace_files(painter);
        break;
    case ACTION_KEEP_BOTH:
        if (copies_save(painter, painter_maps(painter), 0)) {
            give_up_strokes(painter);
        }
        break;
    case ACTION_PICK:
        if (copies_save(painter, painter_maps(painter), index)) {
            painter->release = RELEASE_COPIED;
            carry_on(painter);
        }
        break;
    default: break;
    }
}

void saving_save(Painter *painter) {
    painter_end_stroke(painter);
    painter->after_saving = WISH_NONE;
    save(painter);
}

void saving_ask_before(Painter *painter, const Stage *next) {
    painter_end_stroke(painter);
    painter->after_saving = next ? WISH_LOAD : WISH_QUIT;
    if (next) {
        painter->replacement = next->request;
    }
    if (ask_if_in_the_way(painter)) {
        return;
    }
    Question *question = painter->host->question;
    question_ask(question, answer, painter, "Save your strokes before %s?",
                 next ? "this terrain is replaced" : "quitting");
    question_offer(question, ACTION_YES, "Save");
    offer_ways_out(painter);
}
