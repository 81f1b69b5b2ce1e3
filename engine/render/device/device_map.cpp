#include "engine/render/device/device_map.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <numbers>

#include "engine/render/device/cdf.h"
#include "engine/render/device/panorama_suns.h"

namespace gnomon {
namespace {

using std::numbers::pi;

/// sin(theta) at the centre of a row of an equirectangular map that has `rows` rows, counted from the top.
double sin_theta_at(size_t row, size_t rows) {
    return std::sin(pi * (static_cast<double>(row) + 0.5) / static_cast<double>(rows));
}

/// Box-filters the map down to a coarser grid: the mean of `texel(index)` over each cell and `margin` texels around it.
template <class Texel>
std::vector<vec3> cell_means(Size size, const Texel& texel, Size grid, int64_t margin) {
    const int64_t width = size.width;
    const int64_t height = size.height;
    std::vector<vec3> means(grid.area());
    tbb::parallel_for(size_t{0}, means.size(), [&](size_t cell) {
        const auto column = static_cast<int64_t>(cell % grid.width);
        const auto row = static_cast<int64_t>(cell / grid.width);
        const auto end_of = [&](int64_t index, int64_t texels, int64_t cells) {
            return ((index + 1) * texels + cells - 1) / cells + margin;
        };
        dvec3 sum(0);
        double count = 0;
        for (int64_t y = row * height / grid.height - margin; y < end_of(row, height, grid.height); ++y) {
            for (int64_t x = column * width / grid.width - margin; x < end_of(column, width, grid.width);
                 ++x, ++count) {
                sum += texel(std::clamp<int64_t>(y, 0, height - 1) * width + (x + width) % width);
            }
        }
        means[cell] = sum / count;
    });
    return means;
}

std::vector<vec3> cell_means(const EnvironmentMap& map, Size grid, int64_t margin) {
    return cell_means(
        map.size, [&](size_t index) { return map.texels[index]; }, grid, margin);
}

/// The cosine-weighted mean radiance around each of the six axis directions, in the order that
/// kernels/common/path_types.h gives.
std::vector<vec4> ambient_terms_of(Size size, std::span<const vec4> texels, bool without_suns) {
    constexpr Size grid{64, 32};
    const auto texel = [&](size_t index) { return vec3(texels[index]) * (without_suns ? texels[index].w : 1); };
    const std::vector<vec3> means = cell_means(size, texel, grid, 0);
    std::vector<vec4> terms;
    for (int side = 0; side < AMBIENT_CUBE_FACES; ++side) {
        dvec3 sum(0);
        double weights = 0;
        for (size_t cell = 0; cell < means.size(); ++cell) {
            const size_t row = cell / grid.width;
            const double sine = sin_theta_at(row, grid.height);
            const dvec3 direction =
                direction_on_map(grid, static_cast<double>(cell % grid.width) + 0.5, static_cast<double>(row) + 0.5);
            const double weight = sine * std::max(side % 2 == 0 ? direction[side / 2] : -direction[side / 2], 0.0);
            sum += weight * dvec3(means[cell]);
            weights += weight;
        }
        terms.emplace_back(sum / weights, 0);
    }
    return terms;
}

}  // namespace

DeviceMap::DeviceMap(const Context& context, std::shared_ptr<const EnvironmentMap> map)
    : source(std::move(map)), size(source->size) {
    const uint64_t max_bytes = std::min(context.device().max_allocation, context.device().global_memory / 8);
    while ((MAP_AMBIENT_TEXELS + size.area()) * sizeof(vec4) > max_bytes && size.area() > 1)
        size = {(size.width + 1) / 2, (size.height + 1) / 2};
    const EnvironmentMap reduced{{}, size, size == source->size ? std::vector<vec3>() : cell_means(*source, size, 0)};
    const EnvironmentMap& shown = size == source->size ? *source : reduced;

    std::vector<vec4> all(MAP_AMBIENT_TEXELS + size.area());
    const std::span own = std::span(all).subspan(MAP_AMBIENT_TEXELS);
    std::transform(shown.texels.begin(), shown.texels.end(), own.begin(),
                   [](const vec3& texel) { return vec4(texel, 1); });
    PanoramaSuns found = find_suns(shown);
    suns = std::move(found.suns);
    for (const size_t index : found.texels) own[index].w = 0;
    std::copy_n(ambient_terms_of(size, own, false).begin(), AMBIENT_CUBE_FACES, all.begin());
    std::copy_n(ambient_terms_of(size, own, true).begin(), AMBIENT_CUBE_FACES, all.begin() + AMBIENT_CUBE_FACES);
    texels = {context, all, "the environment"};

    // A look-up interpolates between neighbouring texels, so a cell's weight includes the texels around it. Otherwise
    // the pdf could be 0 where the radiance is not.
    grid = {std::min(size.width, 1024U), std::min(size.height, 512U)};
    std::vector<double> weights;
    for (const vec3& mean : cell_means(shown, grid, 1))
        weights.push_back(luminance(mean) * sin_theta_at(weights.size() / grid.width, grid.height));
    std::vector<float> cdf_values;
    std::vector<double> rows(grid.height);
    for (size_t row = 0; row < rows.size(); ++row)
        rows[row] = append_cdf(std::span(weights).subspan(row * grid.width, grid.width), cdf_values);
    mean_luminance = static_cast<float>(append_cdf(rows, cdf_values) * pi / 2 / static_cast<double>(grid.area()));
    cdf = {context, cdf_values, "the environment's table"};
}

}  // namespace gnomon
