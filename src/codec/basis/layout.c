#include "codec/basis/layout.h"

#include <stddef.h>

// Two-channel data keeps its green where alpha would be, so that each has endpoints of its own.
static const BasisLayout LAYOUTS[] = {
    {"ETC1S RGB", KTX2_MODEL_ETC1S, 1, {KTX2_ETC1S_RGB}, "rgb1"},
    {"ETC1S RGBA", KTX2_MODEL_ETC1S, 2, {KTX2_ETC1S_RGB, KTX2_ETC1S_AAA}, "rgba"},
    {"ETC1S RRR", KTX2_MODEL_ETC1S, 1, {KTX2_ETC1S_RRR}, "rrr1"},
    {"ETC1S RRRA", KTX2_MODEL_ETC1S, 2, {KTX2_ETC1S_RRR, KTX2_ETC1S_AAA}, "rrra"},
    {"ETC1S RRRG", KTX2_MODEL_ETC1S, 2, {KTX2_ETC1S_RRR, KTX2_ETC1S_GGG}, "ra01"},
    {"UASTC RGB", KTX2_MODEL_UASTC, 1, {KTX2_UASTC_RGB}, "rgb1"},
    {"UASTC RGBA", KTX2_MODEL_UASTC, 1, {KTX2_UASTC_RGBA}, "rgba"},
    {"UASTC RRR", KTX2_MODEL_UASTC, 1, {KTX2_UASTC_RRR}, "rrr1"},
    {"UASTC RRRG", KTX2_MODEL_UASTC, 1, {KTX2_UASTC_RRRG}, "ra01"},
    {"UASTC RG", KTX2_MODEL_UASTC, 1, {KTX2_UASTC_RG}, "rg01"},
};

// NULL for a model that is not Basis Universal's.
static const char *model_name(uint32_t model) {
    switch (model) {
    case KTX2_MODEL_ETC1S: return "ETC1S";
    case KTX2_MODEL_UASTC: return "UASTC";
    case KTX2_MODEL_UASTC_HDR_4X4: return "UASTC HDR 4x4";
    case KTX2_MODEL_UASTC_HDR_6X6: return "UASTC HDR 6x6";
    case KTX2_MODEL_XUASTC: return "XUASTC";
    case KTX2_MODEL_XUBC7: return "XUBC7";
    default: return NULL;
    }
}

bool basis_is_claimed(const Ktx2Header *header, const Ktx2Descriptor *descriptor) {
    return header->supercompression == KTX2_BASIS || model_name(descriptor->model) != NULL;
}

static bool check_kind(const Ktx2Header *header, uint32_t model, Error *error) {
    const char *name = model_name(model);
    const bool is_etc1s = model == KTX2_MODEL_ETC1S;
    const bool is_basis_lz = header->supercompression == KTX2_BASIS;
    if (name && !is_etc1s && model != KTX2_MODEL_UASTC) {
        return FAIL(error,
                    "Basis Universal %s is not supported; encode it as ETC1S or UASTC LDR 4x4, or "
                    "transcode it to BC6H or BC7",
                    name);
    }
    if (is_etc1s && !is_basis_lz) {
        return FAIL(error, "ETC1S without BasisLZ is not supported; encode it again with BasisLZ");
    }
    if (is_basis_lz && !is_etc1s) {
        return DAMAGED(error, "it has BasisLZ supercompression, but does not hold ETC1S");
    }
    return header->vulkan_format == 0 ||
           DAMAGED(error, "it claims both %s and Vulkan format %u", name, header->vulkan_format);
}

static bool has_samples(const BasisLayout *layout, const Ktx2Descriptor *descriptor,
                        Reader samples) {
    const size_t fixed_size = sizeof *descriptor - offsetof(Ktx2Descriptor, vendor_and_type);
    bool matches = descriptor->model == layout->model &&
                   descriptor->block_size == fixed_size + layout->sample_count * sizeof(Ktx2Sample);
    for (uint32_t i = 0; matches && i < layout->sample_count; i++) {
        Ktx2Sample sample;
        matches = read_into(&samples, &sample, sizeof sample) &&
                  (sample.channel & KTX2_CHANNEL_MASK) == layout->channels[i];
    }
    return matches;
}

const BasisLayout *basis_find_layout(const Ktx2Header *header, const Ktx2Descriptor *descriptor,
                                     Reader samples, Error *error) {
    if (!check_kind(header, descriptor->model, error)) {
        return NULL;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(LAYOUTS); i++) {
        if (has_samples(&LAYOUTS[i], descriptor, samples)) {
            return &LAYOUTS[i];
        }
    }
    (void)DAMAGED(error, "its descriptor lists channels that %s does not have",
                  model_name(descriptor->model));
    return NULL;
}

void basis_describe(const BasisLayout *layout, Image *image) {
    image->format = FORMAT_RGBA8;
    image->origin.is_basis = true;
    memcpy(image->swizzle, layout->swizzle, sizeof image->swizzle);
    g_strlcpy(image->origin.format, layout->name, sizeof image->origin.format);
}
