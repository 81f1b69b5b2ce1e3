#pragma once

#include <functional>
#include <span>

#include "engine/options/options.h"

namespace gnomon {

/// Options come in topics, and each command takes some topics.
namespace topic {
enum : uint32_t {
    general = 1U << 0U,
    tracing = 1U << 1U,
    camera = 1U << 2U,
    lights = 1U << 3U,
    picture = 1U << 4U,
    window = 1U << 5U,
    render = 1U << 6U,
    trace = 1U << 7U,
    launch = 1U << 8U,
    tune = 1U << 9U,
    probe = 1U << 10U,
    objects = 1U << 11U,
    bench = 1U << 12U,
    transport = 1U << 13U,
    manual = 1U << 14U,
    pose = 1U << 15U,
    info = 1U << 16U,
    study = 1U << 17U,
    sun = 1U << 18U,
};
}

struct OptionInfo {
    std::string_view names;  ///< such as "-o,--output"
    std::string value;       ///< as the help shows it; empty for a switch
    uint32_t topics;
    std::string_view help;
    std::function<void(Options& options, const std::string& text)> store;
    bool required = false;

    std::string_view long_name() const { return names.substr(names.find("--")); }
};

std::span<const OptionInfo> all_options();

}  // namespace gnomon
