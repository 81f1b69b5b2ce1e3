#pragma once

#include <array>
#include <span>

#include "engine/formats/ifc/polyhedron.h"
#include "engine/support/error.h"

// The interface of the module in engine/formats/occt, which links Open CASCADE. Lengths are in metres.
namespace gnomon::ifc {

enum class Operation : uint8_t { subtract, intersect, unite };

struct Combined {
    Polyhedron solid;
    size_t failures = 0;  ///< the operands that were passed over, since the operation failed with them
};

struct Surface {
    enum class Kind : uint8_t { cylinder, sphere, torus, extrusion, revolution, spline };

    Kind kind = Kind::cylinder;
    dmat4 frame{1};  ///< its Z is the axis, or the direction of an extrusion
    dvec2 radii{0};
    /// The polyline that is extruded or revolved, or a spline's control points with V running fastest.
    std::vector<dvec3> points;
    std::vector<double> weights;
    // For U and for V. Knots are repeated by their multiplicities.
    std::array<size_t, 2> degrees{};
    std::array<std::vector<double>, 2> knots;
};

/// A face on a curved surface.
struct CurvedFace {
    struct EdgeUse {
        size_t edge;
        bool forward;
    };

    Surface surface;
    std::vector<std::vector<dvec3>> edges;    ///< polylines
    std::vector<std::vector<EdgeUse>> loops;  ///< counter-clockwise about the surface's normal; none for all of it
};

struct Kernel {
    /// The operands are connected solids with planar faces. One that is not closed is mended if it can be.
    Combined (*combine)(Operation operation, const Polyhedron& first, std::span<const Polyhedron> others);
    /// Triangles that face along the surface's normal, and lie within `sagitta` of it. There are none on failure.
    Polyhedron (*tessellate)(const CurvedFace& face, double sagitta);
};

/// A fault of the installation, and not of one element.
class MissingKernel : public Error {
public:
    using Error::Error;
};

/// Loads the module on first use, so that other formats start without it.
const Kernel& kernel();

/// Faces that lie closer together than this count as touching, so that no skin is left over an opening.
constexpr double touching_distance = 1e-4;

}  // namespace gnomon::ifc
