#include <map>
#include <vector>

#include "tests/layer/acquisitions.h"
#include "tests/layer/gl_texture.h"

namespace gnomon::layer {
namespace {

using Properties = std::map<cl_context_properties, cl_context_properties>;

struct SharedContext {
    cl_context_properties gl_context = 0;
    int references = 1;
};

constexpr cl_GLenum gl_texture_2d = 0x0DE1;

cl_icd_dispatch next;
std::map<cl_context, SharedContext> shared_contexts;

bool is_on() {
    return !setting("SHARING").empty();
}

bool gl_runs_elsewhere() {
    return setting("SHARING") == "elsewhere";
}

Properties parse(const cl_context_properties* list) {
    Properties properties;
    for (; list != nullptr && list[0] != 0; list += 2) properties[list[0]] = list[1];
    return properties;
}

size_t count_displays(const Properties& properties) {
    return properties.count(CL_GLX_DISPLAY_KHR) + properties.count(CL_EGL_DISPLAY_KHR) +
           properties.count(CL_WGL_HDC_KHR) + properties.count(CL_CGL_SHAREGROUP_KHR);
}

cl_int check_properties(Properties properties) {
    if (count_displays(properties) != 1) return breach("the properties must name exactly one display");
    if (properties.contains(CL_CONTEXT_INTEROP_USER_SYNC)) {
        return breach("CL_CONTEXT_INTEROP_USER_SYNC is given with a GL context", CL_INVALID_PROPERTY);
    }
    if (properties.size() != 3 || properties[CL_CONTEXT_PLATFORM] == 0)
        return breach("the properties must name the platform, the GL context and its display, and no more",
                      CL_INVALID_VALUE);
    if (!finds_gl(properties.contains(CL_EGL_DISPLAY_KHR) ? CL_EGL_DISPLAY_KHR : CL_GLX_DISPLAY_KHR))
        return breach("GL is not in the global scope", CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
    const CurrentGl gl = current_gl();
    if (gl.context == 0 || properties[CL_GL_CONTEXT_KHR] != gl.context || properties[gl.display_key] != gl.display) {
        return breach("the properties do not name the GL context and its display",
                      CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
    }
    return CL_SUCCESS;
}

cl_int device_info(cl_device_id device, cl_device_info what, size_t room, void* value, size_t* size) {
    if (!is_on() || what != CL_DEVICE_EXTENSIONS) return next.clGetDeviceInfo(device, what, room, value, size);
    return Reply{room, value, size}.text(ask_text(next.clGetDeviceInfo, device, what) + " cl_khr_gl_sharing" +
                                         (setting("SHARING") == "event" ? " cl_khr_gl_event" : ""));
}

/// Every device can share, but only the last one drives GL, so that a program that just takes the first device fails.
cl_int gl_context_info(const cl_context_properties* list, cl_gl_context_info what, size_t room, void* value,
                       size_t* size) {
    if (!is_on()) return breach("clGetGLContextInfoKHR is called without the extension");
    log("ask");
    crash_if_asked("clGetGLContextInfoKHR");
    Properties properties = parse(list);
    if (const cl_int code = check_properties(properties)) return code;
    auto* platform = reinterpret_cast<cl_platform_id>(properties[CL_CONTEXT_PLATFORM]);
    cl_uint count = 0;
    if (const cl_int code = next.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count)) return code;
    std::vector<cl_device_id> devices(count);
    next.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr);

    const Reply reply{room, value, size};
    if (gl_runs_elsewhere()) return reply.bytes(devices.data(), 0);
    if (what == CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR) return reply.with(devices.back());
    if (what != CL_DEVICES_FOR_GL_CONTEXT_KHR) return CL_INVALID_VALUE;
    return reply.bytes(devices.data(), count * sizeof(cl_device_id));
}

/// Like some real drivers, this gives a pointer even without the extension.
void* function_address(cl_platform_id platform, const char* name) {
    if (std::string_view(name) == "clGetGLContextInfoKHR") return reinterpret_cast<void*>(gl_context_info);
    return next.clGetExtensionFunctionAddressForPlatform(platform, name);
}

cl_context create_context(const cl_context_properties* list, cl_uint count, const cl_device_id* devices,
                          void (*notify)(const char*, const void*, size_t, void*), void* user, cl_int* report) {
    Properties properties = parse(list);
    if (!properties.contains(CL_GL_CONTEXT_KHR) && count_displays(properties) == 0) {
        log("context");
        return next.clCreateContext(list, count, devices, notify, user, report);
    }
    if (!is_on()) return failure(breach("a context is made from GL without the extension"), report);
    if (const cl_int code = check_properties(properties)) return failure(code, report);
    // Intel's runtime would make the context, and crash at the first texture.
    if (gl_runs_elsewhere()) return failure(breach("a context is made from a GL that the driver did not name"), report);

    const std::vector<cl_context_properties> plain{CL_CONTEXT_PLATFORM, properties[CL_CONTEXT_PLATFORM], 0};
    cl_context context = next.clCreateContext(plain.data(), count, devices, notify, user, report);
    const auto held = lock();
    if (context != nullptr) shared_contexts[context] = {.gl_context = properties[CL_GL_CONTEXT_KHR]};
    log(properties.contains(CL_GLX_DISPLAY_KHR) ? "context from GLX" : "context from EGL");
    return context;
}

cl_int retain_context(cl_context context) {
    const auto held = lock();
    if (shared_contexts.contains(context)) ++shared_contexts[context].references;
    return next.clRetainContext(context);
}

cl_int release_context(cl_context context) {
    const auto held = lock();
    if (shared_contexts.contains(context) && --shared_contexts[context].references == 0) {
        if (current_gl().context != shared_contexts[context].gl_context) {
            breach("the OpenCL context outlives its GL context");
        }
        if (has_acquisitions(context)) breach("a shared texture outlives its OpenCL context");
        shared_contexts.erase(context);
    }
    return next.clReleaseContext(context);
}

cl_mem create_from_texture(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level, cl_GLuint name,
                           cl_int* report) {
    const auto held = lock();
    const auto refuse = [&](const char* rule, cl_int code) { return failure(breach(rule, code), report); };
    if (!shared_contexts.contains(context)) return refuse("the context was not made from GL", CL_INVALID_CONTEXT);
    if (flags != CL_MEM_READ_ONLY && flags != CL_MEM_WRITE_ONLY && flags != CL_MEM_READ_WRITE) {
        return refuse("a shared texture takes access flags only", CL_INVALID_VALUE);
    }
    if (target != gl_texture_2d) return refuse("the target is not GL_TEXTURE_2D", CL_INVALID_GL_OBJECT);
    if (level != 0) return refuse("the mip level is not 0", CL_INVALID_MIP_LEVEL);
    return share_texture(context, shared_contexts[context].gl_context, flags, name, report);
}

}  // namespace

void add_gl_sharing(cl_icd_dispatch& table) {
    next = table;
    table.clGetDeviceInfo = device_info;
    table.clGetExtensionFunctionAddressForPlatform = function_address;
    table.clGetGLContextInfoKHR = gl_context_info;
    table.clCreateContext = create_context;
    table.clRetainContext = retain_context;
    table.clReleaseContext = release_context;
    table.clCreateFromGLTexture = create_from_texture;
    table.clEnqueueAcquireGLObjects = acquire;
    table.clEnqueueReleaseGLObjects = release;
}

}  // namespace gnomon::layer
