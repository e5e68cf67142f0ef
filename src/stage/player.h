// Keeps one texture at the frame of its animation that belongs to the scene's time. Only the next
// frame is ever held, so a long animation takes no more memory than a short one.
#pragma once

#include "gpu/texture.h"
#include "prepare/prepare.h"

typedef struct Player Player;

typedef enum Pace {
    PACE_EXACT, // the frame is decoded now, however long that takes
    PACE_LIVE,  // frames are decoded on the queue, and one that is late is shown late or skipped
} Pace;

// Takes the animation. The texture shows its first frame; it and the recipe must outlive the
// player.
Player *player_create(const Recipe *recipe, Animation *animation, const Texture *texture);
// Does nothing to NULL.
void player_destroy(Player *player);

// On the thread that draws. Sets `changed` if the texture did. After a failure it stands still.
bool player_show(Player *player, double time, Pace pace, bool *changed, Error *error);
