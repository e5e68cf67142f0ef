// The usual ways to draw a scene of textured cubes, with mipwalk's own textures and target:
//   bench_draw tutorial|sorted|instancing SCENE.json FRAMES WIDTH HEIGHT OUT.png
// Prints the median frame time in milliseconds.
#include "codec/decode.h"
#include "codec/frame_mark.h"
#include "gpu/context.h"
#include "gpu/pipeline.h"
#include "gpu/target.h"
#include "image/convert.h"
#include "platform/headless.h"
#include "require.h"
#include "scene/load.h"

#include <glad/gl.h>

enum { MOST_MATERIALS = 16 };

static const char VERTEX_SHADER[] =
    "layout(location = 0) in vec3 position; layout(location = 1) in vec2 uv;\n"
    "layout(location = 0) uniform mat4 view_projection; out vec2 texture_uv;\n"
    "void main() { texture_uv = uv;\n"
    "  gl_Position = view_projection * vec4(vec4(position, 1.0) * model, 1.0); }";
static const char FRAGMENT_SHADER[] =
    "#version 450 core\nuniform sampler2D image; in vec2 texture_uv; out vec4 color;\n"
    "void main() { color = texture(image, texture_uv); }";

typedef struct Placed {
    float depth;
    uint32_t object;
} Placed;

typedef struct Baseline {
    Scene *scene;
    Program program;
    VertexArray array;
    Texture *textures[MOST_MATERIALS];
    Sampler sampler;
    Buffer instances;
    Transform *transforms; // by material
    uint32_t firsts[MOST_MATERIALS + 1];
    Placed *order;
} Baseline;

static Program create_program(bool instancing) {
    const char *vertex[] = {"#version 450 core\n",
                            instancing ? "layout(location = 2) in mat3x4 model;\n"
                                       : "layout(location = 1) uniform mat3x4 model;\n",
                            VERTEX_SHADER};
    const GLuint shaders[] = {glCreateShader(GL_VERTEX_SHADER), glCreateShader(GL_FRAGMENT_SHADER)};
    glShaderSource(shaders[0], 3, vertex, NULL);
    glShaderSource(shaders[1], 1, (const char *[]){FRAGMENT_SHADER}, NULL);
    const Program program = {.name = glCreateProgram()};
    for (size_t i = 0; i < 2; i++) {
        glCompileShader(shaders[i]);
        glAttachShader(program.name, shaders[i]);
    }
    glLinkProgram(program.name);
    return program;
}

static void load(Baseline *baseline, const char *path, bool instancing) {
    Scene *scene = baseline->scene = scene_load(path, NULL, &error);
    require(scene && scene->materials->len <= MOST_MATERIALS);
    for (uint32_t i = 0; i < scene->materials->len; i++) {
        g_auto(Image) image = {0};
        require(image_load(scene_material(scene, i)->slots[SLOT_COLOR].image, &image, &error) &&
                image_to_working_format(&image, &error) &&
                mip_build_chain(&image, &(MipOptions){0}, &error));
        baseline->textures[i] = texture_create(&image, false, "texture", NULL, &error);
    }
    baseline->sampler = sampler_create(&(Sampling){0}, "sampler");
    baseline->program = create_program(instancing);

    static const Attribute attributes[] = {
        {0, 3, .offset = offsetof(Vertex, position)}, {1, 2, .offset = offsetof(Vertex, uv)},
        {2, 4, 0, 1, ATTRIBUTE_FLOAT, true},          {3, 4, 16, 1, ATTRIBUTE_FLOAT, true},
        {4, 4, 32, 1, ATTRIBUTE_FLOAT, true},
    };
    const Mesh *cube = scene_mesh(scene, SHAPE_CUBE);
    const uint32_t count = scene->objects->len;
    VertexArray array = baseline->array =
        vertex_array_create(attributes, instancing ? 5 : 2, "cube");
    glCreateBuffers(1, &baseline->instances.name);
    baseline->instances.size = count * sizeof(Transform);
    glNamedBufferStorage(baseline->instances.name, (GLsizeiptr)baseline->instances.size, NULL,
                         GL_DYNAMIC_STORAGE_BIT);
    baseline->transforms = g_new(Transform, count);
    baseline->order = g_new(Placed, count);
    vertex_array_attach(array, 0, buffer_create(24 * sizeof(Vertex), cube->vertices, "cube"),
                        sizeof(Vertex));
    vertex_array_attach(array, 1, baseline->instances, sizeof(Transform));
    vertex_array_attach_indices(array, buffer_create(36 * sizeof(uint32_t), cube->indices, "cube"));
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t later = scene_object(scene, i)->material + 1; later <= MOST_MATERIALS;
             later++) {
            baseline->firsts[later]++;
        }
    }
}

static void draw_one(const Baseline *baseline, uint32_t index, double time) {
    const Object *object = scene_object(baseline->scene, index);
    const Transform transform = object_transform(object, time);
    glUseProgram(baseline->program.name);
    glBindVertexArray(baseline->array.name);
    glBindTextureUnit(0, baseline->textures[object->material]->name);
    glUniformMatrix3x4fv(1, 1, GL_FALSE, transform.rows[0]);
    glDrawElements(GL_TRIANGLES, 36, GL_UNSIGNED_INT, NULL);
}

static void draw_each(const Baseline *baseline, double time) {
    for (uint32_t i = 0; i < baseline->scene->objects->len; i++) {
        draw_one(baseline, i, time);
    }
}

static int farthest_first(const void *left, const void *right) {
    const Placed *a = left;
    const Placed *b = right;
    return a->depth != b->depth ? (a->depth < b->depth) - (a->depth > b->depth)
                                : (a->object > b->object) - (a->object < b->object);
}

static void draw_sorted(const Baseline *baseline, double time) {
    Scene *scene = baseline->scene;
    CameraAxes axes = camera_axes(&scene->camera);
    for (uint32_t i = 0; i < scene->objects->len; i++) {
        vec3 position;
        object_position(scene_object(scene, i), time, position);
        glm_vec3_sub(position, scene->camera.position, position);
        baseline->order[i] = (Placed){glm_vec3_dot(position, axes.forward), i};
    }
    qsort(baseline->order, scene->objects->len, sizeof(Placed), farthest_first);
    for (uint32_t i = 0; i < scene->objects->len; i++) {
        draw_one(baseline, baseline->order[i].object, time);
    }
}

static void draw_instanced(const Baseline *baseline, double time) {
    const Scene *scene = baseline->scene;
    uint32_t next[MOST_MATERIALS];
    memcpy(next, baseline->firsts, sizeof next);
    for (uint32_t i = 0; i < scene->objects->len; i++) {
        const Object *object = scene_object(scene, i);
        baseline->transforms[next[object->material]++] = object_transform(object, time);
    }
    glNamedBufferSubData(baseline->instances.name, 0, (GLsizeiptr)baseline->instances.size,
                         baseline->transforms);
    for (uint32_t i = 0; i < scene->materials->len; i++) {
        glBindTextureUnit(0, baseline->textures[i]->name);
        draw_indexed(baseline->array, TOPOLOGY_TRIANGLES,
                     (DrawCommand){.index_count = 36,
                                   .instance_count = next[i] - baseline->firsts[i],
                                   .base_instance = baseline->firsts[i]});
    }
}

static int compare_times(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

int main(int argc, char **argv) {
    require(argc == 7 ||
            FAIL(&error, "usage: bench_draw METHOD SCENE FRAMES WIDTH HEIGHT OUT.png"));
    const bool sorted = strcmp(argv[1], "sorted") == 0;
    const bool instancing = strcmp(argv[1], "instancing") == 0;
    const size_t frames = strtoul(argv[3], NULL, 10);
    const TargetDesc size = {.width = (uint32_t)strtoul(argv[4], NULL, 10),
                             .height = (uint32_t)strtoul(argv[5], NULL, 10)};
    require(headless_create(&error));
    static Baseline baseline;
    load(&baseline, argv[2], instancing);
    const Target *target = target_create(size, &error);
    require(target);

    mat4 view_projection;
    vec4 background;
    camera_view_projection(&baseline.scene->camera, (float)size.width / (float)size.height,
                           view_projection);
    color_to_linear(baseline.scene->background, background);
    glProgramUniformMatrix4fv(baseline.program.name, 0, 1, GL_FALSE, view_projection[0]);
    glBindSampler(0, baseline.sampler.name);
    target_bind(target);

    g_autofree int64_t *times = g_new(int64_t, frames);
    for (size_t frame = 0; frame < frames; frame++) {
        const int64_t start = g_get_monotonic_time();
        target_clear_color(background);
        target_clear_depth(target, 0);
        pipeline_set(&(Pipeline){&baseline.program, sorted ? BLEND_ALPHA : BLEND_OPAQUE,
                                 .depth_test = true, .depth_write = !sorted,
                                 .depth_compare = COMPARE_GEQUAL});
        (instancing ? draw_instanced
         : sorted   ? draw_sorted
                    : draw_each)(&baseline, (double)frame / 60);
        gpu_finish();
        times[frame] = g_get_monotonic_time() - start;
    }
    qsort(times, frames, sizeof *times, compare_times);
    g_auto(Image) image = {0};
    require(target_read(target, &image, &error) && frame_save(&image, argv[6], &error));
    const int64_t median = times[frames / 2];
    printf("%.3f\n", (double)median / 1000);
    return 0;
}
