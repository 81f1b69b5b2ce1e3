#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace gnomon {

/// Who builds the tree.
enum class Builder : uint8_t {
    automatic,  ///< the device at once, and the host in the background
    host,
    device,
};
inline constexpr std::array<std::string_view, 3> builder_names{"auto", "host", "device"};

}  // namespace gnomon
