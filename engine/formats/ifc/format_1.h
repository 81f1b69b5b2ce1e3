#pragma once

#include "engine/formats/ifc/styles.h"

namespace gnomon::ifc {

/// Works out what a building means to a scene file of format 1.
class Format1View {
public:
    /// Adds the materials, in the order by which such a file tells namesakes apart.
    Format1View(const StepFile& file, const Units& units, const std::vector<Product>& products, Styles& styles);

    void note_placement(const Product& product, const Piece& piece, size_t placement);
    Format1Reading take_reading() { return std::move(reading_); }

private:
    void follow_assimp(const std::vector<Product>& products, const Product& product);

    Styles& styles_;
    Format1Reading reading_;
    bool lacks_styles_ = false;
    std::optional<uint32_t> unstyled_;  ///< the material of all that has no style of its own
    std::map<std::pair<uint64_t, uint64_t>, size_t> mapped_items_;  ///< by the IDs of the product and of the item
};

}  // namespace gnomon::ifc
