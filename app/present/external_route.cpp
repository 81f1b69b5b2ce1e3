#include <utility>

#include "app/desktop/gl.h"
#include "app/present/acquire_guard.h"
#include "app/present/routes.h"
#include "app/present/texture_route.h"
#include "app/present/vulkan_buffer.h"
#include "engine/platform/files.h"
#include "engine/platform/machine.h"

namespace gnomon {
namespace {

// These are given as numbers, since some versions of the OpenCL headers lack the names and others have changed them.
using MemoryProperty = cl_ulong;                // cl_mem_properties
constexpr MemoryProperty opaque_fd = 0x2060;    // CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR
constexpr MemoryProperty device_list = 0x2051;  // CL_MEM_DEVICE_HANDLE_LIST_KHR, closed by a 0

/// A GL driver may pad its buffers, and Mesa refuses memory that has no room for that.
constexpr size_t gl_padding = 4096;

AcquireGuard::InteropCall interop_call(const Device& device, const char* name) {
    void* function = clGetExtensionFunctionAddressForPlatform(device.platform, name);
    if (function == nullptr) fail("the OpenCL driver lacks {}", name);
    return reinterpret_cast<AcquireGuard::InteropCall>(function);
}

/// The last kernel writes a buffer that Vulkan allocated and that GL draws from, as a buffer texture. The picture
/// never leaves the GPU.
class ExternalRoute final : public TextureRoute {
public:
    explicit ExternalRoute(const Device& device)
        : TextureRoute(device),
          acquire_(interop_call(device, "clEnqueueAcquireExternalMemObjectsKHR")),
          release_(interop_call(device, "clEnqueueReleaseExternalMemObjectsKHR")),
          vulkan_(device.uuid.value(), gl_driver_uuid()) {}
    ~ExternalRoute() override { detach(); }

    Route route() const override { return Route::external; }
    PictureSource source() const override {
        may_be_read_ = true;
        return {buffer_texture_, true};
    }

    void mark_source_read() override { may_be_read_ = false; }
    unsigned texture() const override {
        upload(picture_, pixel_buffer_);
        return TextureRoute::texture();
    }

private:
    void attach(Size capacity) override {
        const size_t bytes = capacity.area() * pixel_bytes;
        GLint max_texels = 0;
        glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &max_texels);
        if (capacity.area() > static_cast<size_t>(max_texels)) {
            fail("GL's buffer textures hold only {} pixels. Make the window smaller, or use --present copy.",
                 max_texels);
        }
        exported_.emplace(vulkan_, bytes + gl_padding);
        import_into_gl(bytes);
        import_into_opencl();
    }

    // A successful import, into GL or OpenCL, hands the file descriptor to the driver. After a failure we must close
    // it.
    void import_into_gl(size_t bytes) {
        clear_gl_errors();
        glCreateMemoryObjectsEXT(1, &gl_memory_);
        const GLint dedicated = exported_->is_dedicated() ? GL_TRUE : GL_FALSE;
        glMemoryObjectParameterivEXT(gl_memory_, GL_DEDICATED_MEMORY_OBJECT_EXT, &dedicated);
        check_gl("make a GL memory object");

        const int fd = exported_->export_fd();
        glImportMemoryFdEXT(gl_memory_, exported_->bytes(), GL_HANDLE_TYPE_OPAQUE_FD_EXT, fd);
        try {
            check_gl("import Vulkan's memory into GL");
        } catch (const Error&) {
            platform::close_descriptor(fd);
            throw;
        }
        glGenBuffers(1, &pixel_buffer_);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, pixel_buffer_);
        glBufferStorageMemEXT(GL_PIXEL_UNPACK_BUFFER, static_cast<GLsizeiptr>(bytes), gl_memory_, 0);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
        glGenTextures(1, &buffer_texture_);
        glBindTexture(GL_TEXTURE_BUFFER, buffer_texture_);
        glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA8, pixel_buffer_);
        glBindTexture(GL_TEXTURE_BUFFER, 0);
        glFinish();  // or GL might clear the new storage after the first picture is written
        check_gl("make a pixel buffer of Vulkan's memory");
    }

    void import_into_opencl() {
        using Create = cl_mem(CL_API_CALL*)(cl_context, const MemoryProperty*, cl_mem_flags, size_t, void*, cl_int*);
        const auto create = reinterpret_cast<Create>(platform::opencl_function("clCreateBufferWithProperties"));
        if (create == nullptr) fail("the OpenCL ICD loader is older than OpenCL 3.0");
        const int fd = exported_->export_fd();
        const auto device = reinterpret_cast<MemoryProperty>(context().device().id);
        const std::array<MemoryProperty, 6> properties{
            opaque_fd, static_cast<MemoryProperty>(fd), device_list, device, 0, 0};
        cl_int code = CL_SUCCESS;
        Owned<cl_mem> buffer(
            create(context().handle(), properties.data(), CL_MEM_READ_WRITE, exported_->bytes(), nullptr, &code));
        if (code != CL_SUCCESS) platform::close_descriptor(fd);
        check(code, "import Vulkan's memory into OpenCL");
        guard_.emplace(context().queue(), std::move(buffer), false, acquire_, release_);
    }

    void detach() noexcept override {
        guard_.reset();
        glDeleteTextures(1, &buffer_texture_);
        if (pixel_buffer_ != 0) glDeleteBuffers(1, &pixel_buffer_);
        if (gl_memory_ != 0) glDeleteMemoryObjectsEXT(1, &gl_memory_);
        buffer_texture_ = pixel_buffer_ = gl_memory_ = 0;
        picture_ = {};
        glFinish();
        exported_.reset();
    }

    /// Waits for GL only if GL may still be reading the buffer. A fence makes the GPU switch from the tracing kernels
    /// to GL and back, which takes a third of a millisecond.
    void deliver(Size picture, const Drawing& drawing) override {
        if (std::exchange(may_be_read_, false)) wait_for_gl();
        guard_->with_acquired(drawing);
        picture_ = picture;
    }

    AcquireGuard::InteropCall acquire_;
    AcquireGuard::InteropCall release_;
    VulkanDevice vulkan_;
    std::optional<VulkanBuffer> exported_;
    GLuint gl_memory_ = 0;
    GLuint pixel_buffer_ = 0;
    GLuint buffer_texture_ = 0;
    Size picture_;
    mutable bool may_be_read_ = false;
    std::optional<AcquireGuard> guard_;
};

}  // namespace

void require_external(const Device& device) {
    for (const char* extension : {"cl_khr_external_memory_opaque_fd", "cl_khr_device_uuid"}) {
        if (!device.has(extension)) fail("the OpenCL driver lacks {}", extension);
    }
    if (GLAD_GL_EXT_memory_object == 0 || GLAD_GL_EXT_memory_object_fd == 0) {
        fail("GL on {} lacks GL_EXT_memory_object_fd", gl_renderer());
    }
    if (!has_gl_uuid(device)) fail("GL runs on another device, {}", gl_renderer());
}

std::unique_ptr<Presenter> open_external(const Device& device) {
    return std::make_unique<ExternalRoute>(device);
}

}  // namespace gnomon
