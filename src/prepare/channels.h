// The steps of prepare.c that invert, rearrange and unmatte a file's channels.
#pragma once

#include "prepare/prepared.h"

static inline bool channels_will_change(const Recipe *recipe) {
    return recipe->flip_green || recipe->matte != MATTE_NONE ||
           (recipe->swizzle[0] && !g_str_equal(recipe->swizzle, "rgba"));
}

// Whether red or green come from alpha, as they do to unpack a normal map by hand.
static inline bool swizzle_fetches_normals(const char *swizzle) {
    return swizzle[0] && (g_ascii_tolower(swizzle[0]) == 'a' || g_ascii_tolower(swizzle[1]) == 'a');
}

// Sets the preparation's shape.
void channels_foresee(Preparation *work);

// Both take a working format. Mips of normals need X, Y and Z in their places, so their swizzle
// comes afterwards, unless it is what brings them there.
void channels_change_before_mips(const Preparation *work);
void channels_change_after_mips(const Preparation *work);
