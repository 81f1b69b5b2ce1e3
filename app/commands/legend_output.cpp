#include "app/commands/legend_output.h"
#include "engine/platform/process.h"
#include "engine/results/json.h"

namespace gnomon {
namespace {

void print_row(const vec3& color, std::string_view label) {
    const glm::ivec3 bytes = glm::round(255.0F * color);
    const std::string patch = fmt::format("\033[48;2;{};{};{}m  \033[0m ", bytes.r, bytes.g, bytes.b);
    fmt::print(stderr, "  {}{}  {}\n", platform::messages_go_to_terminal() ? patch : "", hex_of(color), label);
}

}  // namespace

void print_legend(const Legend& legend) {
    if (legend.ticks.empty() && legend.swatches.empty()) return;
    fmt::print(stderr, "{}{}{}:\n", legend.title, legend.note.empty() ? "" : ", ", legend.note);
    for (size_t i = 0; legend.is_banded && i < legend.ramp.size(); ++i)
        print_row(legend.ramp[i], fmt::format("{} to {}", legend.ticks.at(i), legend.ticks.at(i + 1)));
    for (size_t i = 0; !legend.is_banded && i < legend.ticks.size(); ++i) {
        print_row(legend.ramp.at(i * (legend.ramp.size() - 1) / (legend.ticks.size() - 1)), legend.ticks[i]);
    }
    for (const Legend::Swatch& swatch : legend.swatches) print_row(swatch.color, swatch.label);
}

Json json_of(const Legend& legend) {
    const auto describe = [](const Legend::Swatch& swatch) {
        return Json::object({{"color", hex_of(swatch.color)}, {"label", swatch.label}});
    };
    return Json::object({{"title", legend.title},
                         {"note", legend.note},
                         {"place", legend.place},
                         {"ramp", json_list(legend.ramp, hex_of)},
                         {"ticks", legend.ticks},
                         {"banded", legend.is_banded},
                         {"swatches", json_list(legend.swatches, describe)}});
}

}  // namespace gnomon
