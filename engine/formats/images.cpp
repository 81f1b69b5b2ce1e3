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

}  // namespace gnomon
