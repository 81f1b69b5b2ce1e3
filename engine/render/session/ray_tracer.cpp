#include "engine/render/ray_tracer.h"

#include <algorithm>

#include "engine/compute/device_choice.h"
#include "engine/render/session/render_session.h"
#include "engine/render/session/still.h"
#include "engine/scene/validation.h"

namespace gnomon {

struct RayTracer::Parts {
    Parts(std::vector<Device> devices, const Scene& first_scene)
        : candidates(std::move(devices)), session(std::make_unique<RenderSession>(candidates.front(), first_scene)) {}

    /// Kernels compile when they are first needed, so any call may meet a build error and fall back to the next device.
    void run(const std::function<void(Renderer&)>& work) {
        const auto is_in_use = [&](const Device& device) { return device.index == session->device().index; };
        const auto on = [&](const Device& device) {
            if (!is_in_use(device)) session = std::make_unique<RenderSession>(device, session->scene());
            work(session->renderer());
        };
        on_first_that_builds({std::find_if(candidates.begin(), candidates.end(), is_in_use), candidates.end()}, on,
                             [](std::string_view) {});
    }

    std::vector<shared::Hit> trace(std::span<const Ray> rays, RayQuery query) {
        const dvec3 origin = session->scene().geometry->origin;
        std::vector<shared::RayRecord> records;
        records.reserve(rays.size());
        for (const Ray& ray : rays)
            records.push_back({vec4(ray.origin - origin, ray.t_min), vec4(ray.direction, ray.t_max)});
        std::vector<shared::Hit> hits;
        run([&](Renderer& renderer) { hits = renderer.device().trace(records, query); });
        return hits;
    }

    std::vector<Device> candidates;
    std::unique_ptr<RenderSession> session;
};

RayTracer::RayTracer(const Scene& scene, std::string_view device) {
    validate(scene);
    validate(*scene.geometry);
    parts_ = std::make_unique<Parts>(candidates_for(list_devices(), device), scene);
}

RayTracer::~RayTracer() = default;
RayTracer::RayTracer(RayTracer&& other) noexcept = default;
RayTracer& RayTracer::operator=(RayTracer&& other) noexcept = default;

const std::string& RayTracer::device_name() const {
    return parts_->session->device().name;
}

void RayTracer::set_scene(const Scene& scene) {
    validate(scene);
    if (scene.geometry != parts_->session->scene().geometry) validate(*scene.geometry);
    parts_->session->set_scene(scene);
}

std::vector<std::optional<RayHit>> RayTracer::nearest_hits(std::span<const Ray> rays) {
    std::vector<std::optional<RayHit>> hits;
    hits.reserve(rays.size());
    for (const shared::Hit& hit : parts_->trace(rays, RayQuery::nearest)) {
        hits.push_back(hit.primitive < 0
                           ? std::nullopt
                           : std::optional(RayHit{hit.t,
                                                  static_cast<uint32_t>(hit.primitive),
                                                  {hit.u, hit.v},
                                                  stored_instance(*parts_->session->scene().geometry, hit.instance)}));
    }
    return hits;
}

std::vector<bool> RayTracer::blocked(std::span<const Ray> rays) {
    std::vector<bool> answers;
    answers.reserve(rays.size());
    for (const shared::Hit& hit : parts_->trace(rays, RayQuery::any_blocker)) answers.push_back(hit.primitive >= 0);
    return answers;
}

std::vector<float> RayTracer::render(const Settings& settings, Size size) {
    if (size.area() == 0) return {};
    std::vector<float> values;
    parts_->run([&](Renderer& renderer) { values = render_still(renderer, settings, size, StillForm::linear).values; });
    return values;
}

}  // namespace gnomon
