#pragma once

#include <algorithm>

#include "app/viewport/ray_caster.h"
#include "engine/scene/camera.h"

namespace gnomon::test {

/// Solid boxes in metres with Y up, which a `RayCaster` sees turned to any up axis and heading, in any unit.
struct BoxWorld {
    std::vector<Bounds> boxes;
    Axes axes = world_axes({0, 1, 0});
    double metre = 1;
    size_t batches = 0;

    /// The scene's coordinates for the boxes' own, and the reverse.
    dvec3 to_scene(const dvec3& p) const { return metre * (p.x * axes.right + p.y * axes.up - p.z * axes.forward); }
    dvec3 to_boxes(const dvec3& p) const {
        return dvec3(glm::dot(p, axes.right), glm::dot(p, axes.up), -glm::dot(p, axes.forward)) / metre;
    }

    /// The slab test, on plain numbers because those are quick without optimisation.
    QueryHit hit_of(const QueryRay& ray) const {
        const dvec3 origin = to_boxes(ray.origin);
        const dvec3 direction = to_boxes(ray.direction);
        const double* o = &origin.x;
        const double* d = &direction.x;
        QueryHit best;
        for (const Bounds& box : boxes) {
            const double* low = &box.min.x;
            const double* high = &box.max.x;
            double enter = -HUGE_VAL;
            double leave = HUGE_VAL;
            int enter_axis = 0;
            int leave_axis = 0;
            for (int i = 0; i < 3 && enter <= leave && leave > 0 && enter <= ray.length; ++i) {
                const double near = ((d[i] < 0 ? high : low)[i] - o[i]) / (d[i] + 0.0);
                const double far = ((d[i] < 0 ? low : high)[i] - o[i]) / (d[i] + 0.0);
                if (near > enter) enter = near, enter_axis = i;
                if (far < leave) leave = far, leave_axis = i;
            }
            const double distance = enter > 0 ? enter : leave;
            if (enter > leave || distance <= 0 || distance > ray.length || distance >= best.distance) continue;
            const int axis = enter > 0 ? enter_axis : leave_axis;
            dvec3 normal(0);
            normal[axis] = d[axis] < 0 ? 1 : -1;
            best = {distance, to_scene(normal) / metre, enter > 0};
        }
        return best;
    }

    RayCaster caster() {
        return [this](std::span<const QueryRay> rays) {
            ++batches;
            std::vector<QueryHit> hits;
            for (const QueryRay& ray : rays) hits.push_back(hit_of(ray));
            return hits;
        };
    }

    /// Four walls of that thickness, around the floor from `low` to `high`.
    void add_walls(const dvec3& low, const dvec3& high, double thickness) {
        const dvec3 out(thickness, 0, thickness);
        for (const int axis : {0, 2}) {
            Bounds wall{low - out, high + out};
            wall.max[axis] = low[axis];
            boxes.push_back(wall);
            wall = {low - out, high + out};
            wall.min[axis] = high[axis];
            boxes.push_back(wall);
        }
    }
};

}  // namespace gnomon::test
