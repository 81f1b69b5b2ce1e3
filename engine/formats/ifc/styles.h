#pragma once

#include <map>

#include "engine/formats/ifc/products.h"

namespace gnomon::ifc {

/// Finds what colours a piece: its own style, that of the item that maps it, or that of its product's material.
class Styles {
public:
    Styles(const StepFile& file, Model& model);

    /// The IfcIndexedColourMap that gives an item's faces their colours, if any.
    Value color_map_of(const Value& item) const;
    /// It is added to the model when it is first asked for.
    uint32_t material_of(const Product& product, const Piece& piece);

private:
    Value style_of(const Product& product, const Piece& piece) const;
    Material material_from(const Value& style);

    Model& model_;
    // By the ID of what they belong to.
    std::map<uint64_t, Value> styles_;
    std::map<uint64_t, Value> color_maps_;
    std::map<uint64_t, Value> substances_;  ///< IfcMaterial
    std::map<uint64_t, Value> types_;
    /// By the ID of the style or colour map; 0 for none.
    std::map<uint64_t, uint32_t> materials_;
};

}  // namespace gnomon::ifc
