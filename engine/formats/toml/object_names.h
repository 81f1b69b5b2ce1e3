#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/scene.h"

namespace gnomon {

/// For each object, text that a `NameIndex` resolves to that object alone: its name, followed by "#N" for the Nth
/// object of that name if the name is ambiguous.
std::vector<std::string> unique_names(const Scene& scene);
std::vector<std::string> unique_material_names(const Scene& scene);

/// Looks up objects or materials by name.
class NameIndex {
public:
    explicit NameIndex(const std::vector<Object>& objects);
    explicit NameIndex(const std::vector<Material>& materials);
    NameIndex(const NameIndex&) = delete;
    NameIndex& operator=(const NameIndex&) = delete;

    /// The one item that "NAME#N" stands for, or else all items with this name.
    std::vector<uint32_t> called(std::string_view name) const;

    /// The message that no item has this name. Only the first few messages suggest the nearest name, since that
    /// compares against all names.
    std::string not_found_message(std::string_view name);

private:
    using Entry = std::pair<std::pair<size_t, std::string_view>, uint32_t>;

    NameIndex(std::string_view kind, std::vector<std::string> names);
    std::span<const Entry> entries_named(std::string_view name) const;

    std::string_view kind_;
    std::vector<std::string> names_;
    std::vector<Entry> entries_;  ///< sorted; their views point into `names_`
    int suggestions_left_ = 3;
};

/// The objects that an option refers to: those that the index finds by that name, or else all whose own name or group's
/// name matches the glob pattern. The indices are ascending. Throws an `Error` if there are none.
std::vector<uint32_t> objects_named(std::string_view pattern, const Scene& scene, NameIndex& index);
/// The union of the objects that the patterns refer to.
std::vector<uint32_t> objects_named(const std::vector<std::string>& patterns, const Scene& scene);

}  // namespace gnomon
