#pragma once

#include <span>
#include <string>
#include <string_view>

namespace gnomon {

/// A kernel of assets/kernels, which is compiled into the program.
struct ExampleKernel {
    std::string_view path;  ///< from that folder
    std::string_view text;
    std::string title;
    std::string help;
};

std::span<const ExampleKernel> example_kernels();
/// Each broken kernel, and then its mended version.
std::span<const ExampleKernel> lesson_kernels();
/// What a new kernel's file holds.
std::string_view starter_kernel();

}  // namespace gnomon
