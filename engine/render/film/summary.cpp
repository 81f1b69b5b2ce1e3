#include "engine/render/film/summary.h"

#include <fmt/format.h>

namespace gnomon {

std::vector<std::string> FilmSummary::sentences() const {
    std::vector<std::string> all;
    for (size_t kind = 0; kind < faults.size(); ++kind) {
        const auto& [count, first] = faults[kind];
        if (count == 1) all.push_back(fmt::format("pixel {},{} is {}", first.x, first.y, pixel_fault_names[kind]));
        if (count > 1) {
            all.push_back(
                fmt::format("{} pixels are {}, the first at {},{}", count, pixel_fault_names[kind], first.x, first.y));
        }
    }
    return all;
}

void FilmSummary::add(const FilmSummary& later) {
    for (size_t kind = 0; kind < faults.size(); ++kind) {
        if (faults[kind].count == 0) faults[kind].first = later.faults[kind].first;
        faults[kind].count += later.faults[kind].count;
    }
    if (later.channels == 0) return;
    low = channels == 0 ? later.low : glm::min(low, later.low);
    high = channels == 0 ? later.high : glm::max(high, later.high);
    channels = later.channels;
    components = later.components;
}

}  // namespace gnomon
