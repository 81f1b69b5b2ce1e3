#include "engine/study/sensors.h"

#include "engine/support/error.h"

namespace gnomon {

void add_point(const dvec3& position, const dvec3& normal, uint32_t name, Sensors& sensors) {
    if (sensors.all.size() == max_sensors) fail("a study has {} million sensors at most", max_sensors / 1'000'000);
    if (!(glm::length(position) < 1e15)) fail("the position is not a finite number under 10¹⁵");
    if (!std::isnormal(glm::length(normal))) fail("the normal must be finite, and not zero");
    sensors.all.push_back({.position = position, .normal = glm::normalize(normal), .name = name});
}

void keep_only(const std::vector<bool>& kept, Sensors& sensors) {
    std::vector<uint32_t> new_index(kept.size());
    uint32_t count = 0;
    for (size_t i = 0; i < kept.size(); ++i) {
        new_index[i] = count;
        if (kept[i]) sensors.all[count++] = sensors.all[i];
    }
    sensors.all.resize(count);
    std::erase_if(sensors.tiles, [&](const SensorTile& tile) { return !kept[tile.sensor]; });
    for (SensorTile& tile : sensors.tiles) tile.sensor = new_index[tile.sensor];
}

}  // namespace gnomon
