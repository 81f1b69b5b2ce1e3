#pragma once

#include "app/commands/options/options.h"
#include "engine/render/film/legend.h"
#include "engine/render/session/still.h"

namespace gnomon {

/// What a file of that extension needs.
StillForm form_for(std::string_view extension, const Settings& settings);

/// Of the view, and then of the one that it is compared with. With --legend it draws them into the picture.
std::vector<Legend> add_legends(const Options& options, const Settings& settings, const Scene& scene, Still& still);

void write_picture(const std::filesystem::path& file, const Still& still, bool is_transparent);

}  // namespace gnomon
