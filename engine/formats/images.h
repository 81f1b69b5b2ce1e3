#pragma once

#include "engine/formats/find_file.h"
#include "engine/formats/model.h"

namespace gnomon {

/// What a texture's numbers mean. Only a file of linear values needs to be told.
enum class Content : uint8_t { color, data };

/// Decodes PNG, JPEG, WebP, TIFF, EXR, TGA, BMP, GIF, PSD or PNM, told apart by their content. Errors give `name`.
Texture decode_image(std::string name, std::string_view bytes, Content content = Content::color);

/// The images that one model names.
class ImageFiles {
public:
    explicit ImageFiles(Model& model) : model_(model) {}

    /// The image that `referrer` calls `name`. It is added to the model's sources.
    TextureSource source(const std::filesystem::path& referrer, const std::string& name,
                         Content content = Content::color);
    FileFinder& finder() { return finder_; }

private:
    struct Claims {
        bool is_named_rightly = false;
        /// The names that lead to it only with their folders changed.
        std::set<std::string> guesses;
    };

    Model& model_;
    FileFinder finder_;
    /// By file. They are complete by the time that a source is called.
    std::unordered_map<std::string, std::shared_ptr<Claims>> claims_;
};

using Texel = std::array<uint8_t, 4>;

/// An image as large as the larger of the two, with `mix` of the two texels that lie under each of its own.
Texture combined(const Texture& a, const Texture& b, const std::function<Texel(const uint8_t*, const uint8_t*)>& mix);

}  // namespace gnomon
