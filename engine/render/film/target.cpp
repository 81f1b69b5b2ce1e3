#include "engine/render/film/target.h"

namespace gnomon {
namespace {

bool is_bgra(cl_mem image) {
    cl_image_format format{};
    check(clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof format, &format, nullptr), "ask for the texture's format");
    return format.image_channel_order == CL_BGRA;
}

}  // namespace

void write_pixels(cl_command_queue queue, const Target& target, Size picture, std::span<Rgba8> pixels) {
    if (!target.is_image) {
        check(clEnqueueWriteBuffer(queue, target.memory, CL_TRUE, 0, pixels.size_bytes(), pixels.data(), 0, nullptr,
                                   nullptr),
              "write the picture");
        return;
    }
    if (is_bgra(target.memory)) {
        for (Rgba8& pixel : pixels) std::swap(pixel[0], pixel[2]);
    }
    const std::array<size_t, 3> origin{};
    const std::array<size_t, 3> region{picture.width, picture.height, 1};
    check(clEnqueueWriteImage(queue, target.memory, CL_TRUE, origin.data(), region.data(), 0, 0, pixels.data(), 0,
                              nullptr, nullptr),
          "write the picture");
}

}  // namespace gnomon
