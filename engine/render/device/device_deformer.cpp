#include "engine/render/device/device_deformer.h"

#include "engine/compute/list_launcher.h"

namespace gnomon {

DeviceDeformer::DeviceDeformer(const Context& context, const Geometry& geometry) {
    std::vector<shared::RestVertex> rest;
    std::vector<shared::Influence> influences;
    std::vector<shared::MorphDelta> morph_deltas;
    const auto add_vertex = [&](const vec3& position, const vec3& normal, uint32_t vertex) {
        rest.push_back({vec4(position, 0), vec4(normal, 0), vertex, static_cast<uint32_t>(influences.size()),
                        static_cast<uint32_t>(morph_deltas.size())});
    };
    uint32_t joints = 0;
    uint32_t weights = 0;
    for (uint32_t mesh = 0; mesh < geometry.meshes.size(); ++mesh) {
        const animation::Deformer* deformer = geometry.meshes[mesh].deformer.get();
        if (deformer == nullptr) continue;
        meshes_.push_back(mesh);
        for (uint32_t own = 0; own < deformer->vertex_count(); ++own) {
            const uint32_t vertex = deformer->first_vertex + own;
            add_vertex(geometry.positions[vertex], geometry.normals.empty() ? vec3(0) : geometry.normals[vertex],
                       vertex);
            double sum = 0;
            for (const animation::Influence& each : deformer->influences[own]) sum += each.weight;
            for (const animation::Influence& each : deformer->influences[own])
                influences.push_back({joints + each.joint, static_cast<float>(each.weight / sum)});
            for (const animation::MorphDelta& each : deformer->morph_deltas[own])
                morph_deltas.push_back(
                    {vec4(each.position, shared::as_float(weights + each.target)), vec4(each.normal, 0)});
        }
        joints += static_cast<uint32_t>(deformer->joints.size());
        weights += static_cast<uint32_t>(deformer->weights.size());
    }
    if (meshes_.empty()) return;
    add_vertex(vec3(0), vec3(0), 0);  // a sentinel, which ends the last vertex's lists
    rest_ = {context, rest, "the vertices at rest"};
    influences_ = {context, influences, "the skins"};
    shifts_ = {context, morph_deltas, "the morphs"};
    joints_ = {context, size_t{3} * joints, "the joints"};
    weights_ = {context, weights, "the morphs' weights"};
}

bool DeviceDeformer::deform(Compute& compute, const Pose& pose, const Buffer<vec4>& vertices) {
    if (meshes_.empty()) return false;
    std::vector<vec4> rows;
    std::vector<float> weights;
    for (const uint32_t mesh : meshes_) {
        const animation::Deformation& deformation = pose.deformation_of(mesh);
        for (const dmat4& joint : deformation.joints) {
            for (int row = 0; row < 3; ++row) rows.emplace_back(glm::transpose(joint)[row]);
        }
        weights.insert(weights.end(), deformation.weights.begin(), deformation.weights.end());
    }
    joints_.write(rows);
    weights_.write(weights);
    const ListLauncher lists(compute);
    compute.launcher.run([&] {
        lists.per_item(lists.kernel({"deform.cl", "deform"}), static_cast<uint32_t>(rest_.size() - 1), rest_,
                       influences_, shifts_, joints_, weights_, vertices);
    });
    return true;
}

}  // namespace gnomon
