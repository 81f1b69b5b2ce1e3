#pragma once

#include "engine/formats/find_file.h"
#include "engine/formats/model.h"

namespace gnomon {

/// Whether a texture holds colours or other data. It matters only for files of linear values, such as EXR.
enum class Content : uint8_t { color, data };

/// Decodes PNG, JPEG, WebP, TIFF, EXR, TGA, BMP, GIF, PSD or PNM, told apart by their content. Errors give `name`.
Texture decode_image(std::string name, std::string_view bytes, Content content = Content::color);

/// Resolves the image files that one model refers to.
class ImageFiles {
public:
    explicit ImageFiles(Model& model) : model_(model) {}

    /// The source of the image that `referrer` calls `name`. The file is added to the model's sources.
    TextureSource source(const std::filesystem::path& referrer, const std::string& name,
                         Content content = Content::color);
    FileFinder& finder() { return finder_; }

private:
    struct References {
        bool has_exact_name = false;
        /// The names that resolve to the file only if their folders are changed.
        std::set<std::string> guesses;
    };

    Model& model_;
    FileFinder finder_;
    /// The names that resolve to each file. They are complete by the time that a source is called.
    std::unordered_map<std::string, std::shared_ptr<References>> references_;
};

using Texel = std::array<uint8_t, 4>;

/// Combines two images texel by texel with `mix`. The result has the size of the larger image.
Texture combined(const Texture& a, const Texture& b, const std::function<Texel(const uint8_t*, const uint8_t*)>& mix);

}  // namespace gnomon
