#pragma once

#include <array>
#include <functional>
#include <span>

#include "engine/compute/opencl.h"
#include "engine/support/size.h"

namespace gnomon {

/// Where a kernel writes a picture for display: RGBA8, already sRGB-encoded, top row first.
struct Target {
    cl_mem memory = nullptr;
    /// An image gets the picture in its corner at (0, 0). A buffer gets it at its start, with no gaps between rows.
    bool is_image = false;
};

using Rgba8 = std::array<uint8_t, 4>;

/// Writes a picture from the host, and waits until that is done. It may swap the channels of `pixels`.
void write_pixels(cl_command_queue queue, const Target& target, Size picture, std::span<Rgba8> pixels);

struct Drawing {
    /// Queues the kernels that write the picture.
    std::function<void(const Target&)> enqueue;
    /// Runs once the target's release is enqueued too. Reading results here, and not afterwards, saves a round trip to
    /// the device.
    std::function<void()> read_back = [] {};
};

/// Something that shows pictures.
class Display {
public:
    virtual ~Display() = default;

    /// Acquires a target of at least the size `picture`, runs the drawing, and returns when the picture can be shown.
    /// If the drawing throws, the target is released and the exception propagates.
    virtual void draw(Size picture, const Drawing& drawing) = 0;
};

}  // namespace gnomon
