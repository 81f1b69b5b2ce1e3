#pragma once

#include <functional>

#include "engine/compute/opencl.h"
#include "engine/support/size.h"

namespace gnomon {

/// Where a kernel writes a picture for the eye: RGBA8, already sRGB-encoded, top row first.
struct Target {
    cl_mem memory = nullptr;
    /// An image gets the picture in its corner at (0, 0). A buffer gets it at its start, with no gaps between rows.
    bool is_image = false;
};

/// Something that shows pictures.
class Display {
public:
    virtual ~Display() = default;

    /// Acquires a target that holds at least `picture`, for `enqueue` to queue its kernels, and returns when the
    /// picture can be shown. If `enqueue` throws, the target is given back and the exception goes on.
    virtual void draw(Size picture, const std::function<void(const Target&)>& enqueue) = 0;
};

}  // namespace gnomon
