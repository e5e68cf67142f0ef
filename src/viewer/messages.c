#include "viewer/messages.h"

#include <string.h>

static void queue_warning(void *messages, const char *text) {
    g_async_queue_push(((Messages *)messages)->warnings, g_strdup(text));
}

static void pass_note_on(void *messages, const char *text) {
    listener_note(((Messages *)messages)->terminal, text);
}

void messages_start(Messages *messages, const ViewPlan *plan, Hud *hud) {
    *messages =
        (Messages){.listener = {.warn = queue_warning, .note = pass_note_on, .context = messages},
                   .hud = hud,
                   .terminal = plan->listener,
                   .complain = plan->complain,
                   .warnings = g_async_queue_new_full(g_free),
                   .told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void messages_clear(Messages *messages) {
    g_async_queue_unref(messages->warnings);
    g_hash_table_unref(messages->told);
}

void messages_notice(Messages *messages, const char *format, ...) {
    Hud *hud = messages->hud;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(hud->notice, sizeof hud->notice, format, arguments);
    va_end(arguments);
    const int64_t reading_time = 40000 * (int64_t)MIN(strlen(hud->notice), 200U);
    hud->notice_until = g_get_monotonic_time() + 2 * G_USEC_PER_SEC + reading_time;
}

static bool is_news(Messages *messages, const char *text) {
    return !g_hash_table_contains(messages->told, text) &&
           g_hash_table_add(messages->told, g_strdup(text));
}

void messages_show_warnings(Messages *messages) {
    for (char *text; (text = g_async_queue_try_pop(messages->warnings)); g_free(text)) {
        if (is_news(messages, text)) {
            listener_warn(messages->terminal, "%s", text);
            messages_notice(messages, "%s", text);
        }
    }
}

void messages_complain(Messages *messages, const char *text) {
    if (is_news(messages, text)) {
        messages->complain(text);
    }
    g_strlcpy(messages->hud->alarm, text, sizeof messages->hud->alarm);
}

void messages_complain_of_all(Messages *messages, const GPtrArray *texts) {
    for (uint32_t i = 0; i < texts->len; i++) {
        messages_complain(messages, texts->pdata[i]);
    }
    if (texts->len > 1) {
        g_snprintf(messages->hud->alarm, sizeof messages->hud->alarm,
                   "%u bad files; the first is %s", texts->len, (const char *)texts->pdata[0]);
    }
}

void messages_refuse(Messages *messages, const Error *error) {
    messages->hud->notice[0] = 0;
    messages_complain(messages, error->text);
}

void messages_forget_complaints(Messages *messages) {
    g_hash_table_remove_all(messages->told);
    messages->hud->alarm[0] = 0;
}
