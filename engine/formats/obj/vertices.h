#pragma once

#include "engine/formats/model.h"
#include "engine/formats/text/text_reader.h"

namespace gnomon::obj {

/// OBJ indexes positions, UVs and normals separately. This class makes one vertex for each combination that faces use.
class Vertices {
public:
    // These functions read what follows v, vt and vn.
    void read_position(TextReader& reader);
    void read_uv(TextReader& reader);
    void read_normal(TextReader& reader);
    /// Reads one corner of a face, such as 7/3/-1, and returns its vertex.
    uint32_t read_corner(TextReader& reader);

    size_t position_count() const { return positions_.size(); }
    /// Checks the forward references, and fills in the model's vertices.
    void move_into(Model& model);

private:
    enum Kind : uint8_t { position, uv, normal };
    static constexpr uint32_t none = UINT32_MAX;

    struct Vertex {
        std::array<uint32_t, 3> indices;
        /// The previous vertex with the same position, which makes a linked list.
        uint32_t sibling;
    };
    /// The largest index of one kind that pointed past the elements read so far, and where it was read.
    struct ForwardReference {
        size_t count = 0;
        std::optional<TextReader> place;
    };

    size_t count_of(Kind kind) const;
    uint32_t read_index(TextReader& reader, Kind kind);
    void check_forward_references(Warnings& warnings) const;
    template <class T>
    std::vector<T> gather(std::vector<T> values, Kind kind) const;

    std::vector<dvec3> positions_;
    std::vector<vec4> colors_;
    std::vector<vec2> uvs_;
    std::vector<vec3> normals_;
    std::vector<Vertex> vertices_;
    /// The last vertex made for each position.
    std::vector<uint32_t> latest_;
    std::array<ForwardReference, 3> forward_references_;
};

}  // namespace gnomon::obj
