#pragma once

#include "engine/formats/ifc/products.h"
#include "engine/formats/ifc/styles.h"
#include "engine/formats/progress.h"

namespace gnomon::ifc {

/// The triangles of one piece, with its product's openings cut out.
struct PieceMesh {
    std::shared_ptr<Model> prototype;  ///< shared by pieces that are alike; null if there are no triangles
    dmat4 local{1};                    ///< to the product's coordinates
    std::string fault;                 ///< why the piece is left out
    bool has_failed_cuts = false;
};

/// For each product, a mesh for each of its pieces. Those of openings have only their faults.
std::vector<std::vector<PieceMesh>> make_meshes(const std::vector<Product>& products, const Styles& styles,
                                                const Units& units, const Progress& progress);

}  // namespace gnomon::ifc
