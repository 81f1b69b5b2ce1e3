#include "app/present/routes.h"
#include "app/present/texture_route.h"

namespace gnomon {
namespace {

/// Reads each picture back to main memory and hands it to GL.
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
        // A buffer like this, kept mapped, is how drivers hand out pinned memory, which a GPU writes far faster.
        pinned_.reset(clCreateBuffer(context().handle(), CL_MEM_ALLOC_HOST_PTR, bytes, nullptr, &code));
        check(code, "make room for the picture in main memory");
        pixels_ = clEnqueueMapBuffer(context().queue(), pinned_.get(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0,
                                     nullptr, nullptr, &code);
        check(code, "map the picture's main memory");
    }

    void detach() noexcept override {
        if (pixels_ != nullptr) clEnqueueUnmapMemObject(context().queue(), pinned_.get(), pixels_, 0, nullptr, nullptr);
        clFinish(context().queue());
        pixels_ = nullptr;
        pinned_.reset();
        target_.reset();
    }

    void deliver(Size picture, const Drawing& drawing) override {
        drawing.enqueue({.memory = target_.get()});
        cl_event read = nullptr;
        check(clEnqueueReadBuffer(context().queue(), target_.get(), CL_FALSE, 0, picture.area() * pixel_bytes, pixels_,
                                  0, nullptr, &read),
              "read the picture back");
        wait_for(read, "finish the picture");
        upload(picture, 0, pixels_);
    }

    Owned<cl_mem> target_;
    Owned<cl_mem> pinned_;
    void* pixels_ = nullptr;
};

}  // namespace

std::unique_ptr<Presenter> open_copy(const Device& device) {
    return std::make_unique<CopyRoute>(device);
}

}  // namespace gnomon
