#include "engine/render/ray_tracer.h"

#include "engine/render/still.h"
#include "engine/scene/soundness.h"

namespace gnomon {

struct RayTracer::Parts {
    explicit Parts(const Device& device) : context(device) {}

    std::vector<shared::Hit> trace(std::span<const Ray> rays, Seek seek) {
        const dvec3& origin = renderer.tracer().scene().geometry->origin;
        std::vector<shared::RayRecord> records;
        records.reserve(rays.size());
        for (const Ray& ray : rays)
            records.push_back({vec4(ray.origin - origin, ray.t_min), vec4(ray.direction, ray.t_max)});
        return renderer.tracer().trace(records, seek);
    }

    Context context;
    Renderer renderer{context};
};

RayTracer::RayTracer(const Scene& scene, std::string_view device)
    : parts_(std::make_unique<Parts>(choose_device(list_devices(), device))) {
    set_scene(scene);
}

RayTracer::~RayTracer() = default;
RayTracer::RayTracer(RayTracer&& other) noexcept = default;
RayTracer& RayTracer::operator=(RayTracer&& other) noexcept = default;

const std::string& RayTracer::device_name() const {
    return parts_->context.device().name;
}

void RayTracer::set_scene(const Scene& scene) {
    require_sound(scene);
    if (scene.geometry != parts_->renderer.tracer().scene().geometry) require_sound(*scene.geometry);
    parts_->renderer.set_scene(scene);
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
    return render_still(parts_->renderer, settings, size, StillForm::linear).values;
}

}  // namespace gnomon
