#include "engine/formats/images.h"

#include <stb_image.h>
#include <webp/decode.h>

#include <climits>

#include "engine/formats/colors.h"
#include "engine/formats/exr.h"
#include "engine/formats/limits.h"
#include "engine/formats/scalars.h"
#include "engine/formats/tiff.h"
#include "engine/support/encoding.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

Size checked_size(int64_t width, int64_t height) {
    // A BMP that is stored top row first has a negative height.
    const Size size{static_cast<uint32_t>(width), static_cast<uint32_t>(std::abs(height))};
    if (size.area() == 0) fail("it has no pixels");
    if (std::max(size.width, size.height) > limits::texture_side || size.area() > limits::texture_texels) {
        fail("it is {}x{}, and the limit is {} a side and {} pixels", size.width, size.height, limits::texture_side,
             limits::texture_texels);
    }
    return size;
}

Texture texture_of(const ExrPicture& picture, Content content) {
    const auto byte = [](float value) {
        return static_cast<uint8_t>(std::lround(255 * std::fmin(std::fmax(value, 0.0F), 1.0F)));
    };
    Texture texture{"", picture.size, std::vector<uint8_t>(4 * picture.size.area())};
    for (size_t at = 0; at < picture.colors.size(); ++at) {
        const float alpha = picture.alphas.empty() ? 1 : picture.alphas[at];
        const vec3 straight = picture.colors[at] / (alpha > 0 ? alpha : 1);
        for (int channel = 0; channel < 3; ++channel)
            texture.rgba[4 * at + channel] =
                byte(content == Content::color ? to_srgb(straight[channel]) : straight[channel]);
        texture.rgba[4 * at + 3] = byte(alpha);
    }
    return texture;
}

Texture decode(std::string_view bytes, Content content) {
    if (is_tiff(bytes)) return decode_tiff(bytes, checked_size);
    if (is_exr(bytes)) return texture_of(decode_exr(bytes, checked_size, true), content);
    if (bytes.starts_with("\xABKTX")) fail("Gnomon does not read KTX; convert it to PNG");
    if (bytes.size() > INT_MAX) fail("it is larger than 2 GiB");
    const uint8_t* data = unsigned_data(bytes);
    const auto length = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    int channels = 0;
    Texture texture;
    if (WebPGetInfo(data, bytes.size(), &width, &height) != 0) {
        texture.size = checked_size(width, height);
        texture.rgba.resize(4 * texture.size.area());
        if (WebPDecodeRGBAInto(data, bytes.size(), texture.rgba.data(), texture.rgba.size(), 4 * width) == nullptr)
            fail("it is damaged or cut short");
        return texture;
    }
    if (stbi_info_from_memory(data, length, &width, &height, &channels) == 0)
        fail("it is not a PNG, JPEG, WebP, TIFF, EXR, TGA, BMP, GIF, PSD or PNM image that can be read");
    checked_size(width, height);
    const std::unique_ptr<uint8_t, void (*)(void*)> texels(
        stbi_load_from_memory(data, length, &width, &height, &channels, 4), stbi_image_free);
    if (!texels) fail("it is damaged or cut short");
    texture.size = checked_size(width, height);
    texture.rgba.assign(texels.get(), texels.get() + 4 * texture.size.area());
    return texture;
}

/// Normalises a file name, so that all spellings of it are equal.
std::string normalized_name(std::string_view name) {
    std::string normalized = lower_case(readable(name));
    std::replace(normalized.begin(), normalized.end(), '\\', '/');
    std::erase(normalized, '"');
    return std::filesystem::path(normalized).lexically_normal().generic_string();
}

/// The texel of `texture` that lies under the texel (x, y) of an image of another size.
const uint8_t* texel_under(const Texture& texture, Size size, size_t x, size_t y) {
    const size_t row = y * texture.size.height / size.height;
    return &texture.rgba[4 * (row * texture.size.width + x * texture.size.width / size.width)];
}

}  // namespace

Texture decode_image(std::string name, std::string_view bytes, Content content) {
    try {
        Texture texture = decode(bytes, content);
        texture.name = std::move(name);
        return texture;
    } catch (const Error& error) {
        fail("the texture {} is left out: {}", name, error.what());
    }
}

TextureSource ImageFiles::source(const std::filesystem::path& referrer, const std::string& name, Content content) {
    const std::string missing =
        fmt::format("the texture {} is missing; {} refers to it", name, referrer.filename().string());
    const std::optional<FileFinder::Found> found = finder_.search(referrer, name);
    if (!found) return [missing](Warnings&) -> Texture { throw Error(missing); };
    model_.scene.sources.push_back(found->file);
    std::shared_ptr<References>& references = references_[found->file.lexically_normal().string()];
    if (!references) references = std::make_shared<References>();
    // A name without a folder says nothing about the file's location, so finding it elsewhere is not a guess.
    const std::string normalized = normalized_name(name);
    const bool is_guess = !found->is_as_named && normalized.find('/') != std::string::npos;
    if (is_guess) references->guesses.insert(normalized);
    references->has_exact_name = references->has_exact_name || !is_guess;

    return [file = found->file, name, missing, references, is_guess, content](Warnings& warnings) {
        // A path from another machine is never right here, so it needs no warning unless another name resolves to the
        // same file.
        const bool is_foreign = leaves_its_folder(name);
        const bool is_ambiguous = references->has_exact_name || references->guesses.size() > 1;
        if (is_guess && is_ambiguous && !is_foreign) throw Error(missing);
        if (is_guess && (is_ambiguous || !is_foreign))
            warnings.push_back(fmt::format("the texture {} is missing; {} is used instead", name, file.string()));
        return decode_image(file.filename().string(), read_file(file), content);
    };
}

Texture combined(const Texture& a, const Texture& b, const std::function<Texel(const uint8_t*, const uint8_t*)>& mix) {
    Texture result{a.name.empty() ? b.name : a.name, a.size.area() > b.size.area() ? a.size : b.size};
    result.rgba.resize(4 * result.size.area());
    for (size_t y = 0; y < result.size.height; ++y) {
        for (size_t x = 0; x < result.size.width; ++x) {
            const Texel texel = mix(texel_under(a, result.size, x, y), texel_under(b, result.size, x, y));
            std::copy(texel.begin(), texel.end(), &result.rgba[4 * (y * result.size.width + x)]);
        }
    }
    return result;
}

}  // namespace gnomon
