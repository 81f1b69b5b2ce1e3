#pragma once

#include <span>
#include <string>
#include <string_view>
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
    NameIndex(const NameIndex&) = delete;
    NameIndex& operator=(const NameIndex&) = delete;

    /// The one that "NAME#N" stands for, or else all that have this name.
    std::vector<uint32_t> called(std::string_view name) const;

    /// Says that there is none. The first few times it suggests the nearest name, which takes a look at all.
    std::string none_called(std::string_view name);

private:
    using Entry = std::pair<std::pair<size_t, std::string_view>, uint32_t>;

    NameIndex(std::string_view kind, std::vector<std::string> names);
    std::span<const Entry> namesakes(std::string_view name) const;

    std::string_view kind_;
    std::vector<std::string> names_;
    std::vector<Entry> entries_;  ///< in order; they point into `names_`
    int suggestions_left_ = 3;
};

/// The objects that an option means: those that the index calls so, or else all whose own name or whose group's fits
/// the pattern. Their numbers rise. Throws an `Error` if there are none.
std::vector<uint32_t> objects_named(std::string_view pattern, const Scene& scene, NameIndex& index);
/// All that any of them means.
std::vector<uint32_t> objects_named(const std::vector<std::string>& patterns, const Scene& scene);

}  // namespace gnomon
