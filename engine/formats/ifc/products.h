#pragma once

#include "engine/formats/ifc/context.h"
#include "engine/scene/transforms.h"

namespace gnomon::ifc {

/// One representation item of a product's shape.
struct Piece {
    Value item;
    dmat4 local;      ///< to the product's coordinates
    Value mapped_by;  ///< the outermost IfcMappedItem that leads to it, if any
};

/// An IfcProduct, such as a storey, a wall or an opening. Indices refer to the list that `read_products` returns.
struct Product {
    Value entity;
    dmat4 world{1};  ///< to the project's coordinates, in the file's unit
    std::vector<Piece> pieces;
    std::string fault;  ///< why its placement or its pieces could not be read

    /// What it is a part of, or else the spatial element that contains it.
    std::optional<size_t> parent;
    bool is_part = false;
    std::vector<size_t> children;
    std::vector<size_t> openings;  ///< its own, and those of what it is a part of
    bool is_opening = false;
};

/// The products in the file's order. Spaces, annotations and the like have no pieces.
std::vector<Product> read_products(const StepFile& file, const Units& units);

/// Such as "IfcWall_Kitchen_2O2Fr$t4X7Zf8NOew3FLOH".
std::string name_of(const Product& product);

}  // namespace gnomon::ifc
