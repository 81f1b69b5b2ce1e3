#include "engine/formats/fbx/blend_channel.h"

#include <algorithm>

namespace gnomon::fbx {

double deform_percent(const Object& channel) {
    // Blender writes it only as a record, and not as a property.
    const Record& record = channel["DeformPercent"];
    return record ? record.value().number() : channel.number("DeformPercent");
}

BlendChannel::BlendChannel(const Object& channel, size_t shapes)
    : id(channel.id), percent(deform_percent(channel)), full_percents(channel["FullWeights"].numbers()) {
    // Unless there is a percentage for each shape, the shapes are evenly spaced.
    const auto is_usable = [](double each) { return std::isnormal(each); };
    if (full_percents.size() == shapes && std::all_of(full_percents.begin(), full_percents.end(), is_usable)) return;
    full_percents.resize(shapes);
    for (size_t shape = 0; shape < shapes; ++shape)
        full_percents[shape] = 100 * static_cast<double>(shape + 1) / static_cast<double>(shapes);
}

void BlendChannel::append_weights(double at, std::vector<double>& weights) const {
    // Interpolate between the two nearest stops, or extrapolate from them. The mesh itself is the stop at 0.
    const size_t shapes = full_percents.size();
    std::vector<std::pair<double, size_t>> stops{{0, shapes}};
    for (size_t shape = 0; shape < shapes; ++shape) stops.emplace_back(full_percents[shape], shape);
    std::sort(stops.begin(), stops.end());
    std::vector<double> own(shapes + 1);
    if (shapes > 0) {
        const auto upper =
            std::partition_point(stops.begin() + 1, stops.end() - 1, [&](const auto& stop) { return stop.first < at; });
        const auto lower = std::prev(upper);
        own[upper->second] = upper->first > lower->first ? (at - lower->first) / (upper->first - lower->first) : 1;
        own[lower->second] = 1 - own[upper->second];
    }
    weights.insert(weights.end(), own.begin(), own.end() - 1);
}

}  // namespace gnomon::fbx
