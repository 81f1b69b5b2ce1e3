#include "engine/formats/gltf/mesh.h"

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>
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

class Primitive {
public:
    Primitive(Document& document, const Json& source) : document_(document), source_(source) {
        if (const Json draco = source.extension("KHR_draco_mesh_compression")) draco_.emplace(document, draco);
    }

    Model read(const Pose& pose) {
        const Accessor positions = *attribute("POSITION", 3);
        count_ = positions.count;
        read_triangles();
        gather(model_.positions, positions);
        gather(model_.normals, attribute("NORMAL", 3));
        gather(model_.uvs[0], attribute("TEXCOORD_0", 2));
        gather(model_.uvs[1], attribute("TEXCOORD_1", 2));
        gather(model_.colors, colors());
        if (model_.normals.empty()) model_.smoothing.assign(model_.triangles.size(), shade_flat);
        for (size_t target = 0; target < pose.morph_weights.size(); ++target) {
            morph(model_.positions, source_["targets"].at(target)["POSITION"], pose.morph_weights[target]);
            morph(model_.normals, source_["targets"].at(target)["NORMAL"], pose.morph_weights[target]);
        }
        if (!pose.joints.empty()) skin(pose.joints);
        return std::move(model_);
    }

private:
    std::optional<Accessor> attribute(std::string_view name, size_t components) {
        const Json index = source_["attributes"][name];
        if (!index) return std::nullopt;
        std::optional<Accessor> accessor;
        if (draco_) accessor = draco_->attribute(name, document_.item("accessors", index)["normalized"].flag(false));
        return require_shape(accessor ? *accessor : read_accessor(document_, index), index, components, count_);
    }

    /// Integer colours are fractions, even where the exporter forgot to say so.
    std::optional<Accessor> colors() {
        std::optional<Accessor> accessor = attribute("COLOR_0", 3);
        if (accessor && accessor->type != Scalar::float32) accessor->normalized = true;
        return accessor;
    }

    std::vector<uint32_t> read_corners() {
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
        std::vector<uint32_t> corners = read_corners();
        const size_t mode = draco_ ? list_mode : mode_of(source_);
        if (mode == list_mode && corners.size() % 3 != 0) {
            document_.warnings.push_back(fmt::format("{} ends within a triangle, which is left out", source_.place()));
        }
        if (corners.size() >= count_) {
            used_.resize(count_);
            std::iota(used_.begin(), used_.end(), 0);
        } else {
            // Many small primitives may share one long accessor, and each must not copy all of it.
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

    template <class T>
    void morph(std::vector<T>& values, const Json& index, double weight) {
        if (!index || weight == 0) return;
        const Accessor shifts = require_shape(read_accessor(document_, index), index, 3, count_);
        for (size_t at = 0; at < values.size(); ++at) values[at] += T(weight * shifts[used_[at]]);
    }

    void skin(const std::vector<dmat4>& joints) {
        std::vector<std::pair<Accessor, Accessor>> sets;
        while (const auto indices = attribute(fmt::format("JOINTS_{}", sets.size()), 4)) {
            const auto weights = attribute(fmt::format("WEIGHTS_{}", sets.size()), 4);
            if (!weights) break;
            sets.emplace_back(*indices, *weights);
        }
        for (size_t at = 0; at < used_.size(); ++at) {
            dmat4 blend(0);
            for (size_t slot = 0; slot < 4 * sets.size(); ++slot) {
                const double joint = sets[slot / 4].first.component(used_[at], slot % 4);
                const double weight = sets[slot / 4].second.component(used_[at], slot % 4);
                if (weight != 0) blend += weight * joints[checked_index(joint, joints.size(), source_)];
            }
            // The corner holds the sum of the weights, which is not always 1.
            if (blend[3][3] == 0) continue;
            model_.positions[at] = blend * glm::dvec4(model_.positions[at], 1) / blend[3][3];
            if (!model_.normals.empty()) model_.normals[at] = dvec3(model_.normals[at]) * inverse(glm::dmat3(blend));
        }
    }

    Document& document_;
    Json source_;
    std::optional<DracoMesh> draco_;
    /// Of the elements in each attribute.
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

Model read_mesh(Document& document, const Json& mesh, const Pose& pose) {
    const Json materials = document.root()["materials"];
    Model model;
    for (const Json& primitive : mesh["primitives"].items()) {
        if (mode_of(primitive) < list_mode) document.warnings.emplace_back("points and lines are left out");
        if (!has_triangles(primitive)) continue;
        append(model, Primitive(document, primitive).read(pose));
        const size_t material = primitive["material"] ? primitive["material"].index_into(materials) : materials.size();
        close_part(model, 0, static_cast<uint32_t>(material));
    }
    add_object(model, name_of(mesh));
    return model;
}

}  // namespace gnomon::gltf
