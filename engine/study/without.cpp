#include "engine/study/without.h"

#include <fmt/format.h>

#include <algorithm>

namespace gnomon {

std::string refusal_to_leave_out(const Scene& scene, std::span<const uint32_t> objects) {
    const auto blocks = [&](uint32_t object) { return blocks_light(scene.objects.at(object)); };
    if (objects.empty() || std::any_of(objects.begin(), objects.end(), blocks)) return {};
    const Object& first = scene.objects[objects.front()];
    if (objects.size() > 1) {
        return fmt::format("\"{}\" and {} more are hidden or cast no shadow, so leaving them out changes nothing",
                           first.name, objects.size() - 1);
    }
    return fmt::format("\"{}\" {}, so leaving it out changes nothing", first.name,
                       first.hidden ? "is hidden already" : "casts no shadow");
}

}  // namespace gnomon
