// The fields of the two tables that are keyed by name: the sliders' values, and the kernels' launches.
#pragma once

#include <set>

#include "engine/settings/content.h"

namespace gnomon {

/// The key of the launch for every kernel. No kernel can have this name, since OpenCL C has a function of it.
inline constexpr std::string_view all_kernels = "all";

inline FieldPath slider_path(std::string name) {
    return {{OwnerKind::slider, 0, std::move(name)}};
}
inline FieldPath launch_path(std::string kernel, uint32_t row) {
    return {{OwnerKind::launch, 0, std::move(kernel)}, row};
}

FieldValue keyed_field(const Settings& settings, const FieldPath& path);
void set_keyed_field(Settings& settings, const FieldPath& path, const FieldValue& value);
/// The keyed fields that are not absent.
std::set<FieldPath> keyed_paths(const Settings& settings);

/// A keyed field's key in `FileSettings::fields`, such as "kernel.values.radius" or "launch.shade.work_group".
std::string stated_key(const FieldPath& path);
/// The inverse of `stated_key`. Empty for the key of any other field.
std::optional<FieldPath> keyed_path(std::string_view key);

}  // namespace gnomon
