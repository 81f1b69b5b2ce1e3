#pragma once

#include "engine/formats/ifc/step.h"
#include "engine/formats/model.h"

namespace gnomon::ifc {

/// One item of a product's shape, and where it stands, in the file's unit.
struct Piece {
    Value item;
    dmat4 world;
    Value mapped_by;  ///< the outermost IfcMappedItem that leads to it, if any
};

/// A wall, a door, or anything else that can be seen.
struct Product {
    Value entity;
    std::vector<Piece> pieces;
    std::vector<Piece> openings;
};

std::vector<Product> read_products(const StepFile& file, Warnings& warnings);

/// Such as "IfcWall_Kitchen_2O2Fr$t4X7Zf8NOew3FLOH".
std::string name_of(const Product& product);
/// Such as "IfcWallStandardCase".
std::string class_name(std::string_view type);

/// Of an IfcAxis2Placement, or of none.
dmat4 matrix_of_axes(const Value& axes);
/// A list of two or three numbers.
dvec3 vector_of(const Value& numbers);

/// The size of the project's unit of that kind, such as ".LENGTHUNIT.", in metres or radians.
double unit_of(const StepFile& file, std::string_view kind);

}  // namespace gnomon::ifc
