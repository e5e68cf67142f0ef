// Names for OpenGL objects, which debuggers and driver messages show. Private to gpu/.
#pragma once

#include <glad/gl.h>
#include <string.h>

static inline void label_object(GLenum kind, GLuint name, const char *label) {
    // Every driver takes 255 bytes. Of a long path, the end says the most.
    enum { LONGEST = 255 };
    const size_t length = strlen(label);
    glObjectLabel(kind, name, -1, length > LONGEST ? label + length - LONGEST : label);
}
