#include <OpenGL/OpenGL.h>

#include "platform/gl_sharing.h"
#include "platform/machine.h"
#include "platform/process.h"

namespace gnomon::platform {

void return_free_memory() {}

std::string system_name() {
    return "macOS";
}

std::set<uint32_t> gpu_vendors() {
    return {};
}

std::vector<std::string> opencl_drivers() {
    return {};
}

bool measures_screens_in_pixels() {
    return false;
}

const char* vulkan_library() {
    return "libvulkan.1.dylib";
}

std::string_view gl_sharing_extension() {
    return "cl_APPLE_gl_sharing";
}

bool expose_gl() {
    return true;
}

std::vector<cl_context_properties> gl_context_properties() {
    CGLContextObj context = CGLGetCurrentContext();
    if (context == nullptr) return {};
    return {CL_CONTEXT_PROPERTY_USE_CGL_SHAREGROUP_APPLE, property(CGLGetShareGroup(context))};
}

}  // namespace gnomon::platform
