#pragma once

#include <functional>
#include <span>

#include "engine/options/options.h"
#include "engine/settings/topics.h"

namespace gnomon {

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
