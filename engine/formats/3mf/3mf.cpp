#include <utility>

#include "engine/formats/3mf/extensions.h"
#include "engine/formats/3mf/paints.h"
#include "engine/formats/3mf/slicer.h"
#include "engine/formats/formats.h"
#include "engine/formats/limits.h"
#include "engine/support/error.h"

namespace gnomon {
namespace three_mf {
namespace {

dmat4 transform_of(pugi::xml_node element) {
    const std::vector<double> values = numbers(element, "transform");
    dmat4 matrix(1);
    if (values.empty()) return matrix;
    if (values.size() != 12) fail("a transform has {} numbers, and must have 12", values.size());
    for (int at = 0; at < 12; ++at) matrix[at / 3][at % 3] = values[static_cast<size_t>(at)];
    return matrix;
}

std::string_view root_path(Package& package) {
    if (package.has("_rels/.rels")) {
        for (const pugi::xml_node link : package.xml("_rels/.rels").children()) {
            if (text(link, "Type").ends_with("/3dmodel")) return text(link, "Target");
        }
    }
    return "3D/3dmodel.model";
}

size_t count_children(pugi::xml_node element) {
    return static_cast<size_t>(std::distance(element.begin(), element.end()));
}

/// Looks up the paints of a mesh's triangles, from a triangle's own properties or else from its object's.
struct Palette {
    const Paints& paints;
    pugi::xml_node object;
    Paint fallback;

    std::array<Paint, 3> of(pugi::xml_node triangle) const {
        const bool has_own = !text(triangle, "p1").empty();
        const pugi::xml_node owner = has_own && !text(triangle, "pid").empty() ? triangle : object;
        if (text(owner, "pid").empty()) return {fallback, fallback, fallback};
        const auto at = [&](pugi::xml_node element, std::string_view attribute, const Paint& otherwise) {
            return text(element, attribute).empty() ? otherwise
                                                    : paints.at(index(owner, "pid"), index(element, attribute));
        };
        const Paint first = has_own ? at(triangle, "p1", fallback) : at(object, "pindex", fallback);
        if (!has_own || first.kind == Paint::Kind::material) return {first, first, first};
        return {first, at(triangle, "p2", first), at(triangle, "p3", first)};
    }
};

/// Duplicates a vertex for one triangle's corner, gives the copy that paint, and returns its index.
uint32_t add_painted(Model& mesh, uint32_t vertex, const Paint& paint) {
    mesh.colors.resize(mesh.positions.size(), vec4(1));
    mesh.colors.emplace_back(vec3(paint.color), 1);
    if (paint.kind == Paint::Kind::texture || !mesh.uvs[0].empty()) {
        mesh.uvs[0].resize(mesh.positions.size());
        mesh.uvs[0].push_back(paint.uv);
    }
    mesh.positions.push_back(dvec3(mesh.positions[vertex]));
    return static_cast<uint32_t>(mesh.positions.size() - 1);
}

/// The material indices of the returned mesh's parts refer to the whole model's materials.
Model read_mesh(pugi::xml_node element, const Palette& palette, const Progress& progress) {
    Model mesh;
    for (const pugi::xml_node vertex : child(element, "vertices").children()) {
        if (kind_of(vertex) == "vertex")
            mesh.positions.push_back({number(vertex, "x"), number(vertex, "y"), number(vertex, "z")});
    }
    const size_t vertices = mesh.positions.size();
    bool is_painted = false;
    for (const pugi::xml_node triangle : child(element, "triangles").children()) {
        if (kind_of(triangle) != "triangle") continue;
        if (mesh.triangles.size() % 65'536 == 0) progress.report(0, "Reading 3MF");
        uvec3 corners{index(triangle, "v1"), index(triangle, "v2"), index(triangle, "v3")};
        const std::array<Paint, 3> paints = palette.of(triangle);
        for (int at = 0; at < 3; ++at) {
            if (corners[at] >= vertices)
                fail("the index {} is out of range: there are {} vertices", corners[at], vertices);
            if (paints[0].kind != Paint::Kind::material) corners[at] = add_painted(mesh, corners[at], paints[at]);
        }
        mesh.triangles.push_back(corners);
        close_part(mesh, 0, paints[0].material);
        is_painted =
            is_painted || !text(triangle, "paint_color").empty() || !text(triangle, "mmu_segmentation").empty();
    }
    if (is_painted) mesh.scene.warnings.emplace_back("colours that were painted in a slicer are ignored");
    if (!child(element, "beamlattice").empty()) mesh.scene.warnings.emplace_back("beam lattices are left out");
    return mesh;
}

class Reader {
public:
    explicit Reader(const Input& input) : package_(input.bytes), progress_(input.progress) {}

    Model read() {
        const pugi::xml_node root = package_.xml(root_path(package_));
        require_readable_extensions(root);
        slicer_parts_ = read_slicer_parts(package_);
        Counts total;
        for (const pugi::xml_node item : child(root, "build").children()) {
            if (kind_of(item) == "item") total.add(counts_of(target_of(item), 0));
        }
        size_t placed = 0;
        for (const pugi::xml_node item : child(root, "build").children()) {
            if (kind_of(item) != "item") continue;
            progress_.report(static_cast<double>(placed++) / static_cast<double>(total.objects), "Reading 3MF");
            place(target_of(item), transform_of(item), index(item, "objectid"));
        }
        model_.stated.zenith = dvec3(0, 0, 1);
        static const std::map<std::string_view, Unit> units{{"micron", Unit::micrometre},
                                                            {"millimeter", Unit::millimetre},
                                                            {"centimeter", Unit::centimetre},
                                                            {"meter", Unit::metre},
                                                            {"inch", Unit::inch},
                                                            {"foot", Unit::foot}};
        if (const auto unit = units.find(root.attribute("unit").as_string("millimeter")); unit != units.end())
            model_.scene.unit = unit->second;
        return std::move(model_);
    }

private:
    /// One of the package's model files.
    struct File {
        Paints paints;
        std::map<uint32_t, pugi::xml_node> objects;
    };

    struct Counts {
        size_t triangles = 0;
        size_t vertices = 0;
        size_t objects = 0;

        void add(const Counts& more) {
            *this = {triangles + more.triangles, vertices + more.vertices, objects + more.objects};
            require_within_limits(triangles, vertices);
            if (objects > limits::objects) fail("it has more than the limit of {} objects", limits::objects);
        }
    };

    File& file_of(pugi::xml_node element) {
        const pugi::xml_node root = element.root().first_child();
        if (const auto found = files_.find(root); found != files_.end()) return found->second;
        require_readable_extensions(root);
        const pugi::xml_node resources = child(root, "resources");
        File& file = files_.emplace(root, File{Paints(package_, resources, model_), {}}).first->second;
        for (const pugi::xml_node object : resources.children()) {
            if (kind_of(object) == "object") file.objects[index(object, "id")] = object;
        }
        return file;
    }

    /// The object that a component or a build item refers to.
    pugi::xml_node target_of(pugi::xml_node link) {
        const File& file = file_of(text(link, "path").empty() ? link : package_.xml(text(link, "path")));
        const auto found = file.objects.find(index(link, "objectid"));
        if (found == file.objects.end()) fail("object {} is missing", index(link, "objectid"));
        return found->second;
    }

    Counts counts_of(pugi::xml_node object, size_t depth) {
        if (const auto known = counts_.find(object);
            known != counts_.end() && depth + known->second.second <= limits::nesting)
            return known->second.first;
        if (depth > limits::nesting) fail("its components form a cycle, or lie more than {} deep", limits::nesting);
        require_core_shape(object);
        const pugi::xml_node mesh = child(object, "mesh");
        Counts size{count_children(child(mesh, "triangles")), count_children(child(mesh, "vertices")), 1};
        size_t height = 0;
        for (const pugi::xml_node component : child(object, "components").children()) {
            if (kind_of(component) != "component") continue;
            size.add(counts_of(target_of(component), depth + 1));
            height = std::max(height, counts_[target_of(component)].second + 1);
        }
        counts_[object] = {size, height};
        return size;
    }

    void place(pugi::xml_node object, const dmat4& world, uint32_t built) {
        for (const pugi::xml_node component : child(object, "components").children()) {
            if (kind_of(component) == "component") place(target_of(component), world * transform_of(component), built);
        }
        const pugi::xml_node element = child(object, "mesh");
        const SlicerPart& slicer = slicer_parts_[{built, index(object, "id")}];
        if (element.empty() || !slicer.is_printed) return;
        const Paint fallback{Paint::Kind::material, plain_material(slicer.filament)};
        Model mesh = read_mesh(element, {file_of(object).paints, object, fallback}, progress_);
        transform(mesh, world);
        // Scene files name the objects of the main model file by their IDs.
        const bool is_named = !slicer.name.empty() && object.root() != package_.xml(root_path(package_)).root();
        const uint32_t owner =
            add_object(model_, is_named ? slicer.name : fmt::format("Object_{}", index(object, "id")));
        for (const Part& part : std::exchange(mesh.parts, {})) {
            const auto first = static_cast<uint32_t>(model_.triangles.size() + part.first_triangle);
            model_.parts.push_back({first, part.triangle_count, owner, part.material});
        }
        append(model_, std::move(mesh));
    }

    uint32_t plain_material(const std::optional<vec3>& filament) {
        const vec3 color = filament.value_or(Material{}.color);
        const auto [entry, is_new] = plain_materials_.try_emplace({color.r, color.g, color.b});
        if (is_new) entry->second = add_material(model_, {filament ? "Filament" : "DefaultMaterial", color});
        return entry->second;
    }

    Package package_;
    Progress progress_;
    Model model_;
    SlicerParts slicer_parts_;
    std::map<pugi::xml_node, File> files_;
    /// Each object's counts, and the depth of its tree of components.
    std::map<pugi::xml_node, std::pair<Counts, size_t>> counts_;
    std::map<std::array<float, 3>, uint32_t> plain_materials_;
};

}  // namespace
}  // namespace three_mf

Model parse_3mf(const Input& input) {
    return three_mf::Reader(input).read();
}

}  // namespace gnomon
