#include "engine/formats/finish/finish.h"

#include <algorithm>
#include <unordered_set>

#include "engine/formats/finish/instances.h"
#include "engine/formats/finish/textures.h"
#include "engine/support/encoding.h"
#include "engine/support/error.h"

namespace gnomon {
namespace {

Bounds bounds_of(const Sphere& sphere) {
    return {sphere.center - sphere.radius, sphere.center + sphere.radius};
}

void warn_of_dropped(const DroppedCounts& dropped, Scene& scene) {
    const auto text = [](uint64_t count, std::string_view what) {
        return fmt::format("dropped {} triangle{} {}", count, count == 1 ? "" : "s", what);
    };
    if (dropped.no_area > 0) note_repair(scene, text(dropped.no_area, "of zero area"));
    if (dropped.not_finite > 0)
        scene.warnings.push_back(text(dropped.not_finite, "with a corner that is not a finite number"));
}

/// `others` holds the AABBs of the instances, and then of the spheres. Instances keep no more precision than baked
/// triangles do, because the kernels test their triangles in world space.
void warn_of_rounding(RoundingCensus census, const Geometry& geometry, const std::vector<Bounds>& others,
                      Scene& scene) {
    for (size_t index = 0; index < others.size(); ++index) {
        const bool is_mesh = index < geometry.instances.size();
        census.add(others[index], is_mesh ? geometry.meshes[geometry.instances[index].mesh].triangle_count : 1);
    }
    if (std::optional<std::string> warning = census.warning()) scene.warnings.push_back(std::move(*warning));
}

/// Builds the geometry from the model's triangles and placements, which it consumes, and sets the objects' bounds.
Geometry geometry_of(Model& model, const Progress& progress) {
    Scene& scene = model.scene;
    const double instancing_fraction = model.placements.empty() ? 0 : 0.5;
    Instancer instancer(model, progress.slice(0, instancing_fraction));
    std::vector<Bounds> others = instancer.bounds();
    for (const Sphere& sphere : scene.spheres) others.push_back(bounds_of(sphere));
    Shapes shapes = finish_shapes(model, scene.materials, others, progress.slice(instancing_fraction, 1));
    Geometry& geometry = shapes.geometry;
    instancer.add_to(geometry);

    warn_of_rounding(shapes.rounding, geometry, others, scene);
    const DroppedCounts dropped{shapes.dropped.no_area + instancer.dropped().no_area,
                                shapes.dropped.not_finite + instancer.dropped().not_finite};
    if (placed_triangles(geometry) == 0 && scene.spheres.empty()) {
        const uint64_t count = dropped.no_area + dropped.not_finite;
        const std::string hint = scene.warnings.empty() ? "" : ": " + readable(scene.warnings.front());
        if (count == 0) fail("it holds no triangles, so there is nothing to show{}", hint);
        fail("there is nothing to show: none of its {} triangles has an area and finite corners", count);
    }
    warn_of_dropped(dropped, scene);

    for (size_t index = 0; index < scene.objects.size(); ++index)
        scene.objects[index].bounds = index < shapes.bounds.size() ? shapes.bounds[index] : Bounds();
    for (size_t index = 0; index < geometry.instances.size(); ++index)
        scene.objects[geometry.instances[index].object].bounds.grow(others[index]);
    for (const Sphere& sphere : scene.spheres) scene.objects[sphere.object].bounds.grow(bounds_of(sphere));
    return std::move(geometry);
}

/// An instanced object stays even with empty bounds, since it may show only while a clip plays.
void remove_empty_objects(Scene& scene, Geometry& geometry) {
    std::vector<bool> stays(scene.objects.size());
    for (const MeshInstance& instance : geometry.instances) stays[instance.object] = true;
    std::vector<uint32_t> numbers{0};
    for (size_t index = 0; index < stays.size(); ++index) {
        const uint32_t kept = numbers.back();
        const bool is_kept = stays[index] || !scene.objects[index].bounds.empty();
        if (is_kept && kept != index) scene.objects[kept] = std::move(scene.objects[index]);
        numbers.push_back(is_kept ? kept + 1 : kept);
    }
    scene.objects.resize(numbers.back());
    for (Part& part : geometry.parts) {
        part.object = numbers[part.object];
        if (part.backed_by) part.backed_by = numbers[*part.backed_by];
    }
    for (MeshInstance& instance : geometry.instances) instance.object = numbers[instance.object];
    for (Sphere& sphere : scene.spheres) sphere.object = numbers[sphere.object];
    for (ObjectGroup& group : geometry.groups) {
        group.object_count = numbers[group.first_object + group.object_count] - numbers[group.first_object];
        group.first_object = numbers[group.first_object];
    }
}

/// Sorts the groups, keeps only the outermost of several with the same objects, and drops a group that holds the whole
/// scene. Storeys stay.
void tidy_groups(std::vector<ObjectGroup>& groups, size_t objects) {
    std::erase_if(groups, [&](const ObjectGroup& group) { return group.object_count < (group.is_storey ? 1U : 2U); });
    std::reverse(groups.begin(), groups.end());
    const auto key = [&](const ObjectGroup& group) {
        return std::pair(group.first_object, objects - group.object_count);
    };
    std::stable_sort(groups.begin(), groups.end(), [&](const auto& a, const auto& b) { return key(a) < key(b); });
    const auto repeats = [&](const ObjectGroup& a, const ObjectGroup& b) { return key(a) == key(b) && !b.is_storey; };
    groups.erase(std::unique(groups.begin(), groups.end(), repeats), groups.end());
    if (!groups.empty() && groups.front().object_count == objects && !groups.front().is_storey)
        groups.erase(groups.begin());
}

template <class T>
void remove_repeats(std::vector<T>& list) {
    std::unordered_set<std::basic_string<typename T::value_type>> seen;
    std::erase_if(list, [&](const T& item) { return !seen.insert(item).second; });
}

void tidy_text(Scene& scene, Geometry& geometry) {
    for (ObjectGroup& group : geometry.groups) group.name = readable(group.name);
    for (AnimationClip& clip : geometry.clips) clip.name = readable(clip.name);
    for (Object& object : scene.objects) object.name = readable(object.name);
    for (Material& material : scene.materials) material.name = readable(material.name);
    for (std::string& warning : scene.warnings) warning = readable(warning);
    remove_repeats(scene.warnings);
    if (std::count(scene.warnings.begin(), scene.warnings.end(), lines_are_left_out) > 0)
        scene.repairs.emplace_back(lines_are_left_out);
    remove_repeats(scene.sources);
}

}  // namespace

Scene finish(Model model, const Progress& progress) {
    const auto geometry = std::make_shared<Geometry>(geometry_of(model, progress.slice(0, 0.7)));
    Scene& scene = model.scene;
    scene.stated = std::make_shared<const FileSettings>(std::move(model.stated));
    geometry->groups = std::move(model.groups);
    remove_empty_objects(scene, *geometry);
    tidy_groups(geometry->groups, scene.objects.size());
    decode_textures(model.textures, scene, *geometry, progress.slice(0.7, 1));
    infer_alpha_modes(model.alpha_by_map, scene, *geometry);
    tidy_text(scene, *geometry);
    scene.geometry = geometry;
    progress.report(1, "Loaded");
    return std::move(scene);
}

}  // namespace gnomon
