#include "engine/formats/images.h"

#include <stb_image.h>
#include <webp/decode.h>

#include <climits>

#include "engine/formats/find_file.h"
#include "engine/formats/limits.h"
#include "engine/formats/scalars.h"
#include "engine/support/error.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

[[noreturn]] void refuse(const Texture& texture, std::string_view cause) {
    fail("the texture {} is left out: {}", texture.name, cause);
}

Size checked_size(const Texture& texture, int width, int height) {
    // A BMP that is stored top row first has a negative height.
    const Size size{static_cast<uint32_t>(width), static_cast<uint32_t>(std::abs(int64_t{height}))};
    if (size.area() == 0) refuse(texture, "it has no pixels");
    if (std::max(size.width, size.height) > limits::texture_side || size.area() > limits::texture_texels) {
        refuse(texture, fmt::format("it is {}x{}, and the limit is {} a side and {} pixels", size.width, size.height,
                                    limits::texture_side, limits::texture_texels));
    }
    return size;
}

/// The texel of `texture` that lies under the texel (x, y) of an image of another size.
const uint8_t* texel_under(const Texture& texture, Size size, size_t x, size_t y) {
    const size_t row = y * texture.size.height / size.height;
    return &texture.rgba[4 * (row * texture.size.width + x * texture.size.width / size.width)];
}

}  // namespace

Texture decode_image(std::string name, std::string_view bytes) {
    constexpr std::string_view damaged = "it is damaged or cut short";
    Texture texture{std::move(name)};
    if (bytes.size() > INT_MAX) refuse(texture, "it is larger than 2 GiB");
    const uint8_t* data = unsigned_data(bytes);
    const auto length = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    int channels = 0;
    if (WebPGetInfo(data, bytes.size(), &width, &height) != 0) {
        texture.size = checked_size(texture, width, height);
        texture.rgba.resize(4 * texture.size.area());
        if (WebPDecodeRGBAInto(data, bytes.size(), texture.rgba.data(), texture.rgba.size(), 4 * width) == nullptr) {
            refuse(texture, damaged);
        }
        return texture;
    }
    if (stbi_info_from_memory(data, length, &width, &height, &channels) == 0) {
        refuse(texture, "it is not a PNG, JPEG, WebP, TGA, BMP, GIF, PSD or PNM image that can be read");
    }
    checked_size(texture, width, height);
    const std::unique_ptr<uint8_t, void (*)(void*)> texels(
        stbi_load_from_memory(data, length, &width, &height, &channels, 4), stbi_image_free);
    if (!texels) refuse(texture, damaged);
    texture.size = checked_size(texture, width, height);
    texture.rgba.assign(texels.get(), texels.get() + 4 * texture.size.area());
    return texture;
}

TextureSource image_file(Model& model, const std::filesystem::path& referrer, const std::string& name) {
    const std::optional<std::filesystem::path> file = find_file(referrer, name);
    if (file) model.scene.sources.push_back(*file);
    return [file, name, referrer](Warnings&) {
        if (!file) fail("the texture {} is missing; {} refers to it", name, referrer.filename().string());
        return decode_image(file->filename().string(), read_file(*file));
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
