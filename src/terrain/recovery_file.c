#include "terrain/recovery_file.h"

#include "base/limits.h"
#include "os/file.h"
#include "terrain/texels.h"

#include <errno.h>
#include <string.h>
#include <zstd.h>

enum { VERSION = 1 };

// The rows of the rectangles follow.
typedef struct StepHead {
    int64_t version, time;
    Fingerprint base[TERRAIN_MAX_SPLATS]; // which also gives the maps' sizes and formats
    Rect rects[TERRAIN_MAX_SPLATS];
} StepHead;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ZSTD_CCtx, ZSTD_freeCCtx)

static size_t row_size(const StepHead *head, size_t splat) {
    const PixelFormat format = (PixelFormat)head->base[splat].format;
    return (size_t)head->rects[splat].width * format_info(format)->block_bytes;
}

static size_t step_size(const StepHead *head) {
    size_t size = sizeof *head;
    for (size_t i = 0; i < TERRAIN_MAX_SPLATS; i++) {
        size += row_size(head, i) * (size_t)head->rects[i].height;
    }
    return size;
}

static bool compress_to(FILE *stream, ZSTD_CCtx *zstd, const void *bytes, size_t size,
                        ZSTD_EndDirective directive) {
    ZSTD_inBuffer input = {.src = bytes, .size = size};
    uint8_t packed[1 << 14];
    size_t unflushed = 0;
    do {
        ZSTD_outBuffer output = {.dst = packed, .size = sizeof packed};
        unflushed = ZSTD_compressStream2(zstd, &output, &input, directive);
        if (ZSTD_isError(unflushed) || fwrite(packed, 1, output.pos, stream) != output.pos) {
            return false;
        }
    } while (input.pos < size || (directive == ZSTD_e_end && unflushed > 0));
    return true;
}

bool recovery_file_write(FILE *stream, const Image *splats, const Rect *rects,
                         const Fingerprint *base, Error *error) {
    StepHead head = {.version = VERSION, .time = g_get_real_time() / G_USEC_PER_SEC};
    memcpy(head.base, base, sizeof head.base);
    memcpy(head.rects, rects, sizeof head.rects);
    g_autoptr(ZSTD_CCtx) zstd = ZSTD_createCCtx();
    if (!zstd) {
        return FAIL(error, "out of memory");
    }
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setPledgedSrcSize(zstd, step_size(&head));
    bool done = compress_to(stream, zstd, &head, sizeof head, ZSTD_e_continue);
    for (size_t i = 0; i < TERRAIN_MAX_SPLATS; i++) {
        for (int32_t y = rects[i].y; done && y < rects[i].y + rects[i].height; y++) {
            done = compress_to(stream, zstd, texel_bytes(&splats[i], rects[i].x, y),
                               row_size(&head, i), ZSTD_e_continue);
        }
    }
    done = done && compress_to(stream, zstd, NULL, 0, ZSTD_e_end);
    return (done && fflush(stream) == 0) || FAIL(error, "cannot write: %s", g_strerror(errno));
}

static bool is_inside(int32_t start, int32_t length, uint32_t extent) {
    return start >= 0 && length >= 0 && (int64_t)start + length <= extent;
}

// `splat` is zeroed before the first step, which must then cover all of it.
static bool check_part(const Fingerprint *shape, Rect rect, const Image *splat, bool is_first) {
    const bool is_absent = shape->width == 0 && shape->height == 0 && shape->format == 0;
    if (!is_absent && shape->format != FORMAT_RGBA8 && shape->format != FORMAT_RGBA16) {
        return false;
    }
    if (!is_inside(rect.x, rect.width, shape->width) ||
        !is_inside(rect.y, rect.height, shape->height)) {
        return false;
    }
    if (is_first) {
        return (uint32_t)rect.width == shape->width && (uint32_t)rect.height == shape->height;
    }
    return splat->width == shape->width && splat->height == shape->height &&
           splat->format == shape->format;
}

static bool apply_step(const uint8_t *step, size_t size, Recovered *recovered, Error *error) {
    const bool is_first = !recovered->splats[0].data[0];
    StepHead head;
    memcpy(&head, step, sizeof head);
    if (head.version != VERSION) {
        return FAIL(error, "another version of mipwalk wrote it");
    }
    bool is_sound = head.base[0].width > 0;
    for (size_t i = 0; i < TERRAIN_MAX_SPLATS; i++) {
        is_sound &= check_part(&head.base[i], head.rects[i], &recovered->splats[i], is_first);
    }
    if (!is_sound || step_size(&head) != size) {
        return FAIL(error, "it is damaged");
    }
    for (size_t i = 0; is_first && i < TERRAIN_MAX_SPLATS && head.base[i].width; i++) {
        const Fingerprint *shape = &head.base[i];
        recovered->splats[i] = (Image){
            .width = shape->width, .height = shape->height, .format = (PixelFormat)shape->format};
        if (!image_allocate(&recovered->splats[i], error)) {
            recovered_clear(recovered);
            return false;
        }
    }
    const uint8_t *row = step + sizeof head;
    for (size_t i = 0; i < TERRAIN_MAX_SPLATS && recovered->splats[i].data[0]; i++) {
        const Rect rect = head.rects[i];
        for (int32_t y = rect.y; y < rect.y + rect.height; y++, row += row_size(&head, i)) {
            memcpy(texel_bytes(&recovered->splats[i], rect.x, y), row, row_size(&head, i));
        }
    }
    memcpy(recovered->base, head.base, sizeof head.base);
    recovered->time = head.time;
    return true;
}

// Returns how many bytes the step took, or 0.
static size_t read_step(const uint8_t *bytes, size_t left, Recovered *recovered, Error *error) {
    const size_t packed = ZSTD_findFrameCompressedSize(bytes, left);
    const uint64_t size = ZSTD_getFrameContentSize(bytes, left);
    error_set(error, "it is damaged");
    if (ZSTD_isError(packed) || size >= ZSTD_CONTENTSIZE_ERROR || size < sizeof(StepHead)) {
        return 0;
    }
    if (!limits_check_budget(size / TERRAIN_MAX_SPLATS, "a splat map", error)) {
        return 0;
    }
    g_autofree uint8_t *step = g_try_malloc(size);
    if (!step) {
        error_set(error, "out of memory");
        return 0;
    }
    const bool is_whole = ZSTD_decompress(step, size, bytes, packed) == size;
    return is_whole && apply_step(step, size, recovered, error) ? packed : 0;
}

bool recovery_file_read(const char *path, Recovered *recovered, Error *error) {
    *recovered = (Recovered){0};
    g_autoptr(GBytes) file = file_read(path, error);
    if (!file) {
        return false;
    }
    size_t left = 0;
    const uint8_t *bytes = g_bytes_get_data(file, &left);
    for (size_t used; left > 0 && (used = read_step(bytes, left, recovered, error)); left -= used) {
        bytes += used;
    }
    recovered->is_cut_short = left > 0;
    return recovered->splats[0].data[0] || FAIL_IN(error, "%s", path);
}

void recovered_clear(Recovered *recovered) {
    for (size_t i = 0; i < TERRAIN_MAX_SPLATS; i++) {
        image_clear(&recovered->splats[i]);
    }
}
