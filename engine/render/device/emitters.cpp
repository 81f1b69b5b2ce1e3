#include "engine/render/device/emitters.h"

#include <numbers>

#include "engine/render/device/cdf.h"
#include "engine/render/device/light_tree.h"
#include "kernels/common/ray_types.h"

namespace gnomon {
namespace {

class EmitterCollector {
public:
    EmitterCollector(const Scene& scene, const DeviceScene& uploaded)
        : scene_(scene), geometry_(*scene.geometry), uploaded_(uploaded), levels_(uploaded.levels()) {}

    Emitters list() {
        if (std::any_of(scene_.materials.begin(), scene_.materials.end(),
                        [](const Material& each) { return each.emission != vec3(0); })) {
            add_baked();
            add_spheres();
            for (uint32_t instance = 0; instance < levels_.instance_count(); ++instance) add_instance(instance);
        }
        std::vector<shared::LightNode> tree = build_light_tree(bounds_);
        for (uint32_t leaf_index = 0; leaf_index < bounds_.size(); ++leaf_index)
            list_[bounds_[leaf_index].light].leaf_index = leaf_index;
        return {std::move(list_), std::move(tree), std::move(triangle_cdfs_)};
    }

private:
    /// The area and bounds of a part in object space, and where the CDF of its triangles' areas starts.
    struct PartMeasure {
        double area = 0;
        Box box;
        uint32_t cdf_start = 0;
    };

    double brightness(uint32_t object, uint32_t material) const {
        const Material& own = scene_.materials[material];
        return scene_.objects[object].hidden || own.unlit ? 0 : double{luminance(own.emission)};
    }

    double area_of(uint32_t triangle, std::optional<uint32_t> mesh, Box& box) const {
        std::array<dvec3, 3> corners{};
        for (int i = 0; i < 3; ++i) {
            const uint32_t vertex = geometry_.triangles[triangle][i];
            corners.at(i) = mesh ? uploaded_.pose().position(*mesh, vertex) : dvec3(geometry_.positions[vertex]);
            box.grow(corners.at(i));
        }
        return glm::length(glm::cross(corners[1] - corners[0], corners[2] - corners[0])) / 2;
    }

    /// Emitters must be added in the order of instance and then primitive.
    void add(shared::Emitter emitter, double emitted_luminance, double area, const Box& box) {
        emitter.area = static_cast<float>(area);
        // Averaged over all directions, a flat surface's projected area is half its area.
        const auto intensity = static_cast<float>(emitted_luminance * area / 2);
        if (!(emitter.area > 0 && intensity > 0)) return;
        bounds_.push_back({static_cast<uint32_t>(list_.size()), 0.5F * box.min + 0.5F * box.max,
                           glm::distance(box.min, box.max) / 2, intensity});
        list_.push_back(emitter);
    }

    void add_baked() {
        for (const Part& part : std::span(geometry_.parts).subspan(first_baked_part(geometry_))) {
            const double emitted_luminance =
                levels_.is_lifted(part.object) ? 0 : brightness(part.object, part.material);
            for (uint32_t i = part.first_triangle;
                 emitted_luminance > 0 && i < part.first_triangle + part.triangle_count; ++i) {
                Box box;
                const double area = area_of(i, {}, box);
                add({i, NO_INSTANCE, 1}, emitted_luminance, area, box);
            }
        }
    }

    void add_spheres() {
        auto primitive = static_cast<uint32_t>(geometry_.triangles.size());
        for (const Sphere& stored : scene_.spheres) {
            const vec4 sphere = device_sphere(geometry_, edited(stored, scene_.objects[stored.object]));
            add({primitive++, NO_INSTANCE, 1}, brightness(stored.object, stored.material),
                4 * std::numbers::pi * sphere.w * sphere.w, {vec3(sphere) - sphere.w, vec3(sphere) + sphere.w});
        }
    }

    void add_instance(uint32_t instance) {
        const PrimitiveRange& range = levels_.ranges()[levels_.range_of(instance)];
        if (range.first_part >= geometry_.parts.size()) return;
        const MeshInstance* stored = instance < geometry_.instances.size() ? &geometry_.instances[instance] : nullptr;
        for (uint32_t index = range.first_part; index < range.first_part + range.part_count; ++index) {
            const Part part = stored != nullptr ? placed_part(geometry_.parts[index], *stored) : geometry_.parts[index];
            const double emitted_luminance = brightness(part.object, part.material);
            if (!(emitted_luminance > 0)) continue;
            const auto [entry, is_new] = measured_.try_emplace(index);
            if (is_new) entry->second = measure(part, stored != nullptr ? std::optional(stored->mesh) : std::nullopt);
            const PartMeasure& own = entry->second;
            const shared::Instance record = uploaded_.record_of(scene_, instance);
            add({part.first_triangle, static_cast<int>(instance), part.triangle_count, own.cdf_start},
                emitted_luminance, own.area * record.area_scale, transform_box(own.box, record));
        }
    }

    PartMeasure measure(const Part& part, std::optional<uint32_t> mesh) {
        PartMeasure measured{.cdf_start = static_cast<uint32_t>(triangle_cdfs_.size())};
        std::vector<double> areas(part.triangle_count);
        for (uint32_t i = 0; i < part.triangle_count; ++i)
            areas[i] = area_of(part.first_triangle + i, mesh, measured.box);
        measured.area = append_cdf(areas, triangle_cdfs_);
        return measured;
    }

    const Scene& scene_;
    const Geometry& geometry_;
    const DeviceScene& uploaded_;
    const Levels& levels_;
    std::vector<shared::Emitter> list_;
    std::vector<LightBounds> bounds_;
    std::vector<float> triangle_cdfs_;
    std::map<uint32_t, PartMeasure> measured_;
};

}  // namespace

Emitters emitters_of(const Scene& scene, const DeviceScene& uploaded) {
    return EmitterCollector(scene, uploaded).list();
}

}  // namespace gnomon
