#include <algorithm>

#include "app/desktop/gl.h"
#include "app/present/acquire_guard.h"
#include "app/present/gl_context.h"
#include "app/present/routes.h"
#include "app/present/texture_route.h"
#include "engine/platform/gl_sharing.h"

namespace gnomon {
namespace {

/// Whether the device's platform names it as one that can share with that GL context. Asking is the only safe test:
/// Intel's runtime makes a context from any GL, and crashes later.
bool can_share(const Device& device, std::vector<cl_context_properties> properties) {
    constexpr cl_uint current_device = 0x2006;  // CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR
    constexpr cl_uint all_devices = 0x2007;     // CL_DEVICES_FOR_GL_CONTEXT_KHR
    using Query = cl_int(CL_API_CALL*)(const cl_context_properties*, cl_uint, size_t, void*, size_t*);
    if (!device.has("cl_khr_gl_sharing")) return true;  // Apple's extension has no such query
    const auto query =
        reinterpret_cast<Query>(clGetExtensionFunctionAddressForPlatform(device.platform, "clGetGLContextInfoKHR"));
    properties.insert(properties.end(), {CL_CONTEXT_PLATFORM, platform::property(device.platform), 0});
    const auto is_named = [&](cl_uint parameter) {
        std::array<cl_device_id, 64> named{};  // "no device" is a success that leaves these null
        size_t bytes = 0;
        return query(properties.data(), parameter, sizeof named, named.data(), &bytes) == CL_SUCCESS && bytes > 0 &&
               std::find(named.begin(), named.end(), device.id) != named.end();
    };
    return query != nullptr && (is_named(current_device) || is_named(all_devices));
}

/// The last kernel writes the GL texture itself.
class SharingRoute final : public TextureRoute {
public:
    using TextureRoute::TextureRoute;

    Route route() const override { return Route::sharing; }

private:
    void attach(Size /*capacity*/) override {
        glFinish();  // ROCm looks for the texture from a GL context of its own
        cl_int code = CL_SUCCESS;
        Owned<cl_mem> image(
            clCreateFromGLTexture(context().handle(), CL_MEM_WRITE_ONLY, GL_TEXTURE_2D, 0, texture(), &code));
        glBindTexture(GL_TEXTURE_2D, 0);  // under EGL, ROCm leaves the texture bound in our context
        check(code, "share the texture with OpenCL");
        guard_.emplace(context().queue(), std::move(image), true, clEnqueueAcquireGLObjects, clEnqueueReleaseGLObjects);
    }

    void detach() noexcept override { guard_.reset(); }

    void deliver(Size /*picture*/, const Drawing& drawing) override {
        // This is needed even with cl_khr_gl_event, because Intel's runtime stops waiting for GL after a second.
        glFinish();
        guard_->with_acquired(drawing);
    }

    std::optional<AcquireGuard> guard_;
};

}  // namespace

void require_sharing(const Device& device) {
    // The extension must be checked, and not just tried: PoCL accepts the properties and fails later, and NVIDIA's
    // clCreateFromGLTexture crashes.
    const std::string_view extension = platform::gl_sharing_extension();
    if (!device.has(extension)) fail("the OpenCL driver lacks {}", extension);
    if (!device.has_images) fail("the device has no images");
}

std::unique_ptr<Presenter> open_sharing(const Device& device) {
    if (!platform::expose_gl()) fail("the OpenCL driver would not find GL. Install libgl1.");
    const std::vector<cl_context_properties> properties = platform::gl_context_properties();
    if (properties.empty()) fail("the GL context is of a kind that OpenCL cannot share");
    if (!can_share(device, properties)) fail("the device cannot share with GL, which runs on {}", gl_renderer());
    return std::make_unique<SharingRoute>(device, properties);
}

}  // namespace gnomon
