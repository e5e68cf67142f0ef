#include "viewer/paint/restoring.h"

#include "viewer/paint/copies.h"

static void offer_next(Painter *painter);

static HeldFolder *take_offered(Painter *painter) {
    recovered_clear(&painter->recovered);
    return g_ptr_array_steal_index(painter->left, painter->left->len - 1);
}

// Borrows the pixels. The scene may have gained or lost its second splat map since.
static TerrainMaps recovered_maps(const Painter *painter) {
    TerrainMaps maps = {.terrain = painter_maps(painter)->terrain};
    memcpy(maps.splats, painter->recovered.splats, sizeof maps.splats);
    if (maps.terrain.splat_count < 2) {
        maps.terrain.splats[1] = maps.terrain.splats[0];
    }
    maps.terrain.splat_count = maps.splats[1].data[0] ? 2 : 1;
    return maps;
}

static void restore(Painter *painter) {
    Messages *messages = painter->host->messages;
    painter_switch_on(painter);
    if (painter->painting) {
        painting_restore(painter->painting, painter->recovered.splats, painter->recovered.base);
        recovery_continue(painter->recovery, take_offered(painter));
        messages_notice(messages, "your strokes are back, and not saved yet: %s saves them%s",
                        keys_label(ACTION_SAVE, 0).text,
                        painter->left->len ? ". Older ones will be offered next time" : "");
    }
    recovered_clear(&painter->recovered);
    g_clear_pointer(&painter->left, g_ptr_array_unref);
}

static void answer(void *context, Action action, uint32_t index) {
    Painter *painter = context;
    if (action == ACTION_YES) {
        restore(painter);
        return;
    }
    const TerrainMaps maps = recovered_maps(painter);
    if (action == ACTION_GO_BACK) {
        held_folder_release(take_offered(painter));
    } else if (action == ACTION_DISCARD || copies_save(painter, &maps, index)) {
        held_folder_remove(take_offered(painter));
    }
    offer_next(painter);
}

static void ask_about_strokes(Painter *painter) {
    Question *question = painter->host->question;
    const Recovered *recovered = &painter->recovered;
    const Image *splats = painter_maps(painter)->splats;
    const bool fits = splats_are_alike(splats, recovered->splats);
    const bool has_changed = !splats_match(splats, recovered->base);
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(recovered->time);
    g_autofree char *when = time ? g_date_time_format(time, " on %-d %B at %H:%M") : NULL;

    question_ask(question, answer, painter,
                 fits ? "Restore your unsaved strokes?" : "Keep your unsaved strokes?");
    question_explain(question,
                     "You painted this terrain%s, and the window closed before you saved.",
                     when ? when : "");
    if (recovered->is_cut_short) {
        question_explain(question, " The last strokes may be missing.");
    }
    if (!fits) {
        question_explain(question,
                         " The splat map has another size or depth now, so they no longer fit it.");
    } else if (has_changed) {
        question_explain(question, " The splat map has changed on the disk since; restoring shows "
                                   "your version, and overwrites nothing.");
    }
    if (fits) {
        question_offer(question, ACTION_YES, "Restore them");
    }
    if (has_changed) {
        const TerrainMaps maps = recovered_maps(painter);
        copies_offer(painter, &maps.terrain, ACTION_KEEP_BOTH, 1, "Keep both: save them");
    }
    question_offer(question, ACTION_DISCARD, "Discard them for good");
    question_offer(question, ACTION_GO_BACK, "Not now; ask me next time");
}

static void ask_about_damage(Painter *painter, const Error *error) {
    Question *question = painter->host->question;
    question_ask(question, answer, painter,
                 "Unsaved strokes from an earlier window cannot be read");
    question_explain(question, "%s", error->text);
    question_offer(question, ACTION_DISCARD, "Discard them for good");
    question_offer(question, ACTION_GO_BACK, "Not now; ask me next time");
    listener_warn(&painter->host->messages->listener, "unsaved strokes cannot be restored: %s",
                  error->text);
}

// As when the window ended just after a save.
static bool holds_nothing_new(const Painter *painter) {
    Fingerprint prints[TERRAIN_MAX_SPLATS];
    for (size_t i = 0; i < TERRAIN_MAX_SPLATS; i++) {
        prints[i] = splat_fingerprint(&painter->recovered.splats[i]);
    }
    return !painter->recovered.is_cut_short && splats_match(painter_maps(painter)->splats, prints);
}

static void offer_next(Painter *painter) {
    GPtrArray *left = painter->left;
    while (left->len > 0) {
        Error error;
        recovered_clear(&painter->recovered);
        if (!recovery_read_left(left->pdata[left->len - 1], &painter->recovered, &error)) {
            ask_about_damage(painter, &error);
            return;
        }
        if (!holds_nothing_new(painter)) {
            ask_about_strokes(painter);
            return;
        }
        held_folder_remove(take_offered(painter));
    }
    g_clear_pointer(&painter->left, g_ptr_array_unref);
}

void restoring_offer(Painter *painter) {
    const TerrainMaps *maps = painter_maps(painter);
    const char *splat = maps && maps->terrain.splat_count ? maps->terrain.splats[0] : NULL;
    const bool is_new = splat && splat != painter->offered_for;
    painter->offered_for = splat;
    if (is_new) {
        g_assert(!painter->painting && !painter->left);
        painter->left = recovery_find_left(&maps->terrain);
        offer_next(painter);
    }
}

void restoring_withdraw(Painter *painter) {
    if (painter->left) {
        question_close(painter->host->question);
        recovered_clear(&painter->recovered);
        g_clear_pointer(&painter->left, g_ptr_array_unref);
        painter->offered_for = NULL;
    }
}
