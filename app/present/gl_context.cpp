#include "app/present/gl_context.h"

#include "app/desktop/gl.h"

namespace gnomon {
namespace {

std::string gl_text(GLenum name) {
    const GLubyte* text = glGetString(name);
    return text != nullptr ? reinterpret_cast<const char*>(text) : "(unnamed)";
}

}  // namespace

std::string gl_renderer() {
    return gl_text(GL_RENDERER);
}

std::string gl_version() {
    return gl_text(GL_VERSION);
}

bool has_gl_uuid(const Device& device) {
    GLint count = 0;
    glGetIntegerv(GL_NUM_DEVICE_UUIDS_EXT, &count);
    for (GLint i = 0; i < count; ++i) {
        Uuid uuid{};
        glGetUnsignedBytei_vEXT(GL_DEVICE_UUID_EXT, static_cast<GLuint>(i), uuid.data());
        if (device.uuid == uuid) return true;
    }
    return false;
}

Uuid gl_driver_uuid() {
    Uuid uuid{};
    glGetUnsignedBytevEXT(GL_DRIVER_UUID_EXT, uuid.data());
    return uuid;
}

}  // namespace gnomon
