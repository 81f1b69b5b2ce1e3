#pragma once

#include <map>

#include "engine/formats/ifc/products.h"
#include "engine/formats/ifc/profiles.h"
#include "engine/formats/progress.h"

namespace gnomon::ifc {

/// Uses assimp to tessellate solids that are revolved, swept, clipped or have openings. assimp knows only IFC2x3, so it
/// is given a generated IFC2x3 file that holds only those solids, each at the origin.
class Solids {
public:
    explicit Solids(double radians_per_unit);

    /// Adds a piece minus its openings, in the piece's own coordinates. Returns its name in the result of `tessellate`.
    std::string add(const Piece& piece, const std::vector<Piece>& openings);
    /// The result lacks the solids that assimp fails to tessellate.
    std::map<std::string, Model> tessellate(const Progress& progress);

    /// The type of the unsupported entity that keeps assimp from reading an item, or an empty string.
    std::string_view unsupported_type_in(const Value& item) const;

private:
    /// An entity's reference in the generated file, or the unsupported type that prevents copying it.
    struct Copy {
        std::string reference;
        std::string_view unsupported;
    };

    /// The `write` functions return a STEP reference to the entity that they add.
    template <class... Args>
    std::string write(fmt::format_string<Args...> format, Args&&... args);
    std::string write_point(const dvec3& point);
    std::string write_polyline(const std::vector<dvec3>& points);
    std::string write_profile(Profile profile);
    std::string write_element(std::string_view type, const std::string& name, const std::string& item,
                              const dmat4& place);
    Copy copy(const Value& value, size_t depth);

    double radians_per_unit_;
    std::string text_;
    size_t last_id_ = 100;  ///< the last entity's ID; IDs below 100 are the preamble's
    std::map<uint64_t, Copy> copies_;
    std::map<uint64_t, std::string> without_openings_;
    std::vector<std::string> elements_;
};

}  // namespace gnomon::ifc
