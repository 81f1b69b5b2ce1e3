#pragma once

#include <filesystem>

#include "engine/render/session/still.h"

namespace gnomon {

/// In lower case.
inline const std::vector<std::string_view> picture_extensions{".png", ".jpg", ".jpeg", ".exr", ".npy"};

/// The form of still that a file with that extension needs.
StillForm form_for(std::string_view extension, const Settings& settings);

/// Throws an `Error` unless such a picture can be written to that file.
void require_picture_fits(const std::filesystem::path& file, Size size, bool is_transparent);

void write_picture(const std::filesystem::path& file, const Still& still, bool is_transparent);

}  // namespace gnomon
