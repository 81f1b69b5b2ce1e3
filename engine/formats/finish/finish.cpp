#include "engine/formats/finish/finish.h"

#include <algorithm>
#include <unordered_set>

#include "engine/formats/finish/area.h"
#include "engine/formats/finish/back_to_back.h"
#include "engine/formats/finish/fans.h"
#include "engine/formats/finish/normals.h"
#include "engine/formats/finish/origin.h"
#include "engine/formats/finish/textures.h"
#include "engine/formats/parallel.h"
#include "engine/formats/text/encoding.h"
#include "engine/support/error.h"

namespace gnomon {
namespace {

enum class Fate : uint8_t { kept, no_area, not_finite };

constexpr uint32_t none = std::numeric_limits<uint32_t>::max();

/// Also false for NaN.
bool fits_a_float(const dvec3& point) {
    return glm::all(glm::lessThanEqual(glm::abs(point), dvec3(std::numeric_limits<float>::max())));
}

/// Marks the triangles that are not to be kept, leaving earlier marks as they are.
template <class Point>
void judge(const std::vector<uvec3>& triangles, const std::vector<Point>& positions, std::vector<Fate>& fates) {
    for_each_index(triangles.size(), [&](size_t index) {
        if (fates[index] != Fate::kept) return;
        const dvec3 a(positions[triangles[index].x]);
        const dvec3 b(positions[triangles[index].y]);
        const dvec3 c(positions[triangles[index].z]);
        if (!fits_a_float(a) || !fits_a_float(b) || !fits_a_float(c)) {
            fates[index] = Fate::not_finite;
        } else if (!has_area(a, b, c)) {
            fates[index] = Fate::no_area;
        }
    });
}

void measure_objects(Model& model, const std::vector<Fate>& fates) {
    for (Object& object : model.scene.objects) object.bounds = {};
    for (const Part& part : model.parts) {
        Bounds bounds;
        for (uint32_t index = part.first_triangle; index < part.first_triangle + part.triangle_count; ++index) {
            if (fates[index] != Fate::kept) continue;
            for (int corner = 0; corner < 3; ++corner) bounds.grow(model.positions[model.triangles[index][corner]]);
        }
        model.scene.objects[part.object].bounds.grow(bounds);
    }
    for (const Sphere& sphere : model.scene.spheres) {
        model.scene.objects[sphere.object].bounds.grow({sphere.center - sphere.radius, sphere.center + sphere.radius});
    }
}

/// Moves the kept triangles, with their parts, to `geometry`.
void keep_triangles(Model& model, const std::vector<Fate>& fates, Geometry& geometry) {
    uint32_t kept = 0;
    for (const Part& part : model.parts) {
        const uint32_t first = kept;
        for (uint32_t index = part.first_triangle; index < part.first_triangle + part.triangle_count; ++index) {
            if (fates[index] != Fate::kept) {
                geometry.dropped.push_back(index);
                continue;
            }
            if (!model.smoothing.empty()) model.smoothing[kept] = model.smoothing[index];
            model.triangles[kept++] = model.triangles[index];
        }
        if (kept > first) geometry.parts.push_back({first, kept - first, part.object, part.material});
    }
    model.triangles.resize(kept);
    geometry.triangles = std::move(model.triangles);
}

/// Numbers the vertices in the order of use, anew for each object. Returns the old number of each.
std::vector<uint32_t> renumber_vertices(Geometry& geometry) {
    struct Use {
        uint32_t object = none;
        uint32_t vertex = 0;
    };
    std::vector<Use> uses(geometry.positions.size());
    std::vector<uint32_t> old_numbers;
    old_numbers.reserve(uses.size());
    for (const Part& part : geometry.parts) {
        for (uint32_t index = part.first_triangle; index < part.first_triangle + part.triangle_count; ++index) {
            for (int corner = 0; corner < 3; ++corner) {
                uint32_t& vertex = geometry.triangles[index][corner];
                if (uses[vertex].object != part.object) {
                    uses[vertex] = {part.object, static_cast<uint32_t>(old_numbers.size())};
                    old_numbers.push_back(vertex);
                }
                vertex = uses[vertex].vertex;
            }
        }
    }
    return old_numbers;
}

/// Takes the list, so that its memory is free before the next one is gathered.
template <class T>
std::vector<T> gather(std::vector<T> list, const std::vector<uint32_t>& indices, const T& for_not_finite) {
    std::vector<T> gathered(list.empty() ? 0 : indices.size());
    for_each_index(gathered.size(), [&](size_t index) {
        const T& value = list[indices[index]];
        gathered[index] = glm::any(glm::isnan(value)) || glm::any(glm::isinf(value)) ? for_not_finite : value;
    });
    return gathered;
}

/// Where triangles have corners of their own, as in STL, makes equal ones into one vertex.
void share_vertices(const Model& model, Geometry& geometry) {
    if (!model.normals.empty() || geometry.positions.size() < 2 * geometry.triangles.size()) return;
    const std::vector<uint32_t> firsts = weld(geometry.positions);
    for_each_index(geometry.triangles.size(), [&](size_t index) {
        for (int corner = 0; corner < 3; ++corner) {
            uint32_t& vertex = geometry.triangles[index][corner];
            bool equal = true;
            for_each_attribute([&](const auto& list,
                                   auto) { equal = equal && (list.empty() || list[vertex] == list[firsts[vertex]]); },
                               model);
            if (equal) vertex = firsts[vertex];
        }
    });
}

void keep_vertices(Model& model, Geometry& geometry) {
    share_vertices(model, geometry);
    const std::vector<uint32_t> used = renumber_vertices(geometry);
    geometry.positions = gather(std::move(geometry.positions), used, vec3(0));
    for_each_attribute([&](auto& to, auto& from, auto blank) { to = gather(std::move(from), used, blank); }, geometry,
                       model);
}

void warn_of_dropped(const std::vector<Fate>& fates, Warnings& warnings) {
    const auto warn = [&](Fate fate, std::string_view what) {
        const auto count = std::count(fates.begin(), fates.end(), fate);
        if (count > 0) warnings.push_back(fmt::format("dropped {} triangle{} {}", count, count == 1 ? "" : "s", what));
    };
    warn(Fate::no_area, "of zero area");
    warn(Fate::not_finite, "with a corner that is not a finite number");
}

void remove_empty_objects(Scene& scene, Geometry& geometry) {
    std::vector<uint32_t> numbers;
    uint32_t kept = 0;
    for (const Object& object : scene.objects) numbers.push_back(object.bounds.empty() ? none : kept++);
    std::erase_if(scene.objects, [](const Object& object) { return object.bounds.empty(); });
    for (Part& part : geometry.parts) part.object = numbers[part.object];
    for (Sphere& sphere : scene.spheres) sphere.object = numbers[sphere.object];
}

template <class T>
void remove_repeats(std::vector<T>& list) {
    std::unordered_set<std::basic_string<typename T::value_type>> seen;
    std::erase_if(list, [&](const T& item) { return !seen.insert(item).second; });
}

void tidy_text(Scene& scene) {
    for (Object& object : scene.objects) object.name = readable(object.name);
    for (Material& material : scene.materials) material.name = readable(material.name);
    for (std::string& warning : scene.warnings) warning = readable(warning);
    remove_repeats(scene.warnings);
    remove_repeats(scene.sources);
}

/// The bounds of some primitives, evenly picked.
std::vector<Bounds> sample_of(const Model& model, const std::vector<Fate>& fates) {
    const size_t step = 1 + (fates.size() + model.scene.spheres.size()) / 4096;
    std::vector<Bounds> sample;
    for (size_t index = 0; index < fates.size(); index += step) {
        if (fates[index] != Fate::kept) continue;
        Bounds& box = sample.emplace_back();
        for (int corner = 0; corner < 3; ++corner) box.grow(model.positions[model.triangles[index][corner]]);
    }
    for (size_t index = 0; index < model.scene.spheres.size(); index += step) {
        const Sphere& sphere = model.scene.spheres[index];
        sample.push_back({sphere.center - sphere.radius, sphere.center + sphere.radius});
    }
    return sample;
}

/// Fills in the origin and the positions, and says which triangles stay.
std::vector<Fate> round_positions(Model& model, Geometry& geometry) {
    std::vector<Fate> fates(model.triangles.size(), Fate::kept);
    judge(model.triangles, model.positions, fates);
    measure_objects(model, fates);
    geometry.origin = origin_for(bounds_of(model.scene), sample_of(model, fates));
    geometry.positions.resize(model.positions.size());
    for_each_index(model.positions.size(),
                   [&](size_t index) { geometry.positions[index] = model.positions[index] - geometry.origin; });

    // Rounding can take the area from a triangle that had one.
    const auto kept = std::count(fates.begin(), fates.end(), Fate::kept);
    judge(model.triangles, geometry.positions, fates);
    if (std::count(fates.begin(), fates.end(), Fate::kept) != kept) measure_objects(model, fates);
    model.positions = std::vector<dvec3>();
    return fates;
}

}  // namespace

Scene finish(Model model, const Progress& progress) {
    const auto geometry = std::make_shared<Geometry>();
    Scene& scene = model.scene;
    progress.report(0, "Checking triangles");
    const std::vector<Fate> fates = round_positions(model, *geometry);
    progress.report(0.15, "Checking triangles");
    keep_triangles(model, fates, *geometry);
    if (geometry->triangles.empty() && scene.spheres.empty()) {
        const std::string hint = scene.warnings.empty() ? "" : ": " + readable(scene.warnings.front());
        if (fates.empty()) fail("it holds no triangles, so there is nothing to show{}", hint);
        fail("there is nothing to show: none of its {} triangles has an area and finite corners", fates.size());
    }
    warn_of_dropped(fates, scene.warnings);
    keep_vertices(model, *geometry);
    remove_empty_objects(scene, *geometry);
    mark_back_to_back(scene.materials, *geometry);
    complete_normals(*geometry, model.smoothing, progress.slice(0.3, 0.7));
    decode_textures(model.textures, scene, *geometry, progress.slice(0.7, 1));
    follow_alpha(model.alpha_by_map, scene, *geometry);
    tidy_text(scene);
    scene.geometry = geometry;
    progress.report(1, "Loaded");
    return std::move(scene);
}

}  // namespace gnomon
