#include "base/limits.h"
#include "base/text.h"
#include "cli/report.h"
#include "jobs/conversion.h"

enum { UNSET = -1 };

typedef struct Settings {
    Conversion conversion;
    int32_t format, mip_filter, wrap, wrap_u, wrap_v;
    bool stats;
} Settings;

static const char *const FORMAT_NAMES[] = {"rgba8", "rgb8", "bc1", "bc3", "bc4", "bc5", NULL};
static const PixelFormat FORMATS[] = {FORMAT_RGBA8, FORMAT_RGB8, FORMAT_BC1,
                                      FORMAT_BC3,   FORMAT_BC4,  FORMAT_BC5};
// MIP_FILTER_NAMES without the driver's, which exists only on the GPU.
static const char *const FILTER_NAMES[] = {"box", "kaiser", "lanczos", NULL};

static bool set_coverage(void *settings, G_GNUC_UNUSED const Option *option, const char *value,
                         Error *error) {
    double cutoff = 0;
    const bool ok = text_to_number(value, 0, 1, &cutoff, error);
    ((Settings *)settings)->conversion.mips.keep_coverage = (float)cutoff;
    return ok;
}

#define AT(field) .offset = offsetof(Settings, field)

static const Option OPTIONS[] = {
    {"level", "N", "the mip level to write, or to start the chain at (0)", option_count,
     AT(conversion.part.level), (const uint32_t[]){0, IMAGE_MAX_LEVELS - 1}},
    {"face", "N", "one face of a cube map: 0 to 5 are +X -X +Y -Y +Z -Z", option_count,
     AT(conversion.part.face), (const uint32_t[]){0, CUBE_FACES - 1}},
    {"layer", "N", "one layer of an array, or one slice of a volume", option_count,
     AT(conversion.part.layer), (const uint32_t[]){0, LIMIT_IMAGE_LAYERS - 1}},
    {"format", "rgba8|rgb8|bc1|bc3|bc4|bc5", "how texels are stored (rgba8; a PNG follows IN)",
     option_choice, AT(format), FORMAT_NAMES},
    {"zstd", NULL, "compress a .ktx2 file without loss", option_flag, AT(conversion.zstd)},
    {"flip-y", NULL, "turn the image upside down", option_flag, AT(conversion.flip_y)},
    {"usage", "color|data|normal", "what the texels mean (as IN says, else color)", option_choice,
     AT(conversion.usage), USAGE_NAMES},
    {"mip-filter", "box|kaiser|lanczos", "build new mips with this filter (box)", option_choice,
     AT(mip_filter), FILTER_NAMES},
    {"keep-coverage", "CUTOFF", "build new mips in which the same share passes this alpha",
     .apply = set_coverage},
    {"wrap", "repeat|mirror|clamp|border|mirror-once", "what lies past the edges (repeat)",
     option_choice, AT(wrap), WRAP_NAMES},
    {"wrap-u", "MODE", "the same for the left and right edges alone", option_choice, AT(wrap_u),
     WRAP_NAMES},
    {"wrap-v", "MODE", "the same for the top and bottom edges alone", option_choice, AT(wrap_v),
     WRAP_NAMES},
    {"pad-edges", "on|off", "spread colour under alpha 0 in level 0 too (off)", option_switch,
     AT(conversion.mips.pad_edges)},
    {"stats", NULL, "print the time of each step as JSON", option_flag, AT(stats)},
    {0},
};

static Conversion conversion_for(const Settings *settings, char *const files[2]) {
    Conversion conversion = settings->conversion;
    MipOptions *mips = &conversion.mips;
    conversion.input = files[0];
    conversion.output = files[1];
    conversion.format = settings->format == UNSET ? UNSET : (int32_t)FORMATS[settings->format];
    conversion.rebuild_mips = settings->mip_filter != UNSET || mips->keep_coverage > 0;
    mips->filter = settings->mip_filter == UNSET ? MIP_FILTER_BOX : (MipFilter)settings->mip_filter;
    mips->wrap_u = (Wrap)(settings->wrap_u == UNSET ? settings->wrap : settings->wrap_u);
    mips->wrap_v = (Wrap)(settings->wrap_v == UNSET ? settings->wrap : settings->wrap_v);
    mips->listener = &TERMINAL;
    return conversion;
}

static ExitStatus run(int argc, char **argv) {
    Settings settings = {.conversion = {.part = {IMAGE_ALL, IMAGE_ALL, IMAGE_ALL}, .usage = UNSET},
                         .format = UNSET,
                         .mip_filter = UNSET,
                         .wrap = WRAP_REPEAT,
                         .wrap_u = UNSET,
                         .wrap_v = UNSET};
    const Arguments arguments = command_parse(&command_convert, OPTIONS, &settings, argc, argv);
    if (arguments.file_count != 2) {
        return report_failure("convert takes two files, not %zu: mipwalk convert IN OUT",
                              arguments.file_count);
    }
    const Conversion conversion = conversion_for(&settings, arguments.files);
    ConversionTimes times;
    Error error;
    if (!conversion_run(&conversion, &times, &error)) {
        return report_error(&error);
    }
    if (settings.stats) {
        cJSON *stats = cJSON_CreateObject();
        json_add_rounded(stats, "decode_ms", times.decode_ms, 3);
        json_add_rounded(stats, "mips_ms", times.mips_ms, 3);
        json_add_rounded(stats, "encode_ms", times.encode_ms, 3);
        report_json(stats);
    }
    return STATUS_OK;
}

const Command command_convert = {
    .name = "convert",
    .usage = "IN OUT [options]",
    .summary = "Write an image as PNG, or as DDS or KTX 2 with all its mips",
    .details = "OUT ends in .png, .dds or .ktx2. A file's own mips are kept, unless --mip-filter\n"
               "or --keep-coverage asks for new ones.",
    .run = run,
};
