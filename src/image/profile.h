// What a file says of the colours that its numbers stand for: an ICC profile, or stated primaries.
//
// Profiles are interned, as names are. A thousand photographs from one camera share one, which is
// examined once, and an Image that points to one is still copied by assignment.
#pragma once

#include "image/primaries.h"

#include <glib.h>
#include <stdbool.h>

enum { PROFILE_MOST_BYTES = 16 << 20 };

// From a stored number to linear light. PQ and HLG are the HDR curves of ITU-R BT.2100.
typedef enum Curve { CURVE_SRGB, CURVE_GAMMA, CURVE_PQ, CURVE_HLG } Curve;

// What is done about a profile. To keep it is for `convert`, which applies one that the output
// cannot hold.
typedef enum ProfileUse { PROFILE_IGNORE, PROFILE_APPLY, PROFILE_KEEP } ProfileUse;
extern const char *const PROFILE_USE_NAMES[]; // of the first two, then NULL

typedef struct Profile {
    const char *name; // NULL if it is broken
    const char *flaw; // why it cannot be applied, as in "its colour profile is broken"; or NULL
    bool is_srgb;     // applying it would change nothing
    GBytes *icc;      // the file's own, or one made of the statement; NULL with a flaw
    // Only where the file stated these, and held no ICC profile.
    bool is_stated;
    Primaries primaries;
    Curve curve;
    double gamma; // the exponent of CURVE_GAMMA
} Profile;

// None of these fails: a bad profile gets a flaw. They are safe on several threads at once.
const Profile *profile_from_icc(const uint8_t *bytes, size_t size);
const Profile *profile_broken(void);
// These three give NULL for a statement that comes to plain sRGB.
const Profile *profile_from_statement(const Primaries *primaries, Curve curve, double gamma);
const Profile *profile_from_cicp(uint32_t primaries, uint32_t transfer);
const Profile *profile_from_ktx2(uint32_t primaries);

// The number of a stated curve in ITU-T H.273, or 0 if it has none.
uint8_t profile_cicp_transfer(const Profile *profile);

// Whether it can be applied, and that would change something. False for NULL.
static inline bool profile_changes_colors(const Profile *profile) {
    return profile && !profile->flaw && !profile->is_srgb;
}

static inline bool profile_is_hdr(const Profile *profile) {
    return profile->curve == CURVE_PQ || profile->curve == CURVE_HLG;
}
