#include "engine/render/check/kernel_simulation.h"

#include <algorithm>

#include "engine/render/check/instruments.h"
#include "engine/render/check/stand_in.h"

namespace gnomon::checking {
namespace {

// The race detector takes 768 bytes for each pixel of the image, and all else some 50.
constexpr size_t max_pixels_always_raced = size_t{1} << 16U;
constexpr size_t max_pixels_raced = size_t{1} << 20U;
constexpr size_t max_pixels_simulated = size_t{1} << 24U;

bool has_kind(const Simulation& simulation, FaultKind kind) {
    return std::any_of(simulation.faults.begin(), simulation.faults.end(),
                       [&](const SimulatedFault& fault) { return fault.kind == kind; });
}

void append(Simulation& all, const Simulation& more) {
    all.faults.insert(all.faults.end(), more.faults.begin(), more.faults.end());
    if (all.shortfall.empty()) all.shortfall = more.shortfall;
}

/// Oclgrind numbers a racing work-item by its global id, and takes that number apart as if the launch had no offset.
glm::uvec2 racing_item(glm::uvec2 printed, const Tile& launch) {
    const uint64_t width = launch.size.width;
    const uint64_t area = launch.size.area();
    const uint64_t index = (printed.x + printed.y * width + area - (launch.x + launch.y * width) % area) % area;
    return {launch.x + index % width, launch.y + index / width};
}

}  // namespace

Tile group_of(glm::uvec2 pixel, Size group) {
    return {pixel.x - pixel.x % group.width, pixel.y - pixel.y % group.height, group};
}

KernelSimulator::KernelSimulator(const CheckRequest& request, const Outline& outline, Size group, Sample first_sample)
    : request_(request),
      group_(group),
      first_sample_(first_sample),
      has_scene_(request.settings.kernel.source->source.includes_scene),
      settings_(stand_in_for(request.settings, group)) {
    settings_.kernel.source = with_text(*settings_.kernel.source, simulable_text(outline));
}

std::vector<Tile> KernelSimulator::chosen_groups() const {
    const glm::uvec2 last(request_.picture.width - 1, request_.picture.height - 1);
    // The last corner is first, as it has padding along both axes.
    std::vector<glm::uvec2> pixels{last, request_.pinned.value_or(last), last / 2U, glm::uvec2(0)};
    const uint32_t steps = has_scene_ ? 2 : 4;
    for (uint32_t y = 0; y <= steps; ++y) {
        for (uint32_t x = 0; x <= steps; ++x) pixels.push_back(last * glm::uvec2(x, y) / steps);
    }
    std::vector<Tile> groups;
    for (const glm::uvec2 pixel : pixels) {
        const Tile group = group_of(pixel, group_);
        if (std::none_of(groups.begin(), groups.end(),
                         [&](const Tile& each) { return each.x == group.x && each.y == group.y; }))
            groups.push_back(group);
    }
    return groups;
}

Simulation KernelSimulator::run(Size picture, const std::vector<Tile>& tiles, Sample sample, bool finds_races,
                                const std::stop_token& stop) const {
    std::vector<std::function<void(Renderer&)>> runs;
    for (const Tile& tile : tiles) {
        runs.emplace_back([&, is_first = runs.empty()](Renderer& renderer) {
            renderer.run_kernel(settings_, picture, {.pixels = {tile}, .keeps_image = !is_first}, sample);
        });
    }
    Simulation result = simulate(request_, scene_, finds_races, runs, stop);
    for (SimulatedFault& fault : result.faults) {
        const Tile& launch = tiles[std::min(result.runs_done, tiles.size() - 1)];
        for (SimulatedAccess* access : {&fault.access, &fault.other}) {
            if (fault.kind == FaultKind::race && access->item) access->item = racing_item(*access->item, launch);
        }
        if (fault.arrived > 0)
            fault.access.item = glm::uvec2(launch.x, launch.y) + fault.group * glm::uvec2(group_.width, group_.height);
    }
    return result;
}

// Only work-groups of one launch are seen to race with each other, and a first launch takes 2048 work-items.
Simulation KernelSimulator::run_small_picture(const std::stop_token& stop) const {
    const Size groups = group_.area() <= 256 && !has_scene_ ? Size{3, 2} : Size{group_.area() <= 1024 ? 2U : 1U, 1};
    const Size picture = stand_in_for(request_.picture, group_, groups);
    const Tile last = group_of({picture.width - 1, picture.height - 1}, group_);
    Simulation result =
        run(picture, {{0, 0, {last.x + group_.width, last.y + group_.height}}}, first_sample_, true, stop);
    // The kernel may rely on the size that was asked for.
    if (has_kind(result, FaultKind::out_of_bounds) || has_kind(result, FaultKind::barrier)) result.faults.clear();
    std::erase_if(result.faults, [](const SimulatedFault& fault) { return fault.kind != FaultKind::race; });
    return result;
}

Simulation KernelSimulator::run_chosen(bool may_race, const std::stop_token& stop) {
    if (has_scene_) scene_ = stand_in_for(request_.scene);
    const Size picture = request_.picture;
    const bool finds_races = may_race && picture.area() <= max_pixels_always_raced;
    Simulation result =
        picture.area() <= max_pixels_simulated
            ? run(picture, chosen_groups(), first_sample_, finds_races, stop)
            : Simulation{.shortfall = "The picture is too large for Oclgrind, which looked only for races."};
    const auto goes_on = [&] {
        return may_race && !stop.stop_requested() && !has_kind(result, FaultKind::out_of_bounds) &&
               !has_kind(result, FaultKind::barrier) && !has_kind(result, FaultKind::race);
    };
    if (goes_on()) append(result, run_small_picture(stop));
    if (goes_on() && !finds_races && request_.pinned && picture.area() <= max_pixels_raced)
        append(result, run_suspects({*request_.pinned}, first_sample_, true, stop));
    return result;
}

Simulation KernelSimulator::run_suspects(const std::vector<glm::uvec2>& pixels, Sample sample, bool may_race,
                                         const std::stop_token& stop) const {
    const Size picture = request_.picture;
    if (pixels.empty() || picture.area() > max_pixels_simulated) return {};
    std::vector<Tile> groups;
    for (const glm::uvec2 pixel : pixels) groups.push_back(group_of(pixel, group_));
    return run(picture, groups, sample, may_race && picture.area() <= max_pixels_raced, stop);
}

}  // namespace gnomon::checking
