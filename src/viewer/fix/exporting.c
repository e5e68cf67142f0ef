#include "viewer/fix/exporting.h"

#include "base/text.h"
#include "os/file.h"
#include "os/links.h"
#include "os/path.h"

static void write_file(Fixer *fixer, const Recipe *recipe, Existing existing) {
    writing_start(&fixer->export, recipe, stage_embedded(fixer->host->stage, recipe->paths[0]),
                  existing);
    fixer->has_exported = true;
    messages_notice(fixer->host->messages, "Exporting %s…", recipe->output);
}

static const char *free_name(const Recipe *recipe) {
    for (uint32_t number = 2;; number++) {
        char suffix[16];
        g_snprintf(suffix, sizeof suffix, "-%u", number);
        const char *name = recipe_output_with(recipe, suffix);
        if (!name_is_taken(name)) {
            return name;
        }
    }
}

static void answer_about_replacing(void *context, Action action, G_GNUC_UNUSED uint32_t index) {
    Fixer *fixer = context;
    Recipe *recipe = &fixer->asked_about;
    if (action == ACTION_KEEP_BOTH) {
        recipe->output = free_name(recipe);
    }
    if (action != ACTION_GO_BACK) {
        write_file(fixer, recipe, action == ACTION_OVERWRITE ? EXISTING_REPLACE : EXISTING_REFUSE);
    }
}

void exporting_begin(Fixer *fixer) {
    const Recipe *recipe = &fixer->recipe;
    Question *question = fixer->host->question;
    if (fixer->export.errand.is_running) {
        messages_notice(fixer->host->messages, "Still exporting %s…", fixer->export.recipe.output);
    } else if (name_is_taken(recipe->output)) {
        g_autofree char *other = g_filename_display_basename(free_name(recipe));
        fixer->asked_about = *recipe;
        question_ask(question, answer_about_replacing, fixer, "%s is there already", fixer->name);
        g_autofree char *whole = path_absolute(recipe->output);
        question_explain(question, "%s%s", whole,
                         file_is_same(recipe->output, fixer->image) ? " is the open file itself."
                                                                    : "");
        question_offer(question, ACTION_KEEP_BOTH, "Keep it, and export as %s", other);
        question_offer(question, ACTION_OVERWRITE, "Replace it");
        question_offer(question, ACTION_GO_BACK, "Export nothing");
    } else {
        write_file(fixer, recipe, EXISTING_REFUSE);
    }
}

void exporting_copy_command(Fixer *fixer) {
    if (fixer->command) {
        window_set_clipboard(fixer->host->window, fixer->command);
        messages_notice(fixer->host->messages, "Copied: %s", fixer->command);
    } else {
        messages_notice(fixer->host->messages,
                        "No command reads an image that lies inside a model");
    }
}

static void tell_result(const Fixer *fixer) {
    const Writing *export = &fixer->export;
    Messages *messages = fixer->host->messages;
    if (!export->worked) {
        messages_refuse(messages, &export->error);
        return;
    }
    g_autofree char *whole = path_absolute(export->recipe.output),
                    *size = size_text(export->file_bytes);
    messages_notice(messages, "Exported %s (%s)%s%s", whole, size, export->warnings[0] ? ": " : "",
                    export->warnings);
    if (export->warnings[0]) {
        listener_warn(messages->terminal, "%s: %s", export->recipe.output, export->warnings);
    }
}

void exporting_advance(Fixer *fixer) {
    if (errand_has_ended(&fixer->export.errand)) {
        tell_result(fixer);
    }
}

void exporting_finish(Fixer *fixer) {
    if (errand_await(&fixer->export.errand)) {
        tell_result(fixer);
    }
}
