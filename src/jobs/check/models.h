// Reads the models and scenes of a run, for what they say of their images.
#pragma once

#include "jobs/check/roster.h"
#include "scene/scene.h"

// Adds their images with their uses, and finds those that are missing. The images that they hold
// are checked here, a few models at a time, so that no more of them are in memory.
void models_read(Roster *roster, const Listener *listener);

// Adds the images of a scene that has been read from the entry's file, and checks none. Their
// dossiers borrow its `model_images`.
void roster_add_uses(Roster *roster, RosterEntry *entry, const Scene *scene);
