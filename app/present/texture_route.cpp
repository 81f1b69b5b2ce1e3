#include "app/present/texture_route.h"

#include "app/desktop/gl.h"

namespace gnomon {

TextureRoute::TextureRoute(const Device& device, std::span<const cl_context_properties> properties)
    : context_(device, properties) {}

TextureRoute::~TextureRoute() {
    glDeleteTextures(1, &texture_);
}

void TextureRoute::resize(Size capacity) {
    if (capacity.area() == 0) fail("cannot make room for an empty picture");
    if (capacity == capacity_) return;
    GLint longest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longest);
    if (capacity.width > static_cast<uint32_t>(longest) || capacity.height > static_cast<uint32_t>(longest)) {
        fail("cannot show {}x{} pixels: GL allows {} a side. Make the window smaller.", capacity.width, capacity.height,
             longest);
    }
    check(clFinish(context_.queue()), "finish the last picture");
    capacity_ = {};
    detach();
    make_texture(capacity);
    attach(capacity);
    capacity_ = capacity;
}

void TextureRoute::make_texture(Size capacity) {
    clear_gl_errors();
    glDeleteTextures(1, &texture_);
    texture_ = make_picture_texture(capacity);
    check_gl("make a texture for the picture");
}

void TextureRoute::draw(Size picture, const Drawing& drawing) {
    if (picture.area() == 0) return;
    if (picture.width > capacity_.width || picture.height > capacity_.height) {
        fail("cannot show {}x{} pixels in a texture of {}x{}", picture.width, picture.height, capacity_.width,
             capacity_.height);
    }
    // The device starts on the kernels that are queued while we get the target ready.
    check(clFlush(context_.queue()), "start the frame");
    try {
        deliver(picture, drawing);
    } catch (...) {
        clFinish(context_.queue());  // nothing may still be writing when GL, or a destructor, takes the target
        throw;
    }
}

void TextureRoute::upload(Size picture, unsigned pixel_buffer) const {
    clear_gl_errors();
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, pixel_buffer);
    glBindTexture(GL_TEXTURE_2D, texture_);
    glPixelStorei(GL_UNPACK_ALIGNMENT, pixel_bytes);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, static_cast<GLsizei>(picture.width), static_cast<GLsizei>(picture.height),
                    GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glBindTexture(GL_TEXTURE_2D, 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);

    wait_for_gl();
    check_gl("copy the picture to its texture");
}

unsigned make_picture_texture(Size capacity) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    // With GL's default filter a texture that has no mipmaps is incomplete, and OpenCL refuses it.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, static_cast<GLsizei>(capacity.width),
                 static_cast<GLsizei>(capacity.height), 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glBindTexture(GL_TEXTURE_2D, 0);
    return texture;
}

void wait_for_gl() {
    wait_for_gl(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
}

void wait_for_gl(GLsync done) {
    constexpr GLuint64 one_second = 1'000'000'000;
    while (glClientWaitSync(done, GL_SYNC_FLUSH_COMMANDS_BIT, one_second) == GL_TIMEOUT_EXPIRED) {
    }
    glDeleteSync(done);
}

void check_gl(std::string_view action) {
    const GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY) fail("cannot {}: GL is out of memory (GL_OUT_OF_MEMORY)", action);
    if (error != GL_NO_ERROR) fail("cannot {}: the GL driver refuses (GL error {:#06x})", action, error);
}

void clear_gl_errors() {
    // There is one flag for each kind of error, and a lost context may never stop reporting.
    constexpr int kinds = 8;
    for (int i = 0; i < kinds && glGetError() != GL_NO_ERROR; ++i) {
    }
}

void wait_for(cl_event event, std::string_view action) {
    const Owned<cl_event> owned(event);
    check(clWaitForEvents(1, &event), action);
}

}  // namespace gnomon
