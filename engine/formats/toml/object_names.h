#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/scene/scene.h"

namespace gnomon {

/// For each object, text that a `NameIndex` takes for it alone. That is its name, and where the name is not enough,
/// "#N" after it for the Nth object of that name.
std::vector<std::string> unique_names(const Scene& scene);
std::vector<std::string> unique_material_names(const Scene& scene);

/// Looks up objects or materials by name.
class NameIndex {
public:
    explicit NameIndex(const std::vector<Object>& objects);
    explicit NameIndex(const std::vector<Material>& materials);

    /// The one that "NAME#N" stands for, or else all that have this name.
    std::vector<uint32_t> called(std::string_view name) const;

    /// Says that there is none. The first few times it suggests the nearest name, which takes a look at all.
    std::string none_called(std::string_view name);

private:
    std::string_view kind_;
    std::unordered_map<std::string, std::vector<uint32_t>> namesakes_;
    int suggestions_left_ = 3;
};

}  // namespace gnomon
