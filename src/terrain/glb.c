#include "terrain/glb.h"

#include "codec/jpeg_writer.h"
#include "codec/png_writer.h"
#include "os/parallel.h"
#include "os/stream.h"
#include "terrain/glb_json.h"
#include "terrain/simplify.h"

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
    const SimpleGround *simple; // zeroed for the whole grid
    const Float4 *mesh_corners; // for the normal maps
    uint64_t triangles;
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

static void write_vertices(const Writer *writer, const Mesh *mesh, uint32_t chunk) {
    const BakePlan *plan = &writer->baker->desc.plan;
    const uint32_t *chunks = writer->contents.ground->chunks;
    const uint32_t place[] = {chunk % chunks[0], chunk / chunks[0]};
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const Vertex *from = &mesh->vertices[i];
        GlbVertex to;
        memcpy(to.position, from->position, sizeof to.position);
        memcpy(to.normal, from->normal, sizeof to.normal);
        for (size_t axis = 0; axis < 2; axis++) {
            const double along = (double)from->uv[axis] * chunks[axis] - place[axis];
            const double inner = plan->image[axis] - 2 * plan->gutter;
            to.uv[axis] = (float)((plan->gutter + along * inner) / plan->image[axis]);
        }
        fwrite(&to, sizeof to, 1, writer->stream);
    }
}

static bool write_mesh(Writer *writer, const Mesh *mesh, uint32_t index, Error *error) {
    GlbChunk *chunk = &writer->contents.chunks[index];
    const uint32_t index_count = mesh->index_counts[TOPOLOGY_TRIANGLES];
    writer->triangles += index_count / 3;
    memcpy(chunk->low, mesh->low, sizeof chunk->low);
    memcpy(chunk->high, mesh->high, sizeof chunk->high);
    if (index == 0 || !writer->contents.shares_indices) {
        fwrite(mesh->indices, sizeof *mesh->indices, index_count, writer->stream);
        if (!end_span(writer, &chunk->indices, error)) {
            return false;
        }
    }
    write_vertices(writer, mesh, index);
    if (!end_span(writer, &chunk->vertices, error)) {
        return false;
    }
    for (uint32_t i = 0; writer->contents.has_normal_maps && i < mesh->vertex_count; i++) {
        fwrite(mesh->vertices[i].tangent, sizeof mesh->vertices[i].tangent, 1, writer->stream);
    }
    return end_span(writer, &chunk->tangents, error);
}

static bool write_meshes(Writer *writer, Error *error) {
    const Ground *ground = writer->contents.ground;
    const Mesh *simple = writer->simple->chunks;
    bool done = true;
    for (uint32_t i = 0; done && i < ground->chunks[0] * ground->chunks[1]; i++) {
        Mesh grid = {0};
        done = (simple || ground_chunk_mesh(ground, i % ground->chunks[0], i / ground->chunks[0],
                                            &grid, error)) &&
               write_mesh(writer, simple ? &simple[i] : &grid, i, error);
        mesh_clear(&grid);
    }
    return done;
}

// The images are numbered by chunk, and within each its colour comes before any normal map.
static uint32_t images_per_chunk(const Writer *writer) {
    return writer->contents.has_normal_maps ? 2 : 1;
}

static GlbSpan *span_of_image(const Writer *writer, uint32_t image) {
    GlbChunk *chunk = &writer->contents.chunks[image / images_per_chunk(writer)];
    return image % images_per_chunk(writer) ? &chunk->normal_map : &chunk->image;
}

static bool write_image(const Writer *writer, uint32_t number, FILE *stream, Error *error) {
    const uint32_t columns = writer->contents.ground->chunks[0],
                   chunk = number / images_per_chunk(writer);
    BakedImage image = {.baker = writer->baker,
                        .map = number % images_per_chunk(writer) ? BAKED_NORMALS : BAKED_COLOR,
                        .column = chunk % columns,
                        .row = chunk / columns,
                        .mesh_corners = writer->mesh_corners};
    const RowSource rows = baked_rows(&image);
    return writer->jpeg_quality ? jpeg_write_rows(&rows, writer->jpeg_quality, stream, error)
                                : png_write_rows(&rows, stream, error);
}

// A chunk's image file, in memory.
typedef struct Encoded {
    const Writer *writer;
    uint32_t number;
    MemoryStream file;
    bool done;
} Encoded;

static void encode_images(void *context, size_t begin, size_t end) {
    for (Encoded *image = (Encoded *)context + begin; begin < end; begin++, image++) {
        Error unused;
        if (memory_stream_open(&image->file)) {
            image->done = write_image(image->writer, image->number, image->file.stream, &unused);
            image->done &= memory_stream_close(&image->file);
        }
    }
}

static bool write_batch(Writer *writer, uint32_t first, uint32_t count, Error *error) {
    g_autofree Encoded *images = g_new(Encoded, count);
    for (uint32_t i = 0; i < count; i++) {
        images[i] = (Encoded){.writer = writer, .number = first + i};
    }
    parallel_for(count, 1, encode_images, images);
    bool done = true;
    for (uint32_t i = 0; i < count; i++) {
        done = done && (images[i].done || FAIL(error, "out of memory"));
        if (done) {
            fwrite(images[i].file.bytes, 1, images[i].file.size, writer->stream);
            done = end_span(writer, span_of_image(writer, first + i), error);
        }
        free(images[i].file.bytes);
    }
    return done;
}

// A small image cannot keep every core busy, so several are made at once. A large one can, and
// goes straight to the file.
static bool write_images(Writer *writer, Error *error) {
    const uint32_t *chunks = writer->contents.ground->chunks;
    const uint32_t count = chunks[0] * chunks[1] * images_per_chunk(writer);
    const uint32_t *sides = writer->baker->desc.plan.image;
    const uint32_t at_once = MAX(BATCH_TEXELS / (sides[0] * sides[1]), 1);
    bool done = true;
    for (uint32_t i = 0; done && i < count; i += at_once) {
        done = at_once > 1 ? write_batch(writer, i, MIN(at_once, count - i), error)
                           : write_image(writer, i, writer->stream, error) &&
                                 end_span(writer, span_of_image(writer, i), error);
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
        chunks[i] = (GlbChunk){.indices = longest,
                               .vertices = longest,
                               .tangents = longest,
                               .image = longest,
                               .normal_map = longest,
                               .low = {wordy, wordy, wordy},
                               .high = {wordy, wordy, wordy}};
    }
    GlbContents worst = *contents;
    worst.chunks = chunks;
    worst.binary_size = UINT32_MAX;
    g_autofree char *json = glb_json(&worst);
    return padded(strlen(json));
}

static bool seek(FILE *stream, int64_t offset, Error *error) {
    return stream_seek(stream, offset) || FAIL(error, "cannot write: %s", g_strerror(errno));
}

bool glb_write(Baker *baker, const GlbOptions *options, FILE *stream, uint64_t *triangles,
               Error *error) {
    const Ground *ground = &baker->desc.maps->ground;
    g_autofree GlbChunk *chunks = g_new0(GlbChunk, (size_t)ground->chunks[0] * ground->chunks[1]);
    const bool simplifies = options->most_error > 0;
    g_auto(SimpleGround) simple =
        simplifies ? ground_simplify(ground, options->most_error) : (SimpleGround){0};
    Writer writer = {.baker = baker,
                     .jpeg_quality = options->jpeg_quality,
                     .simple = &simple,
                     .mesh_corners = simplifies ? simple.corners : baker->corners,
                     .stream = stream,
                     .contents = {.name = options->name,
                                  .ground = ground,
                                  .material = &baker->desc.material,
                                  .jpeg = options->jpeg_quality != 0,
                                  .has_normal_maps = baker->desc.adds_normals,
                                  .shares_indices = !simplifies,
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
    *triangles = writer.triangles;
    return true;
}
