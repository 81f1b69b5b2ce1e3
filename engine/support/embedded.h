#pragma once

#include <span>
#include <string_view>

namespace gnomon {

/// A file that the build compiled into the program; see cmake/embed.cmake.
struct EmbeddedFile {
    std::string_view name;
    std::string_view bytes;
};

}  // namespace gnomon
