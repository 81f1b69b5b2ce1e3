#include "engine/study/sensors.h"

#include "engine/support/error.h"

namespace gnomon {

void add_point(const dvec3& position, const dvec3& normal, uint32_t name, Sensors& sensors) {
    if (sensors.all.size() == max_sensors) fail("a study has {} million sensors at most", max_sensors / 1'000'000);
    if (!(glm::length(position) < 1e15)) fail("the position is not a finite number under 10¹⁵");
    if (!std::isnormal(glm::length(normal))) fail("the normal must be finite, and not zero");
    sensors.all.push_back({.position = position, .normal = glm::normalize(normal), .name = name});
}

}  // namespace gnomon
