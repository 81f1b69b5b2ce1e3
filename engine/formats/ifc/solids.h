#pragma once

#include <map>

#include "engine/formats/ifc/products.h"
#include "engine/formats/ifc/profiles.h"
#include "engine/formats/progress.h"

namespace gnomon::ifc {

/// Has assimp make triangles of solids that are revolved, swept, clipped or have openings. It knows only IFC2x3, so it
/// is given a file of that edition which holds nothing else, with each solid at the origin.
class Solids {
public:
    explicit Solids(double radians_per_unit);

    /// Returns the name under which `tessellate` gives the piece less these openings, in its own coordinates.
    std::string add(const Piece& piece, const std::vector<Piece>& openings);
    /// It lacks the solids that assimp can make nothing of.
    std::map<std::string, Model> tessellate(const Progress& progress);

    /// The type of the entity that keeps assimp from reading an item, if there is one.
    std::string_view obstacle_in(const Value& item) const;

private:
    /// What an entity has become.
    struct Copy {
        std::string reference;
        std::string_view obstacle;
    };

    /// These return a reference to what they add.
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
    size_t count_ = 100;  ///< of the last entity; those below are the preamble's
    std::map<uint64_t, Copy> copies_;
    std::map<uint64_t, std::string> without_openings_;
    std::vector<std::string> elements_;
};

}  // namespace gnomon::ifc
