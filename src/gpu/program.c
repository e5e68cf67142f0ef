#include "gpu/program.h"

#include "base/text.h"
#include "gpu/info.h"
#include "gpu/label.h"
#include "gpu/shader_source.h"

#include <stdlib.h>

typedef struct Entry {
    Program program;
    ProgramSource source; // interned
    GLuint replacement;   // during a reload
} Entry;

struct Programs {
    const char *shader_dir;
    GPtrArray *entries;
};

// Keeps the first line that reports an error. Drivers put the source number first ("2:14(3):"
// on Mesa, "2(14) :" on NVIDIA), for which the file's name is more use.
static void explain_log(char *log, const char *name, const GPtrArray *files, Error *error) {
    g_autofree char *lower_case = g_ascii_strdown(log, -1);
    const char *word = strstr(lower_case, "error");
    const char *line = word ? log + (word - lower_case) : log;
    while (line > log && line[-1] != '\n') {
        line--;
    }
    char *rest = NULL;
    const unsigned long number = strtoul(line, &rest, 10);
    const bool numbered = files && rest > line && number < files->len;
    rest[strcspn(rest, "\n")] = '\0';
    error_set(error, "%s refuses a shader: %s%s%s; " GPU_ADVICE, gpu_info()->names.description,
              numbered ? (const char *)files->pdata[number] : name, numbered ? "" : ": ",
              numbered ? rest : line);
}

static bool attach_stage(const Programs *programs, GLuint program, GLenum stage, const char *name,
                         const char *defines, Error *error) {
    if (!name) {
        return true;
    }
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_autofree char *text = shader_source(programs->shader_dir, name, defines, files, error);
    if (!text) {
        return false;
    }
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, (const GLchar *const *)&text, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        glAttachShader(program, shader);
    } else {
        char log[1024] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        explain_log(log, name, files, error);
    }
    glDeleteShader(shader); // an attached shader lives on until its program goes
    return compiled;
}

static bool link_program(GLuint program, const char *name, Error *error) {
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[1024] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        explain_log(log, name, NULL, error);
    }
    return linked;
}

// 0 on failure.
static GLuint compile(const Programs *programs, ProgramSource source, Error *error) {
    const char *name = source.compute ? source.compute : source.fragment;
    const char *defines = source.defines;
    const GLuint program = glCreateProgram();
    label_object(GL_PROGRAM, program, name);
    if (attach_stage(programs, program, GL_VERTEX_SHADER, source.vertex, defines, error) &&
        attach_stage(programs, program, GL_FRAGMENT_SHADER, source.fragment, defines, error) &&
        attach_stage(programs, program, GL_COMPUTE_SHADER, source.compute, defines, error) &&
        link_program(program, name, error)) {
        return program;
    }
    glDeleteProgram(program);
    return 0;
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
    const GLuint name = compile(programs, key, error);
    if (!name) {
        return NULL;
    }
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){.program.name = name, .source = key};
    g_ptr_array_add(programs->entries, entry);
    return &entry->program;
}

bool programs_reload(Programs *programs, Error *error) {
    bool compiled = true;
    for (uint32_t i = 0; i < programs->entries->len; i++) {
        Entry *entry = programs->entries->pdata[i];
        entry->replacement = compiled ? compile(programs, entry->source, error) : 0;
        compiled = entry->replacement != 0;
    }
    for (uint32_t i = 0; i < programs->entries->len; i++) {
        Entry *entry = programs->entries->pdata[i];
        glDeleteProgram(compiled ? entry->program.name : entry->replacement);
        if (compiled) {
            entry->program.name = entry->replacement;
        }
    }
    return compiled;
}
