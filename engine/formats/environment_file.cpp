#include "engine/formats/environment_file.h"

#include <stb_image.h>
#include <tinyexr.h>

#include <algorithm>
#include <climits>

#include <fmt/format.h>
#include <array>
#include <span>
#include "engine/formats/in_file.h"
#include "engine/formats/limits.h"
#include "engine/formats/scalars.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

constexpr std::string_view damaged = "it is damaged or cut short";

Size checked_size(int64_t width, int64_t height) {
    if (width <= 0 || height <= 0) fail("it has no pixels");
    if (static_cast<size_t>(std::max(width, height)) > limits::texture_side ||
        static_cast<size_t>(width * height) > limits::environment_texels) {
        fail("it is {}x{}, and the limit is {} a side and {} pixels", width, height, limits::texture_side,
             limits::environment_texels);
    }
    return {static_cast<uint32_t>(width), static_cast<uint32_t>(height)};
}

float radiance_of(float value) {
    return value > 0 && std::isfinite(value) ? std::min(value, 1e20F) : 0;
}

/// Past the end of a file the decoder would read runs of length 0 for ever. This gives it ones, and notes that.
struct Reading {
    std::string_view left;
    bool ran_out = false;

    static int read(void* self, char* to, int count) {
        Reading& reading = *static_cast<Reading*>(self);
        if (reading.left.empty()) {
            reading.ran_out = true;
            std::fill_n(to, count, 1);
            return count;
        }
        const size_t copied = reading.left.copy(to, static_cast<size_t>(count));
        reading.left.remove_prefix(copied);
        return static_cast<int>(copied);
    }
    static void skip(void* self, int count) {
        std::string_view& left = static_cast<Reading*>(self)->left;
        left.remove_prefix(std::min(static_cast<size_t>(count), left.size()));
    }
    static int is_at_end(void* self) { return static_cast<Reading*>(self)->left.empty() ? 1 : 0; }
};

EnvironmentMap decode_hdr(std::string_view bytes) {
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info_from_memory(unsigned_data(bytes), static_cast<int>(bytes.size()), &width, &height, &channels) == 0) {
        fail("its header must give FORMAT=32-bit_rle_rgbe, and then the size as -Y HEIGHT +X WIDTH");
    }
    const Size size = checked_size(width, height);
    constexpr size_t most_texels_a_byte = 16;
    if (size.area() > most_texels_a_byte * bytes.size()) fail("{}", damaged);
    Reading reading{bytes};
    const stbi_io_callbacks callbacks{Reading::read, Reading::skip, Reading::is_at_end};
    const std::unique_ptr<float, void (*)(void*)> values(
        stbi_loadf_from_callbacks(&callbacks, &reading, &width, &height, &channels, 3), stbi_image_free);
    if (!values || reading.ran_out) fail("{}", damaged);
    EnvironmentMap map{{}, checked_size(width, height)};
    map.texels.resize(map.size.area());
    for (size_t i = 0; i < 3 * map.texels.size(); ++i) map.texels[i / 3][static_cast<int>(i % 3)] = values.get()[i];
    return map;
}

using ExrChannels = std::array<size_t, 3>;

/// Red, green and blue, of the first layer that has them if there is no plain picture. One channel alone is grey.
ExrChannels color_channels(const EXRHeader& header) {
    std::vector<std::string_view> names;
    for (int i = 0; i < header.num_channels; ++i) names.emplace_back(header.channels[i].name);
    const auto index_of = [&](const std::string& name) {
        return static_cast<size_t>(std::find(names.begin(), names.end(), name) - names.begin());
    };
    std::vector<std::string> layers{""};
    for (const std::string_view name : names) {
        if (name.ends_with(".R")) layers.emplace_back(name.substr(0, name.size() - 1));
    }
    for (const std::string& layer : layers) {
        const ExrChannels found{index_of(layer + 'R'), index_of(layer + 'G'), index_of(layer + 'B')};
        if (std::max({found[0], found[1], found[2]}) < names.size()) return found;
    }
    if (names.size() == 1) return {0, 0, 0};
    fail("it has no channels R, G and B, only {}", fmt::join(names, ", "));
}

/// Copies a tile, or the whole picture, to its place. Its rows are `stride` values apart.
void paste(const EXRTile& tile, int64_t stride, glm::i64vec2 corner, const ExrChannels& channels, EnvironmentMap& map) {
    if (corner.x < 0 || corner.y < 0 || tile.width > stride || corner.x + tile.width > map.size.width ||
        corner.y + tile.height > map.size.height)
        fail("{}", damaged);
    for (int color = 0; color < 3; ++color) {
        const auto* plane = reinterpret_cast<const float*>(tile.images[channels.at(color)]);
        for (int64_t y = 0; y < tile.height; ++y) {
            vec3* row = map.texels.data() + (corner.y + y) * map.size.width + corner.x;
            for (int x = 0; x < tile.width; ++x) row[x][color] = plane[y * stride + x];
        }
    }
}

EnvironmentMap decode_exr(std::string_view bytes) {
    const char* message = nullptr;
    const auto check = [&](int code) {
        if (code == TINYEXR_SUCCESS) return;
        const std::unique_ptr<const char, void (*)(const char*)> owner(message, FreeEXRErrorMessage);
        const std::string_view cause = message != nullptr ? message : "no cause is given";
        fail("{}, or it is compressed with DWA or PXR24, which cannot be read ({})", damaged,
             cause.substr(0, cause.find('\n')));
    };
    EXRVersion version{};
    check(ParseEXRVersionFromMemory(&version, unsigned_data(bytes), bytes.size()));
    EXRHeader header;
    InitEXRHeader(&header);
    const std::unique_ptr<EXRHeader, int (*)(EXRHeader*)> header_owner(&header, FreeEXRHeader);
    check(ParseEXRHeaderFromMemory(&header, &version, unsigned_data(bytes), bytes.size(), &message));
    const auto& window = header.data_window;
    checked_size(int64_t{window.max_x} - window.min_x + 1, int64_t{window.max_y} - window.min_y + 1);

    const ExrChannels channels = color_channels(header);
    for (const size_t channel : channels) {
        if (header.pixel_types[channel] == TINYEXR_PIXELTYPE_UINT) fail("its colours are whole numbers, not radiance");
        header.requested_pixel_types[channel] = TINYEXR_PIXELTYPE_FLOAT;
    }
    // This only says in which order the rows are stored, but tinyexr would turn the picture over.
    header.line_order = 0;

    EXRImage image;
    InitEXRImage(&image);
    image.num_channels = header.num_channels;  // or it frees none of them when it fails
    check(LoadEXRImageFromMemory(&image, &header, unsigned_data(bytes), bytes.size(), &message));
    const std::unique_ptr<EXRImage, int (*)(EXRImage*)> image_owner(&image, FreeEXRImage);
    EnvironmentMap map{{}, checked_size(image.width, image.height)};
    map.texels.resize(map.size.area(), vec3(0));
    if (image.images != nullptr)
        paste({.width = image.width, .height = image.height, .images = image.images}, image.width, {0, 0}, channels,
              map);
    const glm::i64vec2 side(header.tile_size_x, header.tile_size_y);
    for (const EXRTile& tile : std::span(image.tiles, static_cast<size_t>(image.num_tiles)))
        paste(tile, side.x, side * glm::i64vec2(tile.offset_x, tile.offset_y), channels, map);
    return map;
}

}  // namespace

bool is_environment_file(const std::filesystem::path& file) {
    return lower_extension(file) == ".hdr" || lower_extension(file) == ".exr";
}

std::shared_ptr<const EnvironmentMap> load_environment(const std::filesystem::path& file) {
    const std::string bytes = read_file(file);
    return in_file(file, [&] {
        const bool is_exr = bytes.starts_with("v/1\x01");
        if (!is_exr && !bytes.starts_with("#?")) fail("it is neither a Radiance HDR nor an OpenEXR picture");
        if (bytes.size() > INT_MAX) fail("it is larger than 2 GiB");
        EnvironmentMap map = is_exr ? decode_exr(bytes) : decode_hdr(bytes);
        for (vec3& texel : map.texels) texel = {radiance_of(texel.r), radiance_of(texel.g), radiance_of(texel.b)};
        map.file = std::filesystem::absolute(file);
        return std::make_shared<const EnvironmentMap>(std::move(map));
    });
}

}  // namespace gnomon
