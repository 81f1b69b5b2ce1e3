#include "engine/formats/obj/vertices.h"

#include "engine/formats/colors.h"
#include "engine/formats/parallel.h"
#include "engine/support/encoding.h"

namespace gnomon::obj {
namespace {

constexpr std::array<std::string_view, 3> kind_names{"vertices", "texture coordinates", "normals"};
constexpr vec4 no_color(HUGE_VALF, HUGE_VALF, HUGE_VALF, 1);

dvec3 read_vector(TextReader& reader) {
    // Braces guarantee that the numbers are read in order.
    return dvec3{reader.number(), reader.number(), reader.number()};
}

}  // namespace

void Vertices::read_position(TextReader& reader) {
    positions_.push_back(read_vector(reader));
    latest_.push_back(none);
    // One more number is a weight, which only curves use. Three or four are a colour.
    vec4 color = no_color;
    int count = 0;
    for (; count < 3 && reader.has_word(); ++count) color[count] = static_cast<float>(reader.number());
    if (count < 3) return;
    colors_.resize(positions_.size(), no_color);
    colors_.back() = color;
}

void Vertices::read_uv(TextReader& reader) {
    const double u = reader.number();
    uvs_.emplace_back(u, 1 - (reader.has_word() ? reader.number() : 0));
}

void Vertices::read_normal(TextReader& reader) {
    normals_.emplace_back(read_vector(reader));
}

size_t Vertices::count_of(Kind kind) const {
    if (kind == position) return positions_.size();
    return kind == uv ? uvs_.size() : normals_.size();
}

uint32_t Vertices::read_index(TextReader& reader, Kind kind) {
    const int64_t index = reader.integer();
    const auto count = static_cast<int64_t>(count_of(kind));
    if (index > count && static_cast<size_t>(index) > forward_references_[kind].count) {
        forward_references_[kind] = {static_cast<size_t>(index), reader};
    }
    if (index > 0) return static_cast<uint32_t>(index - 1);
    if (index == 0 && kind != position) return none;
    if (index == 0) reader.refuse("the index 0 is out of range: OBJ counts vertices from 1");
    if (-index > count) {
        reader.refuse("the index {} is out of range: only {} {} come before it", index, count, kind_names[kind]);
    }
    return static_cast<uint32_t>(count + index);
}

uint32_t Vertices::read_corner(TextReader& reader) {
    std::array<uint32_t, 3> indices{read_index(reader, position), none, none};
    for (const Kind kind : {uv, normal}) {
        if (!reader.take('/')) break;
        if (!reader.at_word_end() && !TextReader(reader).take('/')) indices[kind] = read_index(reader, kind);
    }
    if (!reader.at_word_end() && !reader.take(',') && reader.has_word()) {
        reader.refuse("expected a corner such as 1/2/3, but it goes on with {}", excerpt(reader.word()));
    }
    uint32_t ahead = none;
    uint32_t& latest = indices[position] < latest_.size() ? latest_[indices[position]] : ahead;
    // Limit the search to keep the time linear. A missed match costs only a duplicate vertex.
    uint32_t vertex = latest;
    for (int step = 0; step < 8 && vertex != none; ++step, vertex = vertices_[vertex].sibling) {
        const Vertex& known = vertices_[vertex];
        if (known.indices[uv] == indices[uv] && known.indices[normal] == indices[normal]) return vertex;
    }
    vertices_.push_back({indices, latest});
    return latest = static_cast<uint32_t>(vertices_.size() - 1);
}

void Vertices::check_forward_references(Warnings& warnings) const {
    for (const Kind kind : {position, uv, normal}) {
        const ForwardReference& reference = forward_references_[kind];
        if (reference.count <= count_of(kind)) continue;
        if (kind == position || count_of(kind) > 0) {
            reference.place->refuse("the index {} is out of range: the file has {} {}", reference.count, count_of(kind),
                                    kind_names[kind]);
        }
        warnings.push_back(fmt::format("faces refer to {}, but the file has none", kind_names[kind]));
    }
}

template <class T>
std::vector<T> Vertices::gather(std::vector<T> values, Kind kind) const {
    // If each vertex has its own entry, in order, a copy would only double the memory.
    size_t in_order = 0;
    while (in_order < vertices_.size() && vertices_[in_order].indices[kind] == in_order) ++in_order;
    if (in_order == vertices_.size() && in_order == values.size()) return values;
    std::vector<T> gathered(values.empty() ? 0 : vertices_.size());
    for_each_index(gathered.size(), [&](size_t vertex) {
        const uint32_t index = vertices_[vertex].indices[kind];
        gathered[vertex] = index == none ? T(0) : values[index];
    });
    return gathered;
}

void Vertices::move_into(Model& model) {
    check_forward_references(model.scene.warnings);
    latest_ = std::vector<uint32_t>();
    if (!colors_.empty()) colors_.resize(positions_.size(), no_color);
    linearize_vertex_colors(colors_, false);
    model.positions = gather(std::move(positions_), position);
    model.colors = gather(std::move(colors_), position);
    model.uvs[0] = gather(std::move(uvs_), uv);
    model.normals = gather(std::move(normals_), normal);
}

}  // namespace gnomon::obj
