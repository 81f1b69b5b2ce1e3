#include "app/viewport/canvas.h"

#include <algorithm>
#include <array>
#include <utility>

#include "app/desktop/gl.h"
#include "app/present/texture_route.h"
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

/// Mesa's software renderer would compile another shader for a side that is a power of two.
Size with_odd_sides(Size size) {
    return {size.width | 1U, size.height | 1U};
}

/// A framebuffer object that is bound for drawing and reading for as long as it lives.
class OffscreenFramebuffer {
public:
    explicit OffscreenFramebuffer(Size size) {
        glGenRenderbuffers(1, &color_);
        glBindRenderbuffer(GL_RENDERBUFFER, color_);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGB8, gl_size(size.width), gl_size(size.height));
        glGenFramebuffers(1, &framebuffer_);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color_);
    }
    ~OffscreenFramebuffer() {
        glDeleteFramebuffers(1, &framebuffer_);
        glDeleteRenderbuffers(1, &color_);
    }
    OffscreenFramebuffer(const OffscreenFramebuffer&) = delete;
    OffscreenFramebuffer& operator=(const OffscreenFramebuffer&) = delete;

private:
    GLuint color_ = 0;
    GLuint framebuffer_ = 0;
};

}  // namespace

Canvas::Canvas() : program_(link_program("picture")) {
    glGenVertexArrays(1, &vertices_);
    glGenRenderbuffers(1, &copy_);
    glGenFramebuffers(1, &framebuffer_);
    warm_up();
}

Canvas::~Canvas() {
    glDeleteFramebuffers(1, &framebuffer_);
    glDeleteRenderbuffers(1, &copy_);
    glDeleteVertexArrays(1, &vertices_);
    glDeleteProgram(program_);
}

// Drivers finish compiling a shader when it is first used, which would stall the window just as its first picture
// arrives.
void Canvas::warm_up() {
    constexpr Size small{3, 3};
    const GLuint texture = make_picture_texture(small);
    glDeleteSync(static_cast<GLsync>(keep({texture}, small)));
    for (const Size picture : {small, Size{7, 7}}) draw(picture, picture);
    glFinish();
    glDeleteTextures(1, &texture);
    forget();
}

void Canvas::copy_from(const PictureSource& source, Size corner) const {
    const Size allocated = with_odd_sides(corner);
    glViewport(0, 0, gl_size(allocated.width), gl_size(allocated.height));
    glUseProgram(program_);
    glUniform2i(glGetUniformLocation(program_, "size"), gl_size(corner.width), gl_size(corner.height));
    // Samplers of different types may not share a unit.
    glUniform1i(glGetUniformLocation(program_, "rows"), 1);
    glUniform1i(glGetUniformLocation(program_, "from_rows"), source.is_buffer);
    const GLenum target = source.is_buffer ? GL_TEXTURE_BUFFER : GL_TEXTURE_2D;
    glActiveTexture(source.is_buffer ? GL_TEXTURE1 : GL_TEXTURE0);
    glBindTexture(target, source.texture);
    glBindVertexArray(vertices_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glBindTexture(target, 0);
    glActiveTexture(GL_TEXTURE0);
}

std::vector<uint8_t> Canvas::read(const PictureSource& source, Size corner) const {
    clear_gl_errors();
    std::vector<uint8_t> rgba = capture(corner, [&] { copy_from(source, corner); });
    check_gl("draw the picture in the window's GL context");
    return rgba;
}

void* Canvas::keep(const PictureSource& source, Size corner) {
    const Size allocated = with_odd_sides(corner);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    if (std::exchange(size_, corner) != corner) {
        glBindRenderbuffer(GL_RENDERBUFFER, copy_);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, gl_size(allocated.width), gl_size(allocated.height));
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, copy_);
    }
    copy_from(source, corner);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    has_picture_ = true;
    GLsync read = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();  // or another context would wait for the fence for ever
    return read;
}

void Canvas::draw(Size whole, Size picture, uint32_t top) const {
    glClearColor(0.055F, 0.058F, 0.066F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    if (!has_picture_ || picture.area() == 0) return;
    GLint before = 0;
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &before);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    const GLint upper_edge = gl_size(whole.height) - gl_size(top);
    glBlitFramebuffer(0, 0, gl_size(size_.width), gl_size(size_.height), 0, upper_edge - gl_size(picture.height),
                      gl_size(picture.width), upper_edge, GL_COLOR_BUFFER_BIT,
                      picture == size_ ? GL_NEAREST : GL_LINEAR);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, static_cast<GLuint>(before));
}

std::optional<unsigned> take_gl_error() {
    const GLenum code = glGetError();
    return code == GL_NO_ERROR ? std::nullopt : std::optional(code);
}

std::vector<uint8_t> capture(Size size, const std::function<void()>& draw) {
    const OffscreenFramebuffer offscreen(size);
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
