#pragma once

#include "engine/user_kernel/user_kernel.h"
#include "tests/support/scratch.h"

namespace gnomon::test {

/// Reads that text as the file own.cl.
inline std::shared_ptr<const UserKernel> kernel_of(std::string_view text) {
    const Scratch scratch;
    return read_user_kernel(scratch.write("own.cl", text));
}

/// A kernel on one line, which runs `body` for each pixel of the picture. That can use `pixel`, and write to `*out`.
inline std::string pixel_kernel(std::string_view arguments, std::string_view body) {
    return fmt::format(
        "kernel void own(global float4* image, uint2 size{}{}) {{ "
        "const uint2 pixel = (uint2)(get_global_id(0), get_global_id(1)); "
        "if (pixel.x >= size.x || pixel.y >= size.y) return; "
        "global float4* out = image + pixel.y * size.x + pixel.x; {} }}\n",
        arguments.empty() ? "" : ", ", arguments, body);
}

}  // namespace gnomon::test
