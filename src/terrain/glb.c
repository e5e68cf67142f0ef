#include "terrain/glb.h"

#include "codec/jpeg_writer.h"
#include "codec/png_writer.h"
#include "os/parallel.h"
#include "os/stream.h"
#include "terrain/glb_json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

// The file is a header, the JSON and the binary part; the last two start with a length and a type.
enum { HEADER_BYTES = 12, PART_HEADER_BYTES = 8 };
enum { MAGIC = 0x46546C67, PART_JSON = 0x4E4F534A, PART_BINARY = 0x004E4942 };

enum { BATCH_TEXELS = 32 << 20 };

typedef struct Writer {
    Baker *baker;
    uint32_t jpeg_quality;
    FILE *stream;
    int64_t binary_start;
    GlbContents contents;
} Writer;

static size_t padded(size_t size) {
    return (size + 3) / 4 * 4;
}

// Takes all that was written since the last span, and pads it for the next.
static bool end_span(Writer *writer, GlbSpan *span, Error *error) {
    span->offset = writer->contents.binary_size;
    span->size = (uint64_t)(stream_tell(writer->stream) - writer->binary_start) - span->offset;
    fwrite("\0\0\0", 1, padded(span->size) - span->size, writer->stream);
    if (ferror(writer->stream)) {
        return FAIL(error, "cannot write: %s", g_strerror(errno));
    }
    writer->contents.binary_size += padded(span->size);
    return (uint64_t)writer->binary_start + writer->contents.binary_size <= UINT32_MAX ||
           FAIL(error, "a GLB file cannot be over 4 GiB; lower --size or use --jpeg");
}

static void write_vertices(const Mesh *mesh, const BakePlan *plan, FILE *stream) {
    const float *first = mesh->vertices[0].uv, *last = mesh->vertices[mesh->vertex_count - 1].uv;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const Vertex *from = &mesh->vertices[i];
        GlbVertex to;
        memcpy(to.position, from->position, sizeof to.position);
        memcpy(to.normal, from->normal, sizeof to.normal);
        for (size_t axis = 0; axis < 2; axis++) {
            const double along = (from->uv[axis] - first[axis]) / (last[axis] - first[axis]);
            const double inner = plan->image[axis] - 2 * plan->gutter;
            to.uv[axis] = (float)((plan->gutter + along * inner) / plan->image[axis]);
        }
        fwrite(&to, sizeof to, 1, stream);
    }
}

static bool write_meshes(Writer *writer, Error *error) {
    GlbContents *contents = &writer->contents;
    const uint32_t *chunks = contents->ground->chunks;
    bool done = true;
    for (uint32_t i = 0; done && i < chunks[0] * chunks[1]; i++) {
        Mesh mesh;
        if (!ground_chunk_mesh(contents->ground, i % chunks[0], i / chunks[0], &mesh, error)) {
            return false;
        }
        if (i == 0) {
            fwrite(mesh.indices, sizeof *mesh.indices, mesh.index_counts[TOPOLOGY_TRIANGLES],
                   writer->stream);
            done = end_span(writer, &contents->indices, error);
        }
        GlbChunk *chunk = &contents->chunks[i];
        memcpy(chunk->low, mesh.low, sizeof chunk->low);
        memcpy(chunk->high, mesh.high, sizeof chunk->high);
        write_vertices(&mesh, &writer->baker->plan, writer->stream);
        done = done && end_span(writer, &chunk->vertices, error);
        mesh_clear(&mesh);
    }
    return done;
}

static bool write_image(const Writer *writer, uint32_t chunk, FILE *stream, Error *error) {
    const uint32_t columns = writer->contents.ground->chunks[0];
    BakedImage image = {writer->baker, chunk % columns, chunk / columns};
    const RowSource rows = baked_rows(&image);
    return writer->jpeg_quality ? jpeg_write_rows(&rows, writer->jpeg_quality, stream, error)
                                : png_write_rows(&rows, stream, error);
}

// A chunk's image file, in memory.
typedef struct Encoded {
    const Writer *writer;
    uint32_t chunk;
    MemoryStream file;
    bool done;
} Encoded;

static void encode_images(void *context, size_t begin, size_t end) {
    for (Encoded *image = (Encoded *)context + begin; begin < end; begin++, image++) {
        Error unused;
        if (memory_stream_open(&image->file)) {
            image->done = write_image(image->writer, image->chunk, image->file.stream, &unused);
            image->done &= memory_stream_close(&image->file);
        }
    }
}

static bool write_batch(Writer *writer, uint32_t first, uint32_t count, Error *error) {
    g_autofree Encoded *images = g_new(Encoded, count);
    for (uint32_t i = 0; i < count; i++) {
        images[i] = (Encoded){.writer = writer, .chunk = first + i};
    }
    parallel_for(count, 1, encode_images, images);
    bool done = true;
    for (uint32_t i = 0; i < count; i++) {
        done = done && (images[i].done || FAIL(error, "out of memory"));
        if (done) {
            fwrite(images[i].file.bytes, 1, images[i].file.size, writer->stream);
            done = end_span(writer, &writer->contents.chunks[first + i].image, error);
        }
        free(images[i].file.bytes);
    }
    return done;
}

// A small image cannot keep every core busy, so several are made at once. A large one can, and
// goes straight to the file.
static bool write_images(Writer *writer, Error *error) {
    GlbContents *contents = &writer->contents;
    const uint32_t count = contents->ground->chunks[0] * contents->ground->chunks[1];
    const uint32_t *sides = writer->baker->plan.image;
    const uint32_t at_once = MAX(BATCH_TEXELS / (sides[0] * sides[1]), 1);
    bool done = true;
    for (uint32_t i = 0; done && i < count; i += at_once) {
        done = at_once > 1 ? write_batch(writer, i, MIN(at_once, count - i), error)
                           : write_image(writer, i, writer->stream, error) &&
                                 end_span(writer, &contents->chunks[i].image, error);
    }
    return done;
}

// The JSON comes first in the file, but holds offsets that are known last. So room is left for the
// longest that it can be, and what it doesn't need is filled with spaces, as glTF pads it anyway.
static size_t room_for_json(const GlbContents *contents) {
    const size_t count = (size_t)contents->ground->chunks[0] * contents->ground->chunks[1];
    const GlbSpan longest = {UINT32_MAX, UINT32_MAX};
    const float wordy = -1.2345678e-30F;
    g_autofree GlbChunk *chunks = g_new(GlbChunk, count);
    for (size_t i = 0; i < count; i++) {
        chunks[i] = (GlbChunk){longest, longest, {wordy, wordy, wordy}, {wordy, wordy, wordy}};
    }
    GlbContents worst = *contents;
    worst.indices = longest;
    worst.chunks = chunks;
    worst.binary_size = UINT32_MAX;
    g_autofree char *json = glb_json(&worst);
    return padded(strlen(json));
}

static bool seek(FILE *stream, int64_t offset, Error *error) {
    return stream_seek(stream, offset) || FAIL(error, "cannot write: %s", g_strerror(errno));
}

bool glb_write(Baker *baker, uint32_t jpeg_quality, FILE *stream, Error *error) {
    const Ground *ground = &baker->maps->ground;
    g_autofree GlbChunk *chunks = g_new0(GlbChunk, (size_t)ground->chunks[0] * ground->chunks[1]);
    Writer writer = {.baker = baker,
                     .jpeg_quality = jpeg_quality,
                     .stream = stream,
                     .contents = {.ground = ground,
                                  .material = &baker->material,
                                  .jpeg = jpeg_quality != 0,
                                  .chunks = chunks}};
    const uint32_t room = (uint32_t)room_for_json(&writer.contents);
    writer.binary_start = HEADER_BYTES + 2 * PART_HEADER_BYTES + (int64_t)room;
    if (!seek(stream, writer.binary_start, error) || !write_meshes(&writer, error) ||
        !write_images(&writer, error) || !seek(stream, 0, error)) {
        return false;
    }
    g_autofree char *json = glb_json(&writer.contents);
    g_assert(strlen(json) <= room);
    const uint32_t binary_size = (uint32_t)writer.contents.binary_size;
    const uint32_t before[] = {MAGIC, 2, (uint32_t)writer.binary_start + binary_size, room,
                               PART_JSON};
    const uint32_t after[] = {binary_size, PART_BINARY};
    fwrite(before, sizeof before, 1, stream);
    fprintf(stream, "%-*s", (int)room, json);
    fwrite(after, sizeof after, 1, stream);
    return true;
}
