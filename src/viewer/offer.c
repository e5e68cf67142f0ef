#include "viewer/offer.h"

#include "viewer/loading.h"

static void answer_about_sets(void *context, Action action, G_GNUC_UNUSED uint32_t index) {
    Viewer *viewer = context;
    if (action == ACTION_YES) {
        viewer->plan.request.subject.as_materials = true;
        viewer->plan.request.subject.on_demo = false;
        viewer_load(viewer, CAUSE_USER);
    }
}

static void offer_sets(Viewer *viewer) {
    const GPtrArray *images = viewer->stage->content->images;
    g_auto(TextureSets) found = texture_sets_find((const char *const *)images->pdata, images->len);
    for (uint32_t i = 0; i < found.sets->len; i++) {
        const TextureSet *set = texture_set_at(&found, i);
        if (texture_set_file_count(set) > 1) {
            Question *question = &viewer->question;
            question_ask(question, answer_about_sets, viewer, "Show these files as materials?");
            question_explain(question, "By their names, %u of them are the maps of \"%s\".",
                             texture_set_file_count(set), set->material.name);
            question_offer(question, ACTION_YES, "Show each texture set, lit");
            question_offer(question, ACTION_GO_BACK, "Keep them as single images");
            return;
        }
    }
}

void offer_update(Viewer *viewer) {
    const Content *content = viewer->stage ? viewer->stage->content : NULL;
    if (!viewer->dropped || !content || content->subject.files != viewer->dropped ||
        content->is_preview) {
        return;
    }
    viewer->dropped = NULL;
    if (!content->subject.as_materials) {
        offer_sets(viewer);
        viewer->dirty = true;
    }
}
