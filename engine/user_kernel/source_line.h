#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>

namespace gnomon {

/// A line of a kernel's source. The file is named as the compiler names it: from the kernel's own folder.
struct SourceLine {
    std::string file;
    uint32_t number = 0;  ///< from 1

    std::string text() const { return fmt::format("{}:{}", file, number); }
    auto operator<=>(const SourceLine&) const = default;
};

}  // namespace gnomon
