#pragma once

#include <filesystem>
#include <string>

#include "engine/compute/device.h"

namespace gnomon {

/// The place on disk for one compiled program. The cache only saves time, so no failure of it is an error.
class CachedProgram {
public:
    CachedProgram(const Device& device, std::string_view source, std::string_view options);

    /// From now on programs are stored in that folder. The usual one is still read. Call it before any thread compiles.
    static void store_only_in(const std::filesystem::path& folder);

    bool exists() const;
    /// Empty if there is none, or if it is damaged: drivers crash on a damaged binary.
    std::string load() const;
    void store(std::string_view binary) const;

private:
    std::string load(const std::filesystem::path& file) const;

    static inline std::filesystem::path own_folder_;
    std::string key_;
    std::filesystem::path file_;
};

}  // namespace gnomon
