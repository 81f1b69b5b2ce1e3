#include "engine/formats/environment_file.h"

#include <stb_image.h>

#include <algorithm>
#include <climits>

#include "engine/formats/exr.h"
#include "engine/formats/in_file.h"
#include "engine/formats/limits.h"
#include "engine/formats/scalars.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

constexpr std::string_view damaged = "it is damaged or cut short";

Size checked_map_size(int64_t width, int64_t height) {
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

/// stb's input callbacks. At the end of a truncated file the decoder would read runs of length 0 for ever, so `read`
/// supplies bytes of 1 there and sets `ran_out`.
struct HdrStream {
    std::string_view remaining;
    bool ran_out = false;

    static int read(void* self, char* to, int count) {
        HdrStream& stream = *static_cast<HdrStream*>(self);
        if (stream.remaining.empty()) {
            stream.ran_out = true;
            std::fill_n(to, count, 1);
            return count;
        }
        const size_t copied = stream.remaining.copy(to, static_cast<size_t>(count));
        stream.remaining.remove_prefix(copied);
        return static_cast<int>(copied);
    }
    static void skip(void* self, int count) {
        std::string_view& remaining = static_cast<HdrStream*>(self)->remaining;
        remaining.remove_prefix(std::min(static_cast<size_t>(count), remaining.size()));
    }
    static int is_at_end(void* self) { return static_cast<HdrStream*>(self)->remaining.empty() ? 1 : 0; }
};

EnvironmentMap decode_hdr(std::string_view bytes) {
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info_from_memory(unsigned_data(bytes), static_cast<int>(bytes.size()), &width, &height, &channels) == 0) {
        fail("its header must give FORMAT=32-bit_rle_rgbe, and then the size as -Y HEIGHT +X WIDTH");
    }
    const Size size = checked_map_size(width, height);
    constexpr size_t max_texels_a_byte = 16;
    if (size.area() > max_texels_a_byte * bytes.size()) fail("{}", damaged);
    HdrStream stream{bytes};
    const stbi_io_callbacks callbacks{HdrStream::read, HdrStream::skip, HdrStream::is_at_end};
    const std::unique_ptr<float, void (*)(void*)> values(
        stbi_loadf_from_callbacks(&callbacks, &stream, &width, &height, &channels, 3), stbi_image_free);
    if (!values || stream.ran_out) fail("{}", damaged);
    EnvironmentMap map{{}, checked_map_size(width, height)};
    map.texels.resize(map.size.area());
    for (size_t i = 0; i < 3 * map.texels.size(); ++i) map.texels[i / 3][static_cast<int>(i % 3)] = values.get()[i];
    return map;
}

EnvironmentMap map_of(ExrPicture picture) {
    return {{}, picture.size, std::move(picture.colors)};
}

}  // namespace

bool is_environment_file(const std::filesystem::path& file) {
    return lower_extension(file) == ".hdr" || lower_extension(file) == ".exr";
}

std::shared_ptr<const EnvironmentMap> load_environment(const std::filesystem::path& file) {
    const std::string bytes = read_file(file);
    return in_file(file, [&] {
        if (!is_exr(bytes) && !bytes.starts_with("#?")) fail("it is neither a Radiance HDR nor an OpenEXR picture");
        if (bytes.size() > INT_MAX) fail("it is larger than 2 GiB");
        EnvironmentMap map = is_exr(bytes) ? map_of(decode_exr(bytes, checked_map_size)) : decode_hdr(bytes);
        for (vec3& texel : map.texels) texel = {radiance_of(texel.r), radiance_of(texel.g), radiance_of(texel.b)};
        map.file = std::filesystem::absolute(file);
        return std::make_shared<const EnvironmentMap>(std::move(map));
    });
}

}  // namespace gnomon
