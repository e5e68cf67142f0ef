// Errors that the window survives, and warnings. Each shows in the window and goes on to the
// terminal, but only once, however often loading or drawing runs into it again.
#include "viewer/viewer.h"

static void queue_warning(void *queue, const char *text) {
    g_async_queue_push(queue, g_strdup(text));
}

void messages_start(Messages *messages, const Listener *terminal) {
    GAsyncQueue *warnings = g_async_queue_new_full(g_free);
    *messages = (Messages){.listener = {.warn = queue_warning, .context = warnings},
                           .terminal = terminal,
                           .warnings = warnings,
                           .told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void messages_clear(Messages *messages) {
    g_async_queue_unref(messages->warnings);
    g_hash_table_unref(messages->told);
}

static bool is_news(Messages *messages, const char *text) {
    return !g_hash_table_contains(messages->told, text) &&
           g_hash_table_add(messages->told, g_strdup(text));
}

void viewer_show_warnings(Viewer *viewer) {
    Messages *messages = &viewer->messages;
    for (char *text; (text = g_async_queue_try_pop(messages->warnings)); g_free(text)) {
        if (is_news(messages, text)) {
            listener_warn(messages->terminal, "%s", text);
            hud_notice(&viewer->hud, "%s", text);
            viewer->dirty = true;
        }
    }
}

void viewer_complain(Viewer *viewer, const char *text) {
    if (is_news(&viewer->messages, text)) {
        viewer->plan.complain(text);
    }
    g_strlcpy(viewer->hud.alarm, text, sizeof viewer->hud.alarm);
    viewer->dirty = true;
}

void viewer_complain_of_all(Viewer *viewer, const GPtrArray *texts) {
    for (uint32_t i = 0; i < texts->len; i++) {
        viewer_complain(viewer, texts->pdata[i]);
    }
    if (texts->len > 1) {
        g_snprintf(viewer->hud.alarm, sizeof viewer->hud.alarm, "%u bad files; the first is %s",
                   texts->len, (const char *)texts->pdata[0]);
    }
}

void viewer_forget_complaints(Viewer *viewer) {
    g_hash_table_remove_all(viewer->messages.told);
    viewer->hud.alarm[0] = 0;
    viewer->dirty = true;
}
