#pragma once

#include "engine/formats/3mf/package.h"
#include "engine/formats/model.h"

namespace gnomon::three_mf {

/// The material, colour and UV of a triangle's corner.
struct Paint {
    enum class Kind : uint8_t { material, color, texture };

    Kind kind = Kind::material;
    uint32_t material = 0;
    vec4 color{1};  ///< for `Kind::material`, a copy of the material's colour
    vec2 uv{0};
};

/// The property groups of one model in a package. Their materials and textures are added to `model`.
class Paints {
public:
    Paints(const Package& package, pugi::xml_node resources, Model& model);

    const Paint& at(uint32_t group, uint32_t index) const;

private:
    using Group = std::vector<Paint>;

    Group read_group(pugi::xml_node group);
    Paint colored(const vec4& color);
    Paint mixed(pugi::xml_node group, pugi::xml_node composite);
    Group layered(pugi::xml_node group);
    /// Adds a material with an image, composited over the colour `under`.
    uint32_t textured(uint32_t image, const vec3& under);

    const Package& package_;
    Model& model_;
    std::map<uint32_t, pugi::xml_node> elements_;
    std::map<uint32_t, Group> groups_;
    std::optional<uint32_t> vertex_color_material_;
};

}  // namespace gnomon::three_mf
