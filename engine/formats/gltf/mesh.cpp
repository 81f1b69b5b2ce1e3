#include "engine/formats/gltf/mesh.h"

#include <numeric>

#include "engine/formats/gltf/compression.h"

namespace gnomon::gltf {
namespace {

constexpr size_t list_mode = 4;
constexpr size_t strip_mode = 5;
constexpr size_t fan_mode = 6;

size_t mode_of(const Json& primitive) {
    const size_t mode = primitive["mode"].whole(list_mode);
    if (mode > fan_mode) primitive["mode"].refuse("{} is not a mode", mode);
    return mode;
}

bool has_triangles(const Json& primitive) {
    return mode_of(primitive) >= list_mode && primitive["attributes"]["POSITION"];
}

size_t triangle_count(size_t mode, size_t corners) {
    return mode == list_mode ? corners / 3 : std::max<size_t>(corners, 2) - 2;
}

std::vector<uvec3> assemble(size_t mode, const std::vector<uint32_t>& corners) {
    std::vector<uvec3> triangles(triangle_count(mode, corners.size()));
    for (size_t at = 0; at < triangles.size(); ++at) {
        if (mode == list_mode) triangles[at] = {corners[3 * at], corners[3 * at + 1], corners[3 * at + 2]};
        if (mode == strip_mode) triangles[at] = {corners[at], corners[at + 1 + at % 2], corners[at + 2 - at % 2]};
        if (mode == fan_mode) triangles[at] = {corners[at + 1], corners[at + 2], corners[0]};
    }
    return triangles;
}

template <class Entry>
using VertexEntries = std::vector<std::pair<uint32_t, Entry>>;

class Primitive {
public:
    Primitive(Document& document, const Json& source) : document_(document), source_(source) {
        if (const Json draco = source.extension("KHR_draco_mesh_compression")) draco_.emplace(document, draco);
    }

    Model read() {
        const Accessor positions = *attribute("POSITION", 3);
        count_ = positions.count;
        read_triangles();
        gather(model_.positions, positions);
        gather(model_.normals, attribute("NORMAL", 3));
        gather(model_.uvs[0], attribute("TEXCOORD_0", 2));
        gather(model_.uvs[1], attribute("TEXCOORD_1", 2));
        gather(model_.colors, colors());
        if (model_.normals.empty()) model_.smoothing.assign(model_.triangles.size(), shade_flat);
        return std::move(model_);
    }

    // Call the next two functions after `read`. The primitive's vertices are numbered from `first`.

    void read_morph_deltas(uint32_t target, uint32_t first, VertexEntries<animation::MorphDelta>& morph_deltas) {
        const auto accessor = [&](std::string_view name) -> std::optional<Accessor> {
            const Json index = source_["targets"].at(target)[name];
            if (!index) return std::nullopt;
            return require_shape(read_accessor(document_, index), index, 3, count_);
        };
        const std::optional<Accessor> positions = accessor("POSITION");
        const std::optional<Accessor> normals = accessor("NORMAL");
        for (uint32_t at = 0; at < used_.size() && (positions || normals); ++at) {
            const auto value = [&](const auto& list) { return list ? vec3((*list)[used_[at]]) : vec3(0); };
            const animation::MorphDelta delta{value(positions), target, value(normals)};
            if (delta.position != vec3(0) || delta.normal != vec3(0)) morph_deltas.emplace_back(first + at, delta);
        }
    }

    /// Reads the skinning weights. A vertex without weights is bound to an extra joint after the last.
    void read_influences(uint32_t joints, uint32_t first, VertexEntries<animation::Influence>& influences) {
        std::vector<std::pair<Accessor, Accessor>> sets;
        while (const auto indices = attribute(fmt::format("JOINTS_{}", sets.size()), 4)) {
            const auto weights = attribute(fmt::format("WEIGHTS_{}", sets.size()), 4);
            if (!weights) break;
            sets.emplace_back(*indices, *weights);
        }
        for (uint32_t at = 0; at < used_.size(); ++at) {
            const size_t before = influences.size();
            float sum = 0;
            for (size_t slot = 0; slot < 4 * sets.size(); ++slot) {
                const double joint = sets[slot / 4].first.component(used_[at], slot % 4);
                const auto weight = static_cast<float>(sets[slot / 4].second.component(used_[at], slot % 4));
                if (weight != 0) influences.push_back({first + at, {checked_index(joint, joints, source_), weight}});
                sum += weight;
            }
            if (sum != 0) continue;
            influences.resize(before);
            influences.push_back({first + at, {joints, 1}});
        }
    }

private:
    std::optional<Accessor> attribute(std::string_view name, size_t components) {
        const Json index = source_["attributes"][name];
        if (!index) return std::nullopt;
        std::optional<Accessor> accessor;
        if (draco_) accessor = draco_->attribute(name, document_.item("accessors", index)["normalized"].flag(false));
        return require_shape(accessor ? *accessor : read_accessor(document_, index), index, components, count_);
    }

    /// Integer colours are normalised, even where the exporter forgot to say so.
    std::optional<Accessor> colors() {
        std::optional<Accessor> accessor = attribute("COLOR_0", 3);
        if (accessor && accessor->type != Scalar::float32) accessor->normalized = true;
        return accessor;
    }

    std::vector<uint32_t> read_indices() {
        const Json place = source_["indices"];
        std::vector<uint32_t> corners;
        if (!draco_ && !place) {
            corners.resize(count_);
            std::iota(corners.begin(), corners.end(), 0);
            return corners;
        }
        const Accessor indices = draco_ ? draco_->indices() : read_accessor(document_, place);
        corners.resize(indices.count);
        for (size_t at = 0; at < corners.size(); ++at) {
            corners[at] = checked_index(indices.component(at, 0), count_, place);
        }
        return corners;
    }

    void read_triangles() {
        std::vector<uint32_t> corners = read_indices();
        const size_t mode = draco_ ? list_mode : mode_of(source_);
        if (mode == list_mode && corners.size() % 3 != 0) {
            document_.warnings.push_back(fmt::format("{} ends within a triangle, which is left out", source_.place()));
        }
        if (corners.size() >= count_) {
            used_.resize(count_);
            std::iota(used_.begin(), used_.end(), 0);
        } else {
            // Many small primitives may share one long accessor, so copy only the vertices that this primitive uses.
            used_ = corners;
            std::sort(used_.begin(), used_.end());
            used_.erase(std::unique(used_.begin(), used_.end()), used_.end());
            for (uint32_t& corner : corners) {
                corner = static_cast<uint32_t>(std::lower_bound(used_.begin(), used_.end(), corner) - used_.begin());
            }
        }
        model_.triangles = assemble(mode, corners);
    }

    template <class T>
    void gather(std::vector<T>& values, const std::optional<Accessor>& accessor) const {
        if (!accessor) return;
        values.reserve(used_.size());
        for (const uint32_t vertex : used_) values.emplace_back((*accessor)[vertex]);
    }

    Document& document_;
    Json source_;
    std::optional<DracoMesh> draco_;
    /// The number of elements in each attribute.
    size_t count_ = 0;
    /// The element that each of the model's vertices comes from.
    std::vector<uint32_t> used_;
    Model model_;
};

}  // namespace

MeshSize size_of_mesh(const Document& document, const Json& mesh) {
    MeshSize size;
    for (const Json& primitive : mesh["primitives"].items()) {
        if (!has_triangles(primitive)) continue;
        const auto count = [&](const Json& index) { return document.item("accessors", index)["count"].whole(); };
        const size_t vertices = count(primitive["attributes"]["POSITION"]);
        const size_t corners = primitive["indices"] ? count(primitive["indices"]) : vertices;
        size.triangles += triangle_count(mode_of(primitive), corners);
        size.vertices += std::min(vertices, corners);
        require_within_limits(size.triangles, size.vertices);
    }
    return size;
}

Model read_mesh(Document& document, const Json& mesh, std::optional<animation::Deformer> deformer,
                bool weights_are_animated) {
    VertexEntries<animation::Influence> influences;
    VertexEntries<animation::MorphDelta> morph_deltas;
    const Json materials = document.root()["materials"];
    Model model;
    for (const Json& primitive : mesh["primitives"].items()) {
        if (mode_of(primitive) < list_mode) document.warnings.emplace_back(lines_are_left_out);
        if (!has_triangles(primitive)) continue;
        const auto first = static_cast<uint32_t>(model.positions.size());
        Primitive reader(document, primitive);
        append(model, reader.read());
        for (uint32_t target = 0; deformer && target < deformer->weights.size(); ++target) {
            if (weights_are_animated || deformer->weights[target] != 0)
                reader.read_morph_deltas(target, first, morph_deltas);
        }
        if (deformer && !deformer->joints.empty())
            reader.read_influences(static_cast<uint32_t>(deformer->joints.size()), first, influences);
        const size_t material = primitive["material"] ? primitive["material"].index_into(materials) : materials.size();
        close_part(model, 0, static_cast<uint32_t>(material));
    }
    add_object(model, name_of(mesh));
    if (deformer) {
        if (!deformer->joints.empty()) deformer->joints.emplace_back();
        deformer->influences = {influences, model.positions.size()};
        deformer->morph_deltas = {morph_deltas, model.positions.size()};
        model.deformer = std::move(deformer);
    }
    return model;
}

}  // namespace gnomon::gltf
