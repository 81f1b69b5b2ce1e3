#pragma once

#include "tests/render/rig.h"
#include "tests/user_kernel/kernels.h"

namespace gnomon::test {

inline Settings drawn_by(std::string_view source, Settings settings = mixed_settings()) {
    settings.view = View::kernel;
    settings.kernel.source = kernel_of(source);
    return settings;
}

inline vec3 pixel_at(const std::vector<float>& values, Size size, uint32_t x, uint32_t y) {
    const float* first = &values.at(3 * (size_t{y} * size.width + x));
    return {first[0], first[1], first[2]};
}

}  // namespace gnomon::test
