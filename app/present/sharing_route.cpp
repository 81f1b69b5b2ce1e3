#include <glad/gl.h>

#include <algorithm>

#include "app/present/gl_context.h"
#include "app/present/loan.h"
#include "app/present/routes.h"
#include "app/present/texture_route.h"

namespace gnomon {
namespace {

#ifdef __APPLE__
constexpr std::string_view extension = "cl_APPLE_gl_sharing";
#else
constexpr std::string_view extension = "cl_khr_gl_sharing";

/// Whether the device's platform names it in answer to `question` about the current GL context.
bool is_named(const Device& device, cl_gl_context_info question) {
    // The pointer alone proves nothing: a driver may export the function and lack the extension.
    if (!device.has(extension)) return false;
    const auto ask = reinterpret_cast<decltype(&clGetGLContextInfoKHR)>(
        clGetExtensionFunctionAddressForPlatform(device.platform, "clGetGLContextInfoKHR"));
    std::vector<cl_context_properties> properties = gl_context_properties();
    if (ask == nullptr || properties.empty()) return false;
    properties.insert(properties.end(),
                      {CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(device.platform), 0});

    std::array<cl_device_id, 64> named{};  // "no device" is a success that leaves these null
    size_t bytes = 0;
    if (ask(properties.data(), question, sizeof named, named.data(), &bytes) != CL_SUCCESS || bytes == 0) return false;
    return std::find(named.begin(), named.end(), device.id) != named.end();
}
#endif

/// The last kernel writes the GL texture itself.
class SharingRoute final : public TextureRoute {
public:
    SharingRoute(const Device& device, std::span<const cl_context_properties> properties)
        : TextureRoute(device, properties), acquire_waits_for_gl_(device.has("cl_khr_gl_event")) {}

    Route route() const override { return Route::sharing; }

private:
    void attach(Size /*capacity*/) override {
        glFinish();  // the texture's storage has to exist before another API looks for it
        cl_int code = CL_SUCCESS;
        Owned<cl_mem> image(
            clCreateFromGLTexture(context().handle(), CL_MEM_WRITE_ONLY, GL_TEXTURE_2D, 0, texture(), &code));
        check(code, "share the texture with OpenCL");
        loan_.emplace(context().queue(), std::move(image), true, clEnqueueAcquireGLObjects, clEnqueueReleaseGLObjects);
    }

    void detach() noexcept override { loan_.reset(); }

    void deliver(Size /*picture*/, const Enqueue& enqueue) override {
        if (!acquire_waits_for_gl_) glFinish();  // no fence is promised to be enough
        loan_->lend(enqueue);
    }

    bool acquire_waits_for_gl_;
    std::optional<Loan> loan_;
};

}  // namespace

bool shares_as_current_device([[maybe_unused]] const Device& device) {
#ifdef __APPLE__
    return false;
#else
    return is_named(device, CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR);
#endif
}

std::unique_ptr<Presenter> open_sharing(const Device& device) {
    // Trying will not do: PoCL accepts the properties and fails later, and NVIDIA's clCreateFromGLTexture crashes.
    if (!device.has(extension)) fail("the OpenCL driver lacks {}", extension);
    if (!device.has_images) fail("the device has no images");
    const std::vector<cl_context_properties> properties = gl_context_properties();
    if (properties.empty()) fail("the GL context is of a kind that OpenCL cannot share");
#ifndef __APPLE__
    if (!shares_as_current_device(device) && !is_named(device, CL_DEVICES_FOR_GL_CONTEXT_KHR)) {
        fail("the device cannot share with GL, which runs on {}", gl_renderer());
    }
#endif
    return std::make_unique<SharingRoute>(device, properties);
}

}  // namespace gnomon
