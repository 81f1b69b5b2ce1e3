#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/scene.h"

namespace gnomon {

/// For each object, text that `objects_called` takes for it alone. That is its name, and where the name is not enough,
/// "#N" after it for the Nth object of that name.
std::vector<std::string> unique_names(const Scene& scene);

/// The one that "NAME#N" stands for, or else all that have this name.
std::vector<uint32_t> objects_called(const Scene& scene, std::string_view name);

/// Says that there is none, and suggests the nearest name.
std::string no_object_called(const Scene& scene, std::string_view name);

// The same for materials.
std::vector<std::string> unique_material_names(const Scene& scene);
std::vector<uint32_t> materials_called(const Scene& scene, std::string_view name);
std::string no_material_called(const Scene& scene, std::string_view name);

}  // namespace gnomon
