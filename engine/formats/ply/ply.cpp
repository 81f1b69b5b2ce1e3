#include "engine/formats/colors.h"
#include "engine/formats/formats.h"
#include "engine/formats/images.h"
#include "engine/formats/ply/body.h"
#include "engine/formats/polygons.h"
#include "engine/support/encoding.h"

namespace gnomon {
namespace ply {
namespace {

using Names = std::initializer_list<std::string_view>;

/// The index of the first property that has one of these names.
std::optional<size_t> find_property(const Element& element, Names names, bool list = false) {
    for (const std::string_view name : names) {
        for (size_t index = 0; index < element.properties.size(); ++index) {
            const Property& property = element.properties[index];
            if (property.name == name && property.count_type.has_value() == list) return index;
        }
    }
    return std::nullopt;
}

/// The indices of the properties that make up one vector. Empty unless all of them exist.
std::vector<size_t> find_vector(const Element& element, std::initializer_list<Names> components) {
    std::vector<size_t> property_indices;
    for (const Names names : components) {
        const std::optional<size_t> place = find_property(element, names);
        if (!place) return {};
        property_indices.push_back(*place);
    }
    return property_indices;
}

dvec3 vector_at(const Body& body, const std::vector<size_t>& property_indices) {
    return {body.value(property_indices[0]), body.value(property_indices[1]), body.value(property_indices[2])};
}

/// The colours of an element's rows. Alpha is ignored, because scanners fill it with arbitrary values.
class Colors {
public:
    explicit Colors(const Element& element)
        : property_indices_(find_vector(
              element, {{"red", "r", "diffuse_red"}, {"green", "g", "diffuse_green"}, {"blue", "b", "diffuse_blue"}})) {
        if (!property_indices_.empty()) type_ = element.properties[property_indices_[0]].type;
    }

    void read(const Body& body) {
        if (property_indices_.empty()) return;
        values_.emplace_back(vector_at(body, property_indices_), 1);
    }

    std::vector<vec4> take_linear() {
        linearize_vertex_colors(values_, type_ < Scalar::float32);
        return std::move(values_);
    }

private:
    std::vector<size_t> property_indices_;
    Scalar type_ = Scalar::uint8;
    std::vector<vec4> values_;
};

class Reader {
public:
    Reader(const Input& input, std::string_view bytes)
        : input_(input), header_(parse_header(bytes)), body_(bytes, header_, input.progress) {}

    Model read() {
        const Element& vertices = check_header();
        add_object(model_, input_.file.stem().string());
        for (const Element& element : header_.elements) {
            if (&element == &vertices) {
                read_vertices(element);
            } else if (element.name == "face" && element.count > 0) {
                read_faces(element);
            } else if (element.name == "tristrips" && element.count > 0) {
                read_strips(element);
            } else if (!element.properties.empty()) {
                for (size_t row = 0; row < element.count; ++row) body_.read_row(element, row);
            }
        }
        // Extra rows are an error: their element is unknown, and the rows before them may have been misread.
        if (body_.has_another_row()) body_.refuse("more rows follow than the header counts");
        if (body_.has_more())
            model_.scene.warnings.emplace_back("what follows the rows that the header counts is left out");
        close_part(model_, 0, texture_);
        if (!corner_vertices_.empty()) unshare_vertices();
        polygons_.triangulate_concave(model_);
        add_materials();
        return std::move(model_);
    }

private:
    /// Finds the vertex element, and refuses a file without faces before its body is read.
    const Element& check_header() {
        const Element* vertices = nullptr;
        size_t faces = 0;
        for (const Element& element : header_.elements) {
            if (element.name == "vertex" && vertices == nullptr) vertices = &element;
            if (element.name == "face" || element.name == "tristrips") faces += element.count;
        }
        if (vertices == nullptr) fail("the header has no vertex element");
        vertex_count_ = vertices->count;
        if (faces == 0 && vertex_count_ > 0) {
            fail(
                "it is a point cloud: {} points and no faces. Gnomon traces surfaces, so mesh it first, for example "
                "with Poisson reconstruction in MeshLab or CloudCompare",
                vertex_count_);
        }
        require_room(header_, body_.bytes_left());
        require_within_limits(faces, vertex_count_);
        return *vertices;
    }

    void read_vertices(const Element& element) {
        const auto position = find_vector(element, {{"x"}, {"y"}, {"z"}});
        const auto normal = find_vector(element, {{"nx", "normal_x"}, {"ny", "normal_y"}, {"nz", "normal_z"}});
        const auto uv =
            find_vector(element, {{"s", "u", "texture_u", "texture_s"}, {"t", "v", "texture_v", "texture_t"}});
        if (position.empty()) fail("the header gives its vertices no x, y and z");
        Colors colors(element);
        model_.positions.reserve(element.count);
        model_.normals.reserve(normal.empty() ? 0 : element.count);
        for (size_t row = 0; row < element.count; ++row) {
            body_.read_row(element, row);
            model_.positions.push_back(vector_at(body_, position));
            if (!normal.empty()) model_.normals.emplace_back(vector_at(body_, normal));
            if (!uv.empty()) model_.uvs[0].emplace_back(body_.value(uv[0]), 1 - body_.value(uv[1]));
            colors.read(body_);
        }
        model_.colors = colors.take_linear();
    }

    static size_t index_list(const Element& element) {
        const auto place = find_property(element, {"vertex_indices", "vertex_index", "vertex_ids", "indices"}, true);
        if (!place) fail("the header gives the {} element no vertex_indices list", element.name);
        return *place;
    }

    uint32_t vertex_number(double index) const {
        if (!(index >= 0 && index < static_cast<double>(vertex_count_)) || index != static_cast<uint32_t>(index)) {
            body_.refuse(fmt::format("the index {} is out of range: there are {} vertices, counted from 0", index,
                                     vertex_count_));
        }
        return static_cast<uint32_t>(index);
    }

    void read_faces(const Element& element) {
        const size_t indices = index_list(element);
        const auto uvs = find_property(element, {"texcoord"}, true);
        const auto texture = find_property(element, {"texnumber"});
        Colors colors(element);
        const bool own_corners = uvs || find_property(element, {"red", "r", "diffuse_red"});
        std::vector<uint32_t> corners;
        model_.triangles.reserve(element.count);
        const bool is_last = std::all_of(&element + 1, std::to_address(header_.elements.cend()),
                                         [](const Element& later) { return later.count == 0; });
        size_t row = 0;
        for (; row < element.count || (is_last && body_.has_another_row()); ++row) {
            body_.read_row(element, row);
            if (texture) use_texture(body_.value(*texture));
            corners.clear();
            for (const double index : body_.list(indices)) corners.push_back(vertex_number(index));
            for (size_t at = 0; own_corners && at < corners.size(); ++at) {
                corners[at] = add_corner(corners[at]);
                colors.read(body_);
                if (!uvs) continue;
                const std::span<const double> list = body_.list(*uvs);
                corner_uvs_.push_back(2 * at + 1 < list.size() ? vec2(list[2 * at], 1 - list[2 * at + 1]) : vec2(0));
            }
            polygons_.add(corners, model_.triangles);
        }
        if (row > element.count)
            note_repair(model_.scene,
                        fmt::format("the header counts {} faces, and there are {}; all are read", element.count, row));
        corner_colors_ = colors.take_linear();
        if (!own_corners && !corner_vertices_.empty()) refuse_mixture();
    }

    void read_strips(const Element& element) {
        const size_t indices = index_list(element);
        if (!corner_vertices_.empty()) refuse_mixture();
        for (size_t row = 0; row < element.count; ++row) {
            body_.read_row(element, row);
            uvec3 last(0);
            size_t length = 0;
            for (const double index : body_.list(indices)) {
                length = index == -1 ? 0 : length + 1;
                if (length > 0) last = {last.y, last.z, vertex_number(index)};
                if (length > 2) model_.triangles.push_back(length % 2 == 1 ? last : uvec3(last.y, last.x, last.z));
            }
        }
    }

    [[noreturn]] static void refuse_mixture() { fail("it has several elements of faces, with different properties"); }

    void use_texture(double number) {
        const bool known = number >= 0 && number < static_cast<double>(header_.texture_files.size());
        close_part(model_, 0, texture_);
        texture_ = known ? static_cast<uint32_t>(number) : 0;
    }

    uint32_t add_corner(uint32_t vertex) {
        if (corner_vertices_.empty() && !model_.triangles.empty()) refuse_mixture();
        corner_vertices_.push_back(vertex);
        return static_cast<uint32_t>(corner_vertices_.size() - 1);
    }

    /// Gives each corner its own vertex, to hold the UV and the colour that its face gives it.
    void unshare_vertices() {
        const auto spread = [&](auto& values, auto) {
            if (values.empty()) return;
            const auto shared = std::exchange(values, {});
            values.reserve(corner_vertices_.size());
            for (const uint32_t vertex : corner_vertices_) values.push_back(shared[vertex]);
        };
        spread(model_.positions, 0);
        for_each_attribute(spread, model_);
        if (corner_uvs_.size() == corner_vertices_.size()) model_.uvs[0] = std::move(corner_uvs_);
        if (corner_colors_.size() == corner_vertices_.size() && model_.colors.empty()) {
            model_.colors = std::move(corner_colors_);
        }
    }

    void add_materials() {
        ImageFiles images(model_);
        for (const std::string& name : header_.texture_files) {
            Material material{.name = name, .color = vec3(1)};
            if (!model_.uvs[0].empty()) {
                material.color_map.texture = add_texture(model_, images.source(input_.file, name));
                // Where a scan has both, the vertex colours are a coarse copy of the texture and not a tint.
                if (!model_.scene.sources.empty()) model_.colors.clear();
            }
            model_.alpha_by_map.push_back(add_material(model_, material));
        }
        if (header_.texture_files.empty()) {
            add_material(model_, model_.colors.empty() ? Material{"Default"} : Material{"Vertex colours", vec3(1)});
        }
    }

    const Input& input_;
    Header header_;
    Body body_;
    size_t vertex_count_ = 0;
    Model model_;
    Triangulator polygons_;
    uint32_t texture_ = 0;
    // Used when faces carry UVs or colours. Until `unshare_vertices`, the triangles then index these lists.
    std::vector<uint32_t> corner_vertices_;
    std::vector<vec2> corner_uvs_;
    std::vector<vec4> corner_colors_;
};

}  // namespace
}  // namespace ply

Model parse_ply(const Input& input) {
    std::string storage;
    return ply::Reader(input, decode_text(input.bytes, storage)).read();
}

}  // namespace gnomon
