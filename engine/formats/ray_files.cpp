#include "engine/formats/ray_files.h"

#include <fmt/ranges.h>

#include <cstring>

#include "engine/formats/in_file.h"
#include "engine/formats/npy.h"
#include "engine/formats/parallel.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

std::vector<shared::RayRecord> rays_of(const NpyArray& array, const dvec3& origin) {
    constexpr size_t columns = 8;
    if (array.shape.size() != 2 || array.shape[1] != columns) {
        fail("its shape is ({}), but rays are N x 8: origin, t_min, direction, t_max", fmt::join(array.shape, ", "));
    }
    std::vector<shared::RayRecord> rays(array.shape[0]);
    for_each_index(rays.size(), [&](size_t ray) {
        const auto at = [&](size_t column) { return array.at(ray, column); };
        rays[ray] = {vec4(dvec3(at(0), at(1), at(2)) - origin, at(3)), vec4(at(4), at(5), at(6), at(7))};
    });
    return rays;
}

}  // namespace

std::vector<shared::RayRecord> read_rays(const std::filesystem::path& file, const dvec3& origin) {
    const std::string bytes = read_file(file);
    return in_file(file, [&] { return rays_of(parse_npy(bytes), origin); });
}

void write_hits(const std::filesystem::path& file, std::span<const shared::Hit> hits, bool is_wide,
                const std::function<uint64_t(const shared::Hit&)>& number_of) {
    const size_t floats = 3 * sizeof(float);
    const size_t size = floats + (is_wide ? sizeof(int64_t) : sizeof(int32_t));
    std::string bytes(hits.size() * size, 0);
    for_each_index(hits.size(), [&](size_t index) {
        // On a little-endian processor, the first four bytes of the 64-bit number are the 32-bit number.
        const uint64_t number = hits[index].primitive < 0 ? UINT64_MAX : number_of(hits[index]);
        std::memcpy(&bytes[index * size], &hits[index], floats);
        std::memcpy(&bytes[index * size + floats], &number, size - floats);
    });
    write_npy_file(file,
                   fmt::format("[('t', '<f4'), ('u', '<f4'), ('v', '<f4'), ('primitive', '<i{}')]", size - floats),
                   {hits.size()}, bytes);
}

}  // namespace gnomon
