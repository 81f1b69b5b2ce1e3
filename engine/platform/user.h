#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

// Where the user keeps things, and what to tell the user to type or to install.
namespace gnomon::platform {

/// It is empty if the environment does not say.
std::filesystem::path home_folder();

enum class FolderUse : uint8_t { cache, config, data, state };

/// Gnomon's folder for that use, by the system's conventions.
std::filesystem::path conventional_folder(FolderUse use);

/// Quotes any text as one word for the system's shell: sh, or on Windows PowerShell.
std::string quoted_for_shell(std::string_view text);

/// Each of these follows the word "install".
struct Packages {
    std::string_view nvidia_opencl;
    std::string_view amd_opencl;
    std::string_view intel_opencl;
    std::string_view cpu_opencl;
    std::string_view opengl;
};

const Packages& packages();

}  // namespace gnomon::platform
