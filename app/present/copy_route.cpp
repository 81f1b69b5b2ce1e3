#include "app/present/routes.h"
#include "app/present/texture_route.h"

namespace gnomon {
namespace {

/// Reads each picture back into a pixel buffer that GL has mapped. Reading it into our own memory would cost GL a
/// further copy.
class CopyRoute final : public TextureRoute {
public:
    using TextureRoute::TextureRoute;
    ~CopyRoute() override { detach(); }

    Route route() const override { return Route::copy; }

private:
    void attach(Size capacity) override {
        const size_t bytes = capacity.area() * pixel_bytes;
        cl_int code = CL_SUCCESS;
        target_.reset(clCreateBuffer(context().handle(), CL_MEM_READ_WRITE, bytes, nullptr, &code));
        check(code, "make room for the picture");
        clear_gl_errors();
        glGenBuffers(1, &pixel_buffer_);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, pixel_buffer_);
        glBufferData(GL_PIXEL_UNPACK_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, GL_STREAM_DRAW);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
        check_gl("make room for the picture in main memory");
    }

    void detach() noexcept override {
        glDeleteBuffers(1, &pixel_buffer_);
        pixel_buffer_ = 0;
        target_.reset();
    }

    void deliver(Size picture, const Drawing& drawing) override {
        drawing.enqueue({.memory = target_.get()});
        const size_t bytes = picture.area() * pixel_bytes;
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, pixel_buffer_);
        // The map can be unsynchronized, because the last upload was waited for.
        void* pixels = glMapBufferRange(GL_PIXEL_UNPACK_BUFFER, 0, static_cast<GLsizeiptr>(bytes),
                                        GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
        cl_event read = nullptr;
        const cl_int code = pixels == nullptr ? CL_SUCCESS
                                              : clEnqueueReadBuffer(context().queue(), target_.get(), CL_TRUE, 0, bytes,
                                                                    pixels, 0, nullptr, &read);
        if (pixels != nullptr) glUnmapBuffer(GL_PIXEL_UNPACK_BUFFER);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
        if (pixels == nullptr) fail("cannot copy the picture: GL gives no memory for it");
        check(code, "read the picture back");
        wait_for(read, "finish the picture");
        upload(picture, pixel_buffer_);
    }

    Owned<cl_mem> target_;
    GLuint pixel_buffer_ = 0;
};

}  // namespace

std::unique_ptr<Presenter> open_copy(const Device& device) {
    return std::make_unique<CopyRoute>(device);
}

}  // namespace gnomon
