#include "engine/formats/picture_files.h"

#include <algorithm>
#include <array>

#include "engine/formats/jpeg.h"
#include "engine/formats/npy.h"
#include "engine/formats/png.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

namespace fs = std::filesystem;

void require_shape(const fs::path& file, Size size, uint32_t channels, size_t values) {
    if (values == 0 || size.area() * channels != values) {
        fail("cannot write {}: {} values do not make {}x{} pixels of {} channels", file.string(), values, size.width,
             size.height, channels);
    }
}

/// Many readers count bytes in an int, as the length of a PNG chunk does.
void require_fit(const fs::path& file, Size size) {
    const std::string_view format = is_jpeg(file) ? "JPEG" : "PNG";
    if (size.area() > size_t{16'384} * 16'384)
        fail("cannot write {}: it is too large for {}, whose limit here is 16384x16384 pixels; use .exr", file.string(),
             format);
    if (is_jpeg(file) && std::max(size.width, size.height) > max_jpeg_side)
        fail("cannot write {}: a side of a JPEG file has at most {} pixels", file.string(), max_jpeg_side);
}

}  // namespace

bool is_jpeg(const fs::path& file) {
    return lower_extension(file) == ".jpg" || lower_extension(file) == ".jpeg";
}

void require_room_for(const fs::path& file, Size size) {
    if (lower_extension(file) == ".png" || is_jpeg(file)) require_fit(file, size);
    // The other formats are compressed.
    const size_t min_bytes = lower_extension(file) == ".npy" ? sizeof(float) * size.area() : 1;
    std::error_code unknown;
    if (const uintmax_t free = fs::space(fs::absolute(link_target(file)).parent_path(), unknown).free; free < min_bytes)
        fail("cannot write {}: its disk has only {} free", file.string(), bytes_text(free));
}

void write_png(const fs::path& file, Size size, std::span<const uint8_t> rgba) {
    require_shape(file, size, 4, rgba.size());
    require_fit(file, size);
    write_file(file, encode_png(size, rgba));
}

void write_jpeg(const fs::path& file, Size size, std::span<const uint8_t> rgba) {
    require_shape(file, size, 4, rgba.size());
    require_fit(file, size);
    std::string bytes;
    try {
        bytes = encode_jpeg(size, rgba);
    } catch (const Error& error) {
        fail("cannot write {}: {}", file.string(), error.what());
    }
    write_file(file, bytes);
}

void write_exr(const fs::path& file, Size size, uint32_t channels, std::span<const float> values) {
    if (channels != 1 && channels != 3) fail("cannot write {}: it would have {} channels", file.string(), channels);
    write_exr(file, size, std::array{ExrLayer{{}, channels == 1 ? "Y" : "RGB", values}});
}

void write_exr(const fs::path& file, Size size, std::span<const ExrLayer> layers) {
    for (const ExrLayer& layer : layers)
        require_shape(file, size, static_cast<uint32_t>(layer.channels.size()), layer.values.size());
    AtomicFile output(file);
    encode_exr(size, layers, output);
    output.commit();
}

void write_npy(const fs::path& file, Size size, uint32_t channels, std::span<const float> values) {
    require_shape(file, size, channels, values.size());
    std::vector<uint64_t> shape{size.height, size.width};
    if (channels != 1) shape.push_back(channels);
    write_npy_file(file, "'<f4'", shape, bytes_of(values));
}

}  // namespace gnomon
