#include "engine/formats/conventions.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/scene/transforms.h"
#include "engine/scene/units.h"

namespace gnomon {

dvec3 turned_zenith(const dvec3& zenith, const dmat3& linear) {
    const dvec3 turned = glm::normalize(linear * zenith);
    return glm::distance(turned, glm::round(turned)) < 1e-9 ? glm::round(turned) + 0.0 : zenith;
}

std::optional<dvec3> shared_zenith(const std::vector<Conventions>& models, Warnings& warnings) {
    const dvec3 y_up(0, 1, 0);
    std::vector<dvec3> rejected;
    std::string warning;
    for (const Conventions& model : models) {
        if (!model.zenith) continue;
        const dvec3 axis = turned_zenith(*model.zenith, model.placement);
        if (std::count(rejected.begin(), rejected.end(), axis) > 0) continue;
        const auto other = std::find_if(models.begin(), models.end(), [&](const Conventions& each) {
            const dvec3 own = each.zenith.value_or(y_up);
            return own != axis && turned_zenith(own, each.placement) != axis;
        });
        if (other == models.end()) return axis;
        rejected.push_back(axis);
        if (axis == y_up || !warning.empty()) continue;
        warning = fmt::format(
            "{0} says that [{2}, {3}, {4}] is up and {1} does not, so Y stays up; `rotate` one of them, or give the "
            "scene file a `zenith`",
            model.name, other->name, axis.x, axis.y, axis.z);
    }
    if (!warning.empty()) warnings.push_back(warning);
    return std::nullopt;
}

Unit shared_unit(const std::vector<Conventions>& models) {
    std::set<Unit> rejected{Unit::unknown};
    for (const Conventions& model : models) {
        if (std::abs(mean_scale(model.placement) - 1) > 1e-9 || !rejected.insert(model.unit).second) continue;
        const auto fits = [&](const Conventions& each) {
            const double metres = metres_in(each.unit);
            return unit_of_size(metres) == model.unit ||
                   unit_of_size(metres / mean_scale(each.placement)) == model.unit;
        };
        if (std::all_of(models.begin(), models.end(), fits)) return model.unit;
    }
    return Unit::unknown;
}

}  // namespace gnomon
