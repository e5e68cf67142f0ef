// The recipes that findings offer. Each writes a mended copy beside the file, of the file's own
// kind if that holds mips, with its depth, its block format and its number of levels.
#pragma once

#include "check/specimen.h"

// Such a copy with nothing mended yet, for the rule to add its step to.
Recipe cure_start(const Specimen *specimen);
// The same with its edges padded, if its alpha is opacity.
Recipe cure_start_padded(const Specimen *specimen);
// The same with the best mips, which mend a cut-out's other faults too. A picture becomes a DDS.
Recipe cure_start_with_new_mips(const Specimen *specimen);

// Gives the finding the recipe, and its command unless a model holds the image. Does nothing for a
// volume, whose copy would lose slices.
void cure_offer(const Specimen *specimen, Recipe recipe, Finding *finding);
// The same for a copy that starts from another `name` than the file's.
void cure_offer_as(const Specimen *specimen, Recipe recipe, const char *name, Finding *finding);
// For a fault of size: gives the finding that size as its figures, and offers a resized copy.
void cure_offer_resizing(const Specimen *specimen, Sizing sizing, Finding *finding);
