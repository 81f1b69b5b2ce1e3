#include "app/window/canvas.h"

#include <epoxy/gl.h>

#include <algorithm>
#include <array>

#include "engine/support/embedded.h"
#include "engine/support/error.h"

namespace gnomon {

std::span<const EmbeddedFile> shader_files();

namespace {

GLuint link_program(std::string_view name) {
    const GLuint program = glCreateProgram();
    std::array<char, 2048> log{};
    std::string messages;
    for (const EmbeddedFile& file : shader_files()) {
        if (file.name.substr(0, file.name.find('.')) != name) continue;
        const GLuint shader = glCreateShader(file.name.ends_with(".vert") ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        const char* source = file.bytes.data();
        const auto length = static_cast<GLint>(file.bytes.size());
        glShaderSource(shader, 1, &source, &length);
        glCompileShader(shader);
        glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        messages += log.data();
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_TRUE) return program;
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    glDeleteProgram(program);
    fail("the OpenGL driver cannot build the {} shaders:\n{}{}", name, messages, log.data());
}

GLsizei gl_size(uint32_t pixels) {
    return static_cast<GLsizei>(pixels);
}

/// While it lives, drawing and reading go to it.
class Offscreen {
public:
    explicit Offscreen(Size size) {
        glGenRenderbuffers(1, &color_);
        glBindRenderbuffer(GL_RENDERBUFFER, color_);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGB8, gl_size(size.width), gl_size(size.height));
        glGenFramebuffers(1, &framebuffer_);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color_);
    }
    ~Offscreen() {
        glDeleteFramebuffers(1, &framebuffer_);
        glDeleteRenderbuffers(1, &color_);
    }
    Offscreen(const Offscreen&) = delete;
    Offscreen& operator=(const Offscreen&) = delete;

private:
    GLuint color_ = 0;
    GLuint framebuffer_ = 0;
};

}  // namespace

Canvas::Canvas() : program_(link_program("picture")) {
    glGenVertexArrays(1, &vertices_);
    // A sampler of our own leaves the texture's parameters alone, which OpenCL may be sharing.
    glGenSamplers(1, &sampler_);
    glSamplerParameteri(sampler_, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glSamplerParameteri(sampler_, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glSamplerParameteri(sampler_, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler_, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

Canvas::~Canvas() {
    glDeleteSamplers(1, &sampler_);
    glDeleteVertexArrays(1, &vertices_);
    glDeleteProgram(program_);
}

void Canvas::draw(Size whole, Size picture, const PictureSource& source, Size corner) const {
    glClearColor(0.055F, 0.058F, 0.066F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    if (source.texture == 0 || picture.area() == 0) return;
    glViewport(0, gl_size(whole.height) - gl_size(picture.height), gl_size(picture.width), gl_size(picture.height));
    glUseProgram(program_);
    glUniform2f(glGetUniformLocation(program_, "corner"), static_cast<float>(corner.width),
                static_cast<float>(corner.height));
    // Samplers of different types may not share a unit.
    glUniform1i(glGetUniformLocation(program_, "rows"), 1);
    glUniform1i(glGetUniformLocation(program_, "from_rows"), source.is_buffer);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_BUFFER, source.is_buffer ? source.texture : 0);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, source.is_buffer ? 0 : source.texture);
    glBindSampler(0, sampler_);
    glBindVertexArray(vertices_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glBindSampler(0, 0);
    glBindTexture(GL_TEXTURE_2D, 0);
}

std::optional<unsigned> take_gl_error() {
    const GLenum code = glGetError();
    return code == GL_NO_ERROR ? std::nullopt : std::optional(code);
}

std::vector<uint8_t> capture(Size size, const std::function<void()>& draw) {
    const Offscreen offscreen(size);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        fail("OpenGL has no room for a screenshot of {}x{} pixels.", size.width, size.height);
    }
    draw();
    std::vector<uint8_t> rgba(size.area() * 4);
    glReadPixels(0, 0, gl_size(size.width), gl_size(size.height), GL_RGBA, GL_UNSIGNED_BYTE, rgba.data());
    const auto row = [&](size_t y) { return rgba.data() + y * size.width * 4; };
    for (size_t y = 0; y < size.height / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(size.height - 1 - y));
    return rgba;
}

}  // namespace gnomon
