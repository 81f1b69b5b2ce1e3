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

}  // namespace

Format1View::Format1View(const StepFile& file, const Units& units, const std::vector<Product>& products, Styles& styles)
    : styles_(styles), reading_{matrix_of({.rotate = {-90, 0, 0}})} {
    const bool as_assimp = follows_assimp(file, units, products);
    for (const Product& product : products) {
        if (as_assimp && !product.parent) follow_assimp(products, product);
    }
    for (const Product& product : products) {
        for (const Piece& piece : product.pieces) {
            if (!product.is_opening) styles.material_of(product, piece);
        }
    }
    if (!as_assimp) {
        reading_.materials = styles.matte_materials();
        return;
    }
    dmat4 world = matrix_of_axes(model_context(file)[4]);
    world[3] *= dvec4(dvec3(units.metres), 1);
    // assimp reads feet and inches as metres.
    const bool is_metric = std::abs(std::remainder(std::log10(units.metres), 1)) < 1e-9;
    reading_.transform *= matrix_of({.scale = dvec3(is_metric ? 1 : 1 / units.metres)}) * world;
    if (lacks_styles_) unstyled_ = styles.default_material();
    if (unstyled_) reading_.materials[*unstyled_] = {"<IFCDefault>", vec3(0.6F)};
}

void Format1View::note_placement(const Product& product, const Piece& piece, size_t placement) {
    // assimp ignores the styles of materials. Glass keeps its own, as it must let the sun in.
    if (unstyled_ && !styles_.has_own_style(piece) && styles_.is_opaque(styles_.material_of(product, piece)))
        reading_.placed_materials[static_cast<uint32_t>(placement)] = *unstyled_;
    const auto found = mapped_items_.find({product.entity.id(), piece.mapped_by.id()});
    if (found != mapped_items_.end()) reading_.mapped_items[found->second].push_back(static_cast<uint32_t>(placement));
}

/// assimp visits what a product contains, then its parts, and then its own shape.
void Format1View::follow_assimp(const std::vector<Product>& products, const Product& product) {
    if (product.is_opening || (!product.parent && product.entity.type() != "IFCPROJECT")) return;
    for (const bool parts : {false, true}) {
        for (const size_t child : product.children) {
            if (products[child].is_part == parts) follow_assimp(products, products[child]);
        }
    }
    for (const Piece& piece : product.pieces) {
        if (styles_.has_own_style(piece)) {
            styles_.material_of(product, piece);
        } else {
            lacks_styles_ = true;
        }
        const std::pair key(product.entity.id(), piece.mapped_by.id());
        if (piece.mapped_by && mapped_items_.emplace(key, mapped_items_.size()).second)
            reading_.mapped_items.emplace_back();
    }
}

}  // namespace gnomon::ifc
