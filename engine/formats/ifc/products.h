#pragma once

#include "engine/formats/ifc/step.h"
#include "engine/formats/model.h"

namespace gnomon::ifc {

/// One representation item of a product's shape, with its transform in the file's unit.
struct Piece {
    Value item;
    dmat4 world;
    Value mapped_by;  ///< the outermost IfcMappedItem that leads to it, if any
};

/// An IfcProduct that can be seen, such as a wall or a door.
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

/// The transform of an IfcAxis2Placement, or the identity if the value is absent.
dmat4 matrix_of_axes(const Value& axes);
/// Reads a list of two or three numbers.
dvec3 vector_of(const Value& numbers);

/// The size of the project's unit of that kind, such as ".LENGTHUNIT.", in metres or radians.
double unit_of(const StepFile& file, std::string_view kind);

}  // namespace gnomon::ifc
