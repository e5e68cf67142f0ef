#include "image/profile.h"

#include "base/text.h"

#include <lcms2.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CICP_UNSPECIFIED = 2 };

const char *const PROFILE_USE_NAMES[] = {"ignore", "apply", NULL};

static const struct {
    uint8_t number;
    Curve curve;
    double gamma;
} CICP_CURVES[] = {{13, CURVE_SRGB, 0}, {4, CURVE_GAMMA, 2.2},  {5, CURVE_GAMMA, 2.8},
                   {8, CURVE_GAMMA, 1}, {17, CURVE_GAMMA, 2.6}, {16, CURVE_PQ, 0},
                   {18, CURVE_HLG, 0}};

const Profile *profile_broken(void) {
    static const Profile broken = {.flaw = "its colour profile is broken"};
    return &broken;
}

static const Profile *profile_unknown(void) {
    static const Profile unknown = {.flaw = "it states primaries that mipwalk does not know"};
    return &unknown;
}

static const char *description_of(cmsHPROFILE profile) {
    wchar_t wide[128] = {0};
    cmsGetProfileInfo(profile, cmsInfoDescription, "en", "US", wide, sizeof wide - sizeof wide[0]);
    g_autoptr(GString) name = g_string_new(NULL);
    for (const wchar_t *letter = wide; *letter; letter++) {
        const gunichar character = (gunichar)*letter;
        g_string_append_unichar(name, g_unichar_validate(character) ? character : 0xFFFD);
    }
    return text_intern(*g_strstrip(name->str) ? name->str : "unnamed");
}

// The hundreds of sRGB profiles in use differ by rounding, so they are told by what they do.
// Returns false if the profile cannot convert at all.
static bool compare_with_srgb(cmsHPROFILE profile, bool is_grey, bool *is_srgb) {
    static const uint8_t steps[] = {0, 12, 40, 128, 200, 255};
    const size_t count = G_N_ELEMENTS(steps);
    cmsHPROFILE srgb = cmsCreate_sRGBProfile();
    cmsHTRANSFORM transform =
        cmsCreateTransform(profile, is_grey ? TYPE_GRAY_8 : TYPE_RGB_8, srgb, TYPE_RGB_8,
                           INTENT_PERCEPTUAL, cmsFLAGS_NOOPTIMIZE);
    cmsCloseProfile(srgb);
    if (!transform) {
        return false;
    }
    int32_t worst = 0;
    for (size_t i = 0; i < count * count * count; i++) {
        const uint8_t in[] = {steps[i % count], steps[i / count % count], steps[i / count / count]};
        uint8_t out[3];
        cmsDoTransform(transform, in, out, 1);
        for (size_t c = 0; c < 3; c++) {
            // Rounding in a bright channel leaks a few steps into a dark one beside it.
            const bool is_dark = in[c] < 40 && MAX(in[0], MAX(in[1], in[2])) > 40 && !is_grey;
            worst = MAX(worst, abs(out[c] - in[is_grey ? 0 : c]) - (is_dark ? 3 : 0));
        }
    }
    cmsDeleteTransform(transform);
    *is_srgb = worst <= 1;
    return true;
}

// Sets the name, the flaw and `is_srgb`. Returns false if the bytes are no usable profile.
static bool examine(GBytes *icc, Profile *profile) {
    cmsHPROFILE opened =
        cmsOpenProfileFromMem(g_bytes_get_data(icc, NULL), (uint32_t)g_bytes_get_size(icc));
    if (!opened) {
        return false;
    }
    const cmsColorSpaceSignature space = cmsGetColorSpace(opened);
    const bool is_rgb = space == cmsSigRgbData, is_grey = space == cmsSigGrayData;
    const bool works =
        !(is_rgb || is_grey) || compare_with_srgb(opened, is_grey, &profile->is_srgb);
    profile->name = description_of(opened);
    if (is_rgb) {
        profile->icc = works ? g_bytes_ref(icc) : NULL;
    } else {
        profile->flaw = is_grey                   ? "its profile is for grey, and not for RGB"
                        : space == cmsSigCmykData ? "its profile is for CMYK, and not for RGB"
                                                  : "its profile is not for RGB";
    }
    cmsCloseProfile(opened);
    return works;
}

static GBytes *save_icc(cmsHPROFILE profile, const char *name) {
    cmsMLU *description = cmsMLUalloc(NULL, 1);
    cmsMLUsetASCII(description, "en", "US", name);
    cmsWriteTag(profile, cmsSigProfileDescriptionTag, description);
    cmsMLUfree(description);
    uint32_t size = 0;
    if (!cmsSaveProfileToMem(profile, NULL, &size)) {
        return NULL;
    }
    cmsICCHeader *header = g_malloc(size);
    cmsSaveProfileToMem(profile, header, &size);
    // With today's date in it, the same command would write other bytes each time.
    header->date = (cmsDateTimeNumber){
        .year = GUINT16_TO_BE(2000), .month = GUINT16_TO_BE(1), .day = GUINT16_TO_BE(1)};
    return g_bytes_new_take(header, size);
}

// ICC profiles have no HDR curves. For those it gives only the primaries.
static GBytes *icc_of_statement(const Profile *statement) {
    enum { PIECEWISE = 4 };
    static const double srgb[] = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
    const double(*xy)[2] = statement->primaries.xy;
    const cmsCIExyYTRIPLE corners = {
        {xy[0][0], xy[0][1], 1}, {xy[1][0], xy[1][1], 1}, {xy[2][0], xy[2][1], 1}};
    cmsToneCurve *curve = statement->curve == CURVE_GAMMA
                              ? cmsBuildGamma(NULL, statement->gamma)
                              : cmsBuildParametricToneCurve(NULL, PIECEWISE, srgb);
    cmsHPROFILE made = cmsCreateRGBProfile(&(cmsCIExyY){xy[3][0], xy[3][1], 1}, &corners,
                                           (cmsToneCurve *[]){curve, curve, curve});
    cmsFreeToneCurve(curve);
    if (!made) {
        return NULL;
    }
    GBytes *icc = save_icc(made, statement->name);
    cmsCloseProfile(made);
    return icc;
}

// The table only grows, and holds its profiles for as long as the process lasts.
static const Profile *intern(const void *key_bytes, size_t size, const Profile *statement) {
    static GMutex lock;
    static GHashTable *known;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    if (!known) {
        known = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    }
    g_autoptr(GBytes) key = g_bytes_new(key_bytes, size);
    Profile *found = g_hash_table_lookup(known, key);
    if (found) {
        return found;
    }
    Profile profile = *statement;
    g_autoptr(GBytes) icc = statement->is_stated ? icc_of_statement(statement) : g_bytes_ref(key);
    if (!icc || !examine(icc, &profile)) {
        return profile_broken();
    }
    profile.is_srgb &= !profile_is_hdr(&profile);
    found = g_memdup2(&profile, sizeof profile);
    g_hash_table_insert(known, g_steal_pointer(&key), found);
    return found;
}

const Profile *profile_from_icc(const uint8_t *bytes, size_t size) {
    // lcms2 passes over tags that lie past the end, and would convert with what is left.
    uint32_t claimed = 0;
    if (size < sizeof(cmsICCHeader) || size > PROFILE_MOST_BYTES) {
        return profile_broken();
    }
    memcpy(&claimed, bytes, sizeof claimed);
    return GUINT32_FROM_BE(claimed) > size ? profile_broken() : intern(bytes, size, &(Profile){0});
}

const Profile *profile_from_statement(const Primaries *primaries, Curve curve, double gamma) {
    if (primaries == PRIMARIES_SRGB && curve == CURVE_SRGB) {
        return NULL;
    }
    const bool is_linear = curve == CURVE_GAMMA && gamma == 1;
    const char *suffix = curve == CURVE_PQ    ? " PQ"
                         : curve == CURVE_HLG ? " HLG"
                         : is_linear          ? " linear"
                                              : "";
    g_autofree char *name = g_strconcat(primaries->name, suffix, NULL);
    const Profile statement = {
        .name = name, .is_stated = true, .primaries = *primaries, .curve = curve, .gamma = gamma};
    // Shorter than any ICC profile, so the two kinds of key never meet.
    double key[12] = {curve, gamma, primaries->cicp, primaries->ktx2};
    memcpy(key + 4, primaries->xy, sizeof primaries->xy);
    return intern(key, sizeof key, &statement);
}

const Profile *profile_from_cicp(uint32_t primaries, uint32_t transfer) {
    const bool is_unsaid = primaries == 0 || primaries == CICP_UNSPECIFIED;
    const Primaries *known = is_unsaid ? PRIMARIES_SRGB : primaries_for_cicp(primaries);
    // The video cameras' curves (BT.709 and its kin) are shown as sRGB's, as browsers show them.
    size_t row = G_N_ELEMENTS(CICP_CURVES) - 1;
    while (row > 0 && CICP_CURVES[row].number != transfer) {
        row--;
    }
    return known ? profile_from_statement(known, CICP_CURVES[row].curve, CICP_CURVES[row].gamma)
                 : profile_unknown();
}

const Profile *profile_from_ktx2(uint32_t primaries) {
    const Primaries *known = primaries == 0 ? PRIMARIES_SRGB : primaries_for_ktx2(primaries);
    return known ? profile_from_statement(known, CURVE_SRGB, 0) : profile_unknown();
}

uint8_t profile_cicp_transfer(const Profile *profile) {
    for (size_t i = 0; i < G_N_ELEMENTS(CICP_CURVES); i++) {
        if (CICP_CURVES[i].curve == profile->curve &&
            fabs(CICP_CURVES[i].gamma - profile->gamma) < 0.001) {
            return CICP_CURVES[i].number;
        }
    }
    return 0;
}
