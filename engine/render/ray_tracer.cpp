#include "engine/render/ray_tracer.h"

#include <algorithm>

#include "engine/compute/device_choice.h"
#include "engine/render/still.h"
#include "engine/scene/soundness.h"

namespace gnomon {

struct RayTracer::Parts {
    struct OnDevice {
        explicit OnDevice(const Device& device) : context(device) {}

        Context context;
        Renderer renderer{context};
    };

    /// Kernels compile when they are first needed, so any call may be the one that moves on to the next device.
    void run(const std::function<void(Renderer&)>& work) {
        const auto on = [&](const Device& device) {
            if (device.index != current->context.device().index) {
                auto next = std::make_unique<OnDevice>(device);
                next->renderer.set_scene(scene());
                current = std::move(next);
            }
            work(current->renderer);
        };
        const auto in_use = std::find_if(candidates.begin(), candidates.end(), [&](const Device& device) {
            return device.index == current->context.device().index;
        });
        on_first_that_builds({in_use, candidates.end()}, on, [](std::string_view) {});
    }

    const Scene& scene() const { return current->renderer.tracer().scene(); }

    std::vector<shared::Hit> trace(std::span<const Ray> rays, Seek seek) {
        const dvec3 origin = scene().geometry->origin;
        std::vector<shared::RayRecord> records;
        records.reserve(rays.size());
        for (const Ray& ray : rays)
            records.push_back({vec4(ray.origin - origin, ray.t_min), vec4(ray.direction, ray.t_max)});
        std::vector<shared::Hit> hits;
        run([&](Renderer& renderer) { hits = renderer.tracer().trace(records, seek); });
        return hits;
    }

    std::vector<Device> candidates;
    std::unique_ptr<OnDevice> current = std::make_unique<OnDevice>(candidates.front());
};

RayTracer::RayTracer(const Scene& scene, std::string_view device)
    : parts_(new Parts{candidates_for(list_devices(), device)}) {
    set_scene(scene);
}

RayTracer::~RayTracer() = default;
RayTracer::RayTracer(RayTracer&& other) noexcept = default;
RayTracer& RayTracer::operator=(RayTracer&& other) noexcept = default;

const std::string& RayTracer::device_name() const {
    return parts_->current->context.device().name;
}

void RayTracer::set_scene(const Scene& scene) {
    require_sound(scene);
    if (scene.geometry != parts_->scene().geometry) require_sound(*scene.geometry);
    parts_->current->renderer.set_scene(scene);
}

std::vector<std::optional<RayHit>> RayTracer::nearest_hits(std::span<const Ray> rays) {
    std::vector<std::optional<RayHit>> hits;
    hits.reserve(rays.size());
    for (const shared::Hit& hit : parts_->trace(rays, Seek::nearest)) {
        hits.push_back(hit.primitive < 0
                           ? std::nullopt
                           : std::optional(RayHit{hit.t, static_cast<uint32_t>(hit.primitive), {hit.u, hit.v}}));
    }
    return hits;
}

std::vector<bool> RayTracer::blocked(std::span<const Ray> rays) {
    std::vector<bool> answers;
    answers.reserve(rays.size());
    for (const shared::Hit& hit : parts_->trace(rays, Seek::any_blocker)) answers.push_back(hit.primitive >= 0);
    return answers;
}

std::vector<float> RayTracer::render(const Settings& settings, Size size) {
    if (size.area() == 0) return {};
    std::vector<float> values;
    parts_->run([&](Renderer& renderer) { values = render_still(renderer, settings, size, StillForm::linear).values; });
    return values;
}

}  // namespace gnomon
