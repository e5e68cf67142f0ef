// The least that a program can do to show images: open a window, load each file in turn with
// stb_image and glGenerateTextureMipmap, draw one textured quad, and exit.
#define STB_IMAGE_STATIC // as packaged, not as mipwalk configures it
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>

#include <glad/gl.h>
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stdbool.h>

static const char *const VERTEX = "#version 450 core\n"
                                  "out gl_PerVertex { vec4 gl_Position; };\n"
                                  "out vec2 uv;\n"
                                  "void main() {\n"
                                  "    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
                                  "    gl_Position = vec4(uv - 0.5, 0, 1);\n"
                                  "}\n";
static const char *const FRAGMENT = "#version 450 core\n"
                                    "uniform sampler2D image;\n"
                                    "in vec2 uv;\n"
                                    "out vec4 color;\n"
                                    "void main() { color = texture(image, uv); }\n";

static void attach(GLuint program, GLenum stage, const char *source) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static bool load_and_bind(const char *path) {
    int width = 0;
    int height = 0;
    stbi_uc *pixels = stbi_load(path, &width, &height, &(int){0}, 4);
    if (!pixels) {
        return false;
    }
    int levels = 1;
    while ((width | height) >> levels) {
        levels++;
    }
    GLuint texture = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, levels, GL_SRGB8_ALPHA8, width, height);
    glTextureSubImage2D(texture, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glGenerateTextureMipmap(texture);
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glBindTextureUnit(0, texture);
    stbi_image_free(pixels);
    return true;
}

int main(int argc, char **argv) {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow *window = glfwCreateWindow(1280, 720, "textured quad", NULL, NULL);
    if (!window) {
        return 1;
    }
    glfwMakeContextCurrent(window);
    gladLoadGL(glfwGetProcAddress);
    for (int i = 1; i < argc; i++) {
        if (!load_and_bind(argv[i])) {
            return 1;
        }
    }
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, VERTEX);
    attach(program, GL_FRAGMENT_SHADER, FRAGMENT);
    glLinkProgram(program);
    glUseProgram(program);
    GLuint array = 0;
    glCreateVertexArrays(1, &array);
    glBindVertexArray(array);
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glfwSwapBuffers(window);
    glFinish();
    const bool failed = glGetError() != GL_NO_ERROR;
    glfwTerminate();
    return failed;
}
