#include "gpu/program.h"

#include "base/text.h"
#include "gpu/info.h"
#include "gpu/label.h"
#include "gpu/shader_folder.h"
#include "gpu/shader_log.h"

#include <string.h>

typedef struct Entry {
    Program program;
    ProgramSource source; // interned
    Program replacement;  // during a reload
} Entry;

struct Programs {
    const char *shader_dir;
    GPtrArray *entries;
};

enum { LOG_SIZE = 16384 }; // warnings may come before the first error

static const char *main_file(const ShaderText *shader) {
    return g_array_index(shader->lines, ShaderLine, 0).file;
}

static bool refuse(const char *log, const ShaderText *shader, const char *name, Error *error) {
    g_autofree char *fault = shader_log_explain(log, shader, name);
    return FAIL(error, "%s; so %s refuses the shader; " GPU_ADVICE, fault,
                gpu_info()->names.description);
}

static bool attach_stage(GLuint program, GLenum stage, const ShaderText *text, Error *error) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, (const GLchar *const *)&text->text->str, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        glAttachShader(program, shader);
    } else {
        char log[LOG_SIZE] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        refuse(log, text, main_file(text), error);
    }
    glDeleteShader(shader); // an attached shader lives on until its program goes
    return compiled;
}

// `vertex` is empty for a compute shader.
static bool link_program(GLuint program, const ShaderText *vertex, const ShaderText *last,
                         Error *error) {
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) {
        return true;
    }
    char log[LOG_SIZE] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    if (!vertex->text) {
        return refuse(log, last, main_file(last), error);
    }
    // NVIDIA's linker gives lines too, under a heading for each stage.
    const char *fault = strstr(log, ": error"), *fragment_part = strstr(log, "Fragment info");
    const bool in_fragment = fault && fragment_part && fragment_part < fault;
    g_autofree char *both = g_strconcat(main_file(vertex), " and ", main_file(last), NULL);
    return refuse(log, in_fragment ? last : vertex, both, error);
}

// OpenGL calls every member of a std140 block active, so only the text can tell.
static bool mentions_time(const ShaderText *shader) {
    return shader->text && strstr(shader->text->str, "view.time");
}

// Its name is 0 on failure.
static Program compile(const Programs *programs, ProgramSource source, Error *error) {
    const char *folder = programs->shader_dir;
    const char *name = source.compute ? source.compute : source.fragment;
    g_auto(ShaderText) vertex = {0};
    g_auto(ShaderText) last = {0};
    if ((folder && !shader_folder_is_readable(folder, error)) ||
        (source.vertex &&
         !shader_text_read(&vertex, folder, source.vertex, source.defines, NULL, error)) ||
        !shader_text_read(&last, folder, name, source.defines, NULL, error)) {
        return (Program){0};
    }
    const GLuint program = glCreateProgram();
    label_object(GL_PROGRAM, program, name);
    const GLenum last_stage = source.compute ? GL_COMPUTE_SHADER : GL_FRAGMENT_SHADER;
    if ((!source.vertex || attach_stage(program, GL_VERTEX_SHADER, &vertex, error)) &&
        attach_stage(program, last_stage, &last, error) &&
        link_program(program, &vertex, &last, error)) {
        return (Program){.name = program,
                         .reads_time = mentions_time(&vertex) || mentions_time(&last)};
    }
    glDeleteProgram(program);
    return (Program){0};
}

static void entry_destroy(void *data) {
    Entry *entry = data;
    glDeleteProgram(entry->program.name);
    g_free(entry);
}

Programs *programs_create(const char *shader_dir) {
    Programs *programs = g_new(Programs, 1);
    *programs = (Programs){.shader_dir = text_intern(shader_dir),
                           .entries = g_ptr_array_new_with_free_func(entry_destroy)};
    return programs;
}

void programs_destroy(Programs *programs) {
    if (programs) {
        g_ptr_array_unref(programs->entries);
        g_free(programs);
    }
}

const Program *programs_get(Programs *programs, ProgramSource source, Error *error) {
    const ProgramSource key = {.vertex = text_intern(source.vertex),
                               .fragment = text_intern(source.fragment),
                               .compute = text_intern(source.compute),
                               .defines = text_intern(source.defines)};
    for (uint32_t i = 0; i < programs->entries->len; i++) {
        const Entry *entry = programs->entries->pdata[i];
        if (memcmp(&entry->source, &key, sizeof key) == 0) {
            return &entry->program;
        }
    }
    const Program program = compile(programs, key, error);
    if (!program.name) {
        return NULL;
    }
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){.program = program, .source = key};
    g_ptr_array_add(programs->entries, entry);
    return &entry->program;
}

bool programs_reload(Programs *programs, Error *error) {
    bool compiled = true;
    for (uint32_t i = 0; i < programs->entries->len; i++) {
        Entry *entry = programs->entries->pdata[i];
        entry->replacement = compiled ? compile(programs, entry->source, error) : (Program){0};
        compiled = entry->replacement.name != 0;
    }
    for (uint32_t i = 0; i < programs->entries->len; i++) {
        Entry *entry = programs->entries->pdata[i];
        glDeleteProgram(compiled ? entry->program.name : entry->replacement.name);
        if (compiled) {
            entry->program = entry->replacement;
        }
    }
    return compiled;
}

bool programs_are_users(const Programs *programs) {
    return programs->shader_dir != NULL;
}

bool programs_read_time(const Programs *programs) {
    bool reads = false;
    for (uint32_t i = 0; i < programs->entries->len; i++) {
        reads |= ((const Entry *)programs->entries->pdata[i])->program.reads_time;
    }
    return reads;
}
