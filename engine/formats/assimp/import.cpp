#include <assimp/config.h>

#include <assimp/Importer.hpp>
#include <utility>

#include "engine/formats/assimp/animations.h"
#include "engine/formats/assimp/convert.h"
#include "engine/formats/assimp/fbx_animations.h"
#include "engine/formats/assimp/guards.h"
#include "engine/formats/assimp/shifts.h"
#include "engine/formats/assimp/trial.h"
#include "engine/formats/colors.h"
#include "engine/formats/formats.h"
#include "engine/formats/polygons.h"
#include "engine/scene/units.h"
#include "engine/support/encoding.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/tables.h"

namespace gnomon {
namespace imported {
namespace {

/// For these formats the root node holds no transform from the file, only assimp's unit conversion and its rotation to
/// Y-up.
bool has_added_root(std::string_view extension) {
    return is_among(extension, {".3ds", ".ase", ".dae", ".dxf", ".fbx", ".zae"});
}

std::optional<dvec3> zenith_of(const aiScene& source, std::string_view extension) {
    if (is_among(extension, {".amf", ".blend"})) return dvec3(0, 0, 1);
    if (!has_added_root(extension)) return std::nullopt;
    const aiMatrix4x4& root = source.mRootNode->mTransformation;
    dvec3 up = glm::round(glm::normalize(dvec3(root.b1, root.b2, root.b3)));
    int32_t axis = 0;
    int32_t sign = 1;
    if (source.mMetaData != nullptr && source.mMetaData->Get("UpAxis", axis) && axis >= 0 && axis < 3) {
        source.mMetaData->Get("UpAxisSign", sign);
        up = dvec3(0);
        up[axis] = sign < 0 ? -1 : 1;
    }
    return glm::length(up) == 1 && up.y != 1 ? std::optional(up + 0.0) : std::nullopt;
}

Unit unit_of(const aiScene& source, std::string_view extension) {
    if (is_among(extension, {".glb", ".gltf", ".x3d"})) return Unit::metre;
    const aiMatrix4x4& root = source.mRootNode->mTransformation;
    if (is_among(extension, {".dae", ".zae"})) return unit_of_size(glm::length(dvec3(root.a1, root.a2, root.a3)));
    // FBX gives its scale factor in centimetres, as a float or a double depending on assimp's version.
    float narrow = 0;
    double wide = 0;
    if (source.mMetaData != nullptr && source.mMetaData->Get("UnitScaleFactor", narrow)) wide = narrow;
    if (source.mMetaData != nullptr) source.mMetaData->Get("UnitScaleFactor", wide);
    return unit_of_size(wide / 100);
}

/// Lists the nodes with their world transforms, depth first in the file's order.
std::vector<PlacedNode> place_nodes(const aiNode& root, const dmat4& root_world, const RemovedOffsets& shifts) {
    std::vector<PlacedNode> placed;
    for (std::vector<PlacedNode> waiting{{&root, root_world, root.mName.C_Str()}}; !waiting.empty();) {
        require_object_count(placed.size());
        const PlacedNode& parent = placed.emplace_back(waiting.back());
        waiting.pop_back();
        const auto children = list(parent.node->mChildren, parent.node->mNumChildren);
        for (auto child = children.rbegin(); child != children.rend(); ++child) {
            if (*child == nullptr) continue;
            std::string name = (*child)->mName.C_Str();
            const dvec3 shift = shifts.take(name);
            const dmat4 world = parent.world * translation(shift) * matrix_of((*child)->mTransformation);
            waiting.push_back({*child, world, name, placed.size() - 1, shift});
        }
    }
    return placed;
}

const aiMesh& mesh_at(const aiScene& source, unsigned index) {
    if (index >= source.mNumMeshes || source.mMeshes[index] == nullptr) fail("mesh {} is missing", index);
    return *source.mMeshes[index];
}

void read_vertices(const aiMesh& mesh, Model& model) {
    const unsigned count = mesh.mNumVertices;
    for (const aiVector3D& position : list(mesh.mVertices, count)) model.positions.push_back(vector_of(position));
    for (const aiVector3D& normal : list(mesh.mNormals, count)) model.normals.emplace_back(vector_of(normal));
    for (size_t set = 0; set < model.uvs.size(); ++set) {
        for (const aiVector3D& uv : list(mesh.mTextureCoords[set], count)) model.uvs[set].emplace_back(uv.x, 1 - uv.y);
    }
    for (const aiColor4D& color : list(mesh.mColors[0], count)) model.colors.emplace_back(color.r, color.g, color.b, 1);
    // Modelling programs export a vertex colour layer that was never painted as all black.
    const auto is_black = [](const vec4& color) { return vec3(color) == vec3(0); };
    if (std::all_of(model.colors.begin(), model.colors.end(), is_black)) model.colors.clear();
    linearize_vertex_colors(model.colors, false);
}

Model read_mesh(const aiMesh& mesh) {
    Model model;
    read_vertices(mesh, model);
    Triangulator polygons;
    bool has_lines = false;
    for (const aiFace& face : list(mesh.mFaces, mesh.mNumFaces)) {
        const auto corners = list(face.mIndices, face.mNumIndices);
        for (const unsigned corner : corners) {
            if (corner < model.positions.size()) continue;
            fail("mesh {}: the index {} is out of range: there are {} vertices", excerpt(mesh.mName.C_Str()), corner,
                 model.positions.size());
        }
        has_lines = has_lines || corners.size() < 3;
        polygons.add(corners, model.triangles);
    }
    if (has_lines) model.scene.warnings.emplace_back(lines_are_left_out);
    polygons.triangulate_concave(model);
    return model;
}

/// Makes an object of each node that has meshes. Nodes with the same meshes share a prototype.
class Placer {
public:
    Placer(const aiScene& source, const std::vector<PlacedNode>& nodes, Animations& animations,
           const RemovedOffsets& shifts, const Input& input)
        : source_(source), nodes_(nodes), shifts_(shifts), input_(input), animations_(animations) {}

    Model run() {
        for (const PlacedNode& placed : nodes_) ++entries_[meshes_of(placed)].uses;
        // The ancestors of the current node, each with the index of the first object in its subtree.
        std::vector<std::pair<size_t, size_t>> path;
        const auto climb_to = [&](std::optional<size_t> parent) {
            for (; !path.empty() && path.back().first != parent; path.pop_back())
                close_group(model_, name_of(nodes_[path.back().first]), path.back().second);
        };
        for (size_t at = 0; at < nodes_.size(); ++at) {
            input_.progress.report(0.8 + 0.2 * static_cast<double>(at) / static_cast<double>(nodes_.size()),
                                   "Importing");
            climb_to(nodes_[at].parent);
            path.emplace_back(at, model_.scene.objects.size());
            if (nodes_[at].node->mNumMeshes > 0) place_node(at);
        }
        climb_to({});
        model_.clips = animations_.clips;
        for (const Warnings* more : {&shifts_.warnings, &std::as_const(animations_.warnings)})
            model_.scene.warnings.insert(model_.scene.warnings.end(), more->begin(), more->end());
        return std::move(model_);
    }

private:
    using Meshes = std::vector<const aiMesh*>;

    struct Entry {
        size_t uses = 0;
        std::shared_ptr<Model> read;
    };

    Meshes meshes_of(const PlacedNode& placed) const {
        Meshes meshes;
        for (const unsigned index : list(placed.node->mMeshes, placed.node->mNumMeshes))
            meshes.push_back(&mesh_at(source_, index));
        return meshes;
    }

    std::string name_of(const PlacedNode& placed) const {
        // assimp puts the names that it makes up in angle brackets.
        return placed.name.empty() || placed.name[0] == '<' ? input_.file.stem().string() : placed.name;
    }

    void add_meshes(const Meshes& meshes, const dmat4& matrix, uint32_t object, Model& model) {
        for (const aiMesh* mesh : meshes) {
            Model copy = read_mesh(*mesh);
            std::string name = mesh->mName.C_Str();
            transform(copy, matrix * translation(shifts_.take(name)));
            for (std::string& warning : std::exchange(copy.scene.warnings, {}))
                model_.scene.warnings.push_back(std::move(warning));
            append(model, std::move(copy));
            close_part(model, object, std::min(mesh->mMaterialIndex, source_.mNumMaterials));
        }
    }

    std::shared_ptr<Model> prototype_of(const Meshes& meshes) {
        auto prototype = std::make_shared<Model>();
        add_meshes(meshes, dmat4(1), 0, *prototype);
        stored_ += prototype->triangles.size();
        require_within_limits(model_.triangles.size() + stored_, 0);
        return prototype;
    }

    void place_deformed(const Meshes& meshes, animation::DeformedMesh deformed, uint32_t object) {
        const std::shared_ptr<Model> prototype = prototype_of(meshes);
        const animation::Deformer& deformer = prototype->deformer.emplace(std::move(deformed.deformer));
        // A skin that mirrors its mesh would turn it inside out.
        if (!deformer.joints.empty() && glm::determinant(deformer.joints.front().default_pose) < 0) {
            for (uvec3& corners : prototype->triangles) std::swap(corners.y, corners.z);
        }
        if (!deformed.morphs && !deformer.has_moving_joint()) bake_deformer(*prototype);
        place(model_, placement_in(animations_.hierarchy, deformed.space, prototype, object));
    }

    void place_node(size_t node) {
        const Meshes meshes = meshes_of(nodes_[node]);
        const uint32_t object = add_object(model_, name_of(nodes_[node]));
        if (auto deformed = animations_.deform(node, meshes))
            return place_deformed(meshes, std::move(*deformed), object);
        const animation::Attachment& space = animations_.spaces[node];
        Entry& entry = entries_.at(meshes);
        if (entry.uses == 1 && !space.node) return add_meshes(meshes, space.default_pose, object, model_);
        if (!entry.read) entry.read = prototype_of(meshes);
        place(model_, placement_in(animations_.hierarchy, space, entry.read, object));
    }

    const aiScene& source_;
    const std::vector<PlacedNode>& nodes_;
    const RemovedOffsets& shifts_;
    const Input& input_;
    Animations& animations_;
    std::map<Meshes, Entry> entries_;
    size_t stored_ = 0;  ///< the number of triangles in the prototypes
    Model model_;
};

/// Imports `text` if it is not empty, and else the file.
const aiScene& import_scene(Assimp::Importer& importer, const Input& input, std::string_view text) {
    // Otherwise assimp makes up a mesh to show the bones of a file that has only a skeleton.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    // An FBX file's poses are read by `read_fbx_animations`, which needs one of assimp's nodes for each of the file's.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    const auto read = [&] {
        try {
            if (text.empty()) return importer.ReadFile(input.file.string(), 0);
            return importer.ReadFileFromMemory(text.data(), text.size(), 0,
                                               lower_extension(input.file).substr(1).c_str());
        } catch (const std::exception& error) {
            fail("assimp cannot read it: {}", readable(error.what()));
        }
    };
    trial_import(input, read);
    input.progress.report(0.4, "Importing");
    const aiScene* source = read();
    if (source == nullptr) fail("assimp cannot read it: {}", readable(importer.GetErrorString()));
    return *source;
}

Model convert(const aiScene& source, const Input& input, const RemovedOffsets& shifts,
              const std::optional<fbx::Document>& rig) {
    const std::string extension = lower_extension(input.file);
    const dmat4 root =
        has_added_root(extension) ? translation(shifts.of_all) : matrix_of(source.mRootNode->mTransformation);
    const std::vector<PlacedNode> nodes = place_nodes(*source.mRootNode, root, shifts);
    // The other formats store single precision themselves, so assimp loses no precision on them.
    if (is_among(extension, {".amf", ".dae", ".dxf", ".x3d", ".zae"})) require_enough_precision(source, nodes);
    // FBX's transforms are not taken from assimp, so only its vertices lose precision.
    if (rig) require_enough_precision(source, {});
    const std::unique_ptr<Animations> animations =
        rig ? read_fbx_animations(*rig, nodes, input.animates) : read_animations(source, nodes, input.animates);
    Model model = Placer(source, nodes, *animations, shifts, input).run();
    model.stated.zenith = zenith_of(source, extension);
    model.scene.unit = unit_of(source, extension);
    read_materials(source, input.file, model);
    read_view(source, *animations, model);
    return model;
}

}  // namespace

}  // namespace imported

Model parse_with_assimp(const Input& input) {
    const std::string extension = lower_extension(input.file);
    std::string utf8;
    imported::RemovedOffsets shifts;
    if (extension == ".dae") shifts = imported::shift_collada(decode_text(input.bytes, utf8));
    if (extension == ".dxf") shifts = imported::shift_dxf(decode_text(input.bytes, utf8));
    std::optional<fbx::Document> rig;
    if (extension == ".fbx") shifts.text = imported::without_rig(input.bytes, rig.emplace(input.bytes));
    Assimp::Importer importer;
    // assimp does not take UTF-16.
    const aiScene& source = imported::import_scene(importer, input, shifts.text.empty() ? utf8 : shifts.text);
    return source.mRootNode == nullptr ? Model{} : imported::convert(source, input, shifts, rig);
}

}  // namespace gnomon
