#pragma once

#include <filesystem>
#include <string>

#include "engine/compute/device.h"

namespace gnomon {

/// The place on disk for one compiled program. The cache only saves time, so no failure of it is an error.
class CachedProgram {
public:
    CachedProgram(const Device& device, std::string_view source, std::string_view options);

    bool exists() const;
    /// Empty if there is none, or if it is damaged: drivers crash on a damaged binary.
    std::string load() const;
    void store(std::string_view binary) const;

private:
    std::string key_;
    std::filesystem::path file_;
};

}  // namespace gnomon
