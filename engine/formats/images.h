#pragma once

#include "engine/formats/model.h"

namespace gnomon {

/// Decodes PNG, JPEG, WebP, TGA, BMP, GIF, PSD or PNM, told apart by their content. Errors give `name`.
Texture decode_image(std::string name, std::string_view bytes);

/// The image that `referrer` calls `name`, found as by `find_file`. It is added to the model's sources.
TextureSource image_file(Model& model, const std::filesystem::path& referrer, const std::string& name);

}  // namespace gnomon
