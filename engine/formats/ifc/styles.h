#pragma once

#include <map>

#include "engine/formats/ifc/products.h"
#include "engine/formats/model.h"

namespace gnomon::ifc {

/// Finds a piece's material from its own style, the style of the item that maps it, or the style of its product's
/// IfcMaterial.
class Styles {
public:
    Styles(const StepFile& file, Model& model);

    /// The IfcIndexedColourMap that gives an item's faces their colours, if any.
    Value color_map_of(const Value& item) const;
    bool has_own_style(const Piece& piece) const;
    /// The piece's material, which is added to the model on first use.
    uint32_t material_of(const Product& product, const Piece& piece);

    /// The material of the pieces that have no style.
    uint32_t default_material() { return material_for({}, {}); }
    bool is_opaque(uint32_t material) const { return model_.scene.materials[material].alpha == 1; }
    /// The materials that have a diffuse colour or a highlight, without those and by their indices.
    const std::map<uint32_t, Material>& matte_materials() const { return matte_materials_; }

private:
    uint32_t material_for(const Value& style, const Value& color_map);
    Value style_of(const Product& product, const Piece& piece) const;
    Value shading_of(const Value& style);

    Model& model_;
    // Keyed by the ID of the entity that each value belongs to.
    std::map<uint64_t, Value> styles_;
    std::map<uint64_t, Value> color_maps_;
    std::map<uint64_t, Value> ifc_materials_;  ///< IfcMaterial
    std::map<uint64_t, Value> types_;
    /// Keyed by the ID of the style or colour map, or 0 for neither.
    std::map<uint64_t, uint32_t> materials_;
    std::map<uint32_t, Material> matte_materials_;
};

}  // namespace gnomon::ifc
