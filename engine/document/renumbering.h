#pragma once

#include "engine/scene/scene.h"

namespace gnomon {

/// For each of a scene's objects and materials, its index in a later version of the scene, if that still has it.
/// They are matched by name. Where a name only counts, as "Sphere 2" and "post#2" do, an object that has kept its
/// bounds is matched by those.
struct Renumbering {
    Renumbering(const Scene& from, const Scene& to);

    std::vector<std::optional<uint32_t>> objects;
    std::vector<std::optional<uint32_t>> materials;
};

}  // namespace gnomon
