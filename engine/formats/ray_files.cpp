#include "engine/formats/ray_files.h"

#include <fmt/ranges.h>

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
        const auto at = [&](size_t column) {
            const size_t index = array.column_major ? column * rays.size() + ray : ray * columns + column;
            return read_scalar(array.type, &array.data[index * size_of(array.type)], array.big_endian);
        };
        rays[ray] = {vec4(dvec3(at(0), at(1), at(2)) - origin, at(3)), vec4(at(4), at(5), at(6), at(7))};
    });
    return rays;
}

}  // namespace

std::vector<shared::RayRecord> read_rays(const std::filesystem::path& file, const dvec3& origin) {
    const std::string bytes = read_file(file);
    return in_file(file, [&] { return rays_of(parse_npy(bytes), origin); });
}

void write_hits(const std::filesystem::path& file, std::span<const shared::Hit> hits) {
    static_assert(sizeof(shared::Hit) == 16);
    write_npy_file(file, "[('t', '<f4'), ('u', '<f4'), ('v', '<f4'), ('primitive', '<i4')]", {hits.size()},
                   bytes_of(hits));
}

}  // namespace gnomon
