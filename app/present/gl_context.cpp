#include "app/present/gl_context.h"

#ifdef _WIN32
#define NOMINMAX
#include <windows.h>
#endif

#include <glad/gl.h>

#ifdef __APPLE__
#include <OpenGL/OpenGL.h>
#elif !defined(_WIN32)
#include <dlfcn.h>
#endif

namespace gnomon {
namespace {

cl_context_properties property(const void* handle) {
    return reinterpret_cast<cl_context_properties>(handle);
}

#if !defined(_WIN32) && !defined(__APPLE__)
/// Calls a getter in a library that GLFW has loaded, or gives null. GLFW's own native functions will not do: which of
/// them exist depends on how it was built, and from 3.4 on which of them work depends on the desktop.
void* ask_loaded(const char* library, const char* getter) {
    void* handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
    if (handle == nullptr) return nullptr;
    const auto get = reinterpret_cast<void* (*)()>(dlsym(handle, getter));
    void* answer = get != nullptr ? get() : nullptr;
    dlclose(handle);
    return answer;
}
#endif

}  // namespace

std::vector<cl_context_properties> gl_context_properties() {
#if defined(_WIN32)
    if (HGLRC context = wglGetCurrentContext()) {
        return {CL_GL_CONTEXT_KHR, property(context), CL_WGL_HDC_KHR, property(wglGetCurrentDC())};
    }
#elif defined(__APPLE__)
    if (CGLContextObj context = CGLGetCurrentContext()) {
        return {CL_CONTEXT_PROPERTY_USE_CGL_SHAREGROUP_APPLE, property(CGLGetShareGroup(context))};
    }
#else
    for (const char* glx : {"libGLX.so.0", "libGL.so.1"}) {
        if (void* context = ask_loaded(glx, "glXGetCurrentContext")) {
            return {CL_GL_CONTEXT_KHR, property(context), CL_GLX_DISPLAY_KHR,
                    property(ask_loaded(glx, "glXGetCurrentDisplay"))};
        }
    }
    if (void* context = ask_loaded("libEGL.so.1", "eglGetCurrentContext")) {
        return {CL_GL_CONTEXT_KHR, property(context), CL_EGL_DISPLAY_KHR,
                property(ask_loaded("libEGL.so.1", "eglGetCurrentDisplay"))};
    }
#endif
    return {};
}

std::string gl_renderer() {
    const GLubyte* name = glGetString(GL_RENDERER);
    return name != nullptr ? reinterpret_cast<const char*>(name) : "an unnamed renderer";
}

bool has_gl_uuid(const Device& device) {
    GLint count = 0;
    if (GLAD_GL_EXT_memory_object) glGetIntegerv(GL_NUM_DEVICE_UUIDS_EXT, &count);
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
