// What the image view says of a file: the texel under the cursor, the histogram and the facts.
#pragma once

#include "viewer/inspect/inspector.h"

void readings_add_status(const Inspector *inspector, Gui *gui);
void readings_add_histogram(const Inspector *inspector, Gui *gui);
void readings_add_facts(const Plate *plate, Gui *gui);
