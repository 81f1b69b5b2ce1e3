#pragma once

#include "engine/formats/model.h"

namespace gnomon {

/// Decodes PNG, JPEG, WebP, TGA, BMP, GIF, PSD or PNM, told apart by their content. Errors give `name`.
Texture decode_image(std::string name, std::string_view bytes);

/// The image that `referrer` calls `name`, found as by `find_file`. It is added to the model's sources.
TextureSource image_file(Model& model, const std::filesystem::path& referrer, const std::string& name);

using Texel = std::array<uint8_t, 4>;

/// An image as large as the larger of the two, with `mix` of the two texels that lie under each of its own.
Texture combined(const Texture& a, const Texture& b, const std::function<Texel(const uint8_t*, const uint8_t*)>& mix);

}  // namespace gnomon
