#include "stage/player.h"

#include "os/queue.h"

struct Player {
    const Recipe *recipe;
    Animation *animation;
    const Texture *texture;
    uint32_t shown;
    bool has_stopped;

    JobGroup *jobs; // NULL until the first job
    bool is_busy;   // a job has the animation, and the fields below
    uint32_t coming;
    Prepared frame; // that one, unless its image is empty
    char *failure;
};

Player *player_create(const Recipe *recipe, Animation *animation, const Texture *texture) {
    Player *player = g_new(Player, 1);
    *player = (Player){.recipe = recipe, .animation = animation, .texture = texture};
    return player;
}

static void drop_coming_frame(Player *player) {
    g_clear_pointer(&player->jobs, job_group_destroy);
    player->is_busy = false;
    image_clear(&player->frame.image);
    g_clear_pointer(&player->failure, g_free);
}

void player_destroy(Player *player) {
    if (player) {
        drop_coming_frame(player);
        animation_destroy(player->animation);
        g_free(player);
    }
}

static void prepare_coming_frame(G_GNUC_UNUSED void *context, void *item) {
    Player *player = item;
    Error error;
    if (!recipe_prepare_frame(player->recipe, player->animation, player->coming, &player->frame,
                              &error)) {
        player->failure = g_strdup(error.text);
    }
    job_release(); // a player that no stage shows takes no frame, and must not block a load
}

static void start_job(Player *player, uint32_t wanted) {
    const uint32_t next = (player->shown + 1) % animation_frame_count(player->animation);
    player->coming = wanted == player->shown ? next : wanted;
    player->jobs = player->jobs ? player->jobs : job_group_create(PRIORITY_NORMAL, NULL);
    player->is_busy = true;
    job_group_add(player->jobs, prepare_coming_frame, player);
}

bool player_show(Player *player, double time, Pace pace, bool *changed, Error *error) {
    const uint32_t wanted = animation_frame_at(player->animation, time);
    if (pace == PACE_EXACT && wanted != player->shown && !player->has_stopped) {
        drop_coming_frame(player);
        player->coming = wanted;
        prepare_coming_frame(NULL, player);
    }
    player->is_busy = player->is_busy && !job_group_take(player->jobs, 0);
    if (player->is_busy || player->has_stopped) {
        return true;
    }
    if (player->failure) {
        player->has_stopped = true;
        return FAIL(error, "%s", player->failure);
    }
    Image *image = &player->frame.image;
    if (image->data[0] && wanted != player->shown) {
        texture_replace(player->texture, image, player->frame.driver_mips);
        image_clear(image);
        player->shown = player->coming;
        *changed = true;
    }
    if (pace == PACE_LIVE && !image->data[0]) {
        start_job(player, wanted);
    }
    return true;
}
