#pragma once

#include "engine/scene/field_value.h"
#include "engine/scene/scene.h"

namespace gnomon {

/// For each of a scene's objects and materials, its index in a later version of the scene, if that still has it.
/// They are matched by name. Where a name only counts, as "Sphere 2" and "post#2" do, an object that has kept its
/// bounds is matched by those.
struct Renumbering {
    Renumbering(const Scene& from, const Scene& to);
    /// For objects of which only the unique names are known.
    Renumbering(const std::vector<std::string>& object_names, const Scene& to);

    /// The value with new indices if it is an `ObjectList`, which loses the objects that are gone.
    FieldValue operator()(FieldValue value) const;

    std::vector<std::optional<uint32_t>> objects;
    std::vector<std::optional<uint32_t>> materials;
};

}  // namespace gnomon
