// Drawing into a still for the eye. Places are pixels from its top left corner, and what lies outside is left out.
#pragma once

#include <memory>
#include <span>

#include "app/picture/lettering.h"
#include "engine/render/session/still.h"

struct FT_LibraryRec_;
struct FT_FaceRec_;

namespace gnomon {

// Colours are sRGB.
void fill(Still& still, glm::ivec2 corner, glm::ivec2 size, const vec3& color, float opacity = 1);
/// A convex one, with smooth edges.
void fill_polygon(Still& still, std::span<const dvec2> corners, const vec3& color);

/// Writes UTF-8 on one line. A very long text ends in an ellipsis.
class Pen {
public:
    Pen(const Type& type, const vec3& ink);

    int width(std::string_view text) const;
    void write(Still& still, glm::ivec2 corner, std::string_view text) const;

private:
    std::unique_ptr<FT_LibraryRec_, int (*)(FT_LibraryRec_*)> library_;
    FT_FaceRec_* face_ = nullptr;  ///< owned by the library
    Type type_;
    vec3 ink_;
};

}  // namespace gnomon
