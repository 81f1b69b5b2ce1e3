// Format 1 turned every building to Y up. For IFC2x3 near the origin it followed assimp's conventions too.
#include "engine/formats/ifc/format_1.h"

#include <algorithm>

#include "engine/formats/ifc/axes.h"
#include "engine/formats/ifc/project.h"

namespace gnomon::ifc {
namespace {

bool follows_assimp(const StepFile& file, const Units& units, const std::vector<Product>& products) {
    const auto lies_far = [&](const Product& product) {
        return !product.is_opening && !product.pieces.empty() &&
               units.metres * glm::length(dvec3((product.world * product.pieces[0].local)[3])) > 10'000;
    };
    return file.schema().starts_with("IFC2") && std::none_of(products.begin(), products.end(), lies_far);
}

/// assimp made an object of each mapped item, after those of the element's contents and parts.
void list_mapped_items(const std::vector<Product>& products, const Product& product, std::vector<std::string>& owners) {
    for (const bool parts : {false, true}) {
        for (const size_t child : product.children) {
            if (products[child].is_part == parts) list_mapped_items(products, products[child], owners);
        }
    }
    uint64_t last = 0;
    for (const Piece& piece : product.pieces) {
        if (!piece.mapped_by || product.is_opening || std::exchange(last, piece.mapped_by.id()) == piece.mapped_by.id())
            continue;
        owners.push_back(name_of(product));
    }
}

}  // namespace

Format1Reading format_1_reading(const StepFile& file, const Units& units, const std::vector<Product>& products,
                                const Styles& styles) {
    Format1Reading reading{matrix_of({.rotate = {-90, 0, 0}})};
    if (!follows_assimp(file, units, products)) {
        reading.materials = styles.matte_materials();
        return reading;
    }
    dmat4 world = matrix_of_axes(model_context(file)[4]);
    world[3] *= dvec4(dvec3(units.metres), 1);
    // It read feet and inches as metres.
    const bool is_metric = std::abs(std::remainder(std::log10(units.metres), 1)) < 1e-9;
    reading.transform *= matrix_of({.scale = dvec3(is_metric ? 1 : 1 / units.metres)}) * world;
    if (const std::optional<uint32_t> unstyled = styles.default_material())
        reading.materials[*unstyled] = {"<IFCDefault>", vec3(0.6F)};
    for (const Product& product : products) {
        if (product.entity.type() == "IFCPROJECT") list_mapped_items(products, product, reading.mapped_item_owners);
    }
    return reading;
}

}  // namespace gnomon::ifc
