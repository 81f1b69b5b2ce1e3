#include "engine/render/device/texel_pool.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cstring>
#include <span>

#include "engine/support/text.h"

namespace gnomon {
namespace {

Size halved(Size size) {
    return {std::max(size.width / 2, 1U), std::max(size.height / 2, 1U)};
}

uint64_t mip_chain_texels(Size size) {
    return size.area() + (size.area() > 1 ? mip_chain_texels(halved(size)) : 0);
}

/// Makes the next mip level. Colours are averaged as squares, which approximates averaging in linear space. They are
/// weighted by alpha, so that the invisible colour in a cut-out's holes does not bleed in.
void downsample(const uint8_t* from, Size size, bool is_color, uint8_t* to) {
    const Size small = halved(size);
    for (size_t y = 0; y < small.height; ++y) {
        for (size_t x = 0; x < small.width; ++x) {
            vec4 sum(0);
            float weights = 0;
            for (size_t corner = 0; corner < 4; ++corner) {
                const size_t row = std::min<size_t>(2 * y + corner / 2, size.height - 1);
                const uint8_t* bytes =
                    from + 4 * (row * size.width + std::min<size_t>(2 * x + corner % 2, size.width - 1));
                const vec3 value(bytes[0], bytes[1], bytes[2]);
                const float weight = is_color ? static_cast<float>(bytes[3]) + 1 : 1;
                sum += vec4(weight * (is_color ? value * value : value), bytes[3]);
                weights += weight;
            }
            const vec3 mean = vec3(sum) / weights;
            const vec4 texel = vec4(is_color ? glm::sqrt(mean) : mean, sum.a / 4) + 0.5F;
            for (int channel = 0; channel < 4; ++channel) *to++ = static_cast<uint8_t>(texel[channel]);
        }
    }
}

void write_mip_chain(const Texture& texture, Size wanted, bool is_color, uint32_t* texels) {
    std::vector<uint8_t> reduced;
    const uint8_t* top = texture.rgba.data();
    Size size = texture.size;
    for (; size != wanted; size = halved(size)) {
        std::vector<uint8_t> next(4 * halved(size).area());
        downsample(top, size, is_color, next.data());
        reduced = std::move(next);
        top = reduced.data();
    }
    std::memcpy(texels, top, 4 * size.area());
    for (auto* level = reinterpret_cast<uint8_t*>(texels); size.area() > 1; size = halved(size)) {
        downsample(level, size, is_color, level + 4 * size.area());
        level += 4 * size.area();
    }
}

}  // namespace

TexelPool pool_textures(const Scene& scene, uint64_t max_bytes) {
    const std::vector<Texture>& textures = scene.geometry->textures;
    TexelPool pool;
    uint64_t total = 0;
    for (const Texture& texture : textures) {
        pool.places.push_back({0, texture.size});
        total += mip_chain_texels(texture.size);
    }
    const uint64_t wanted = total;
    const uint64_t max_texels = std::clamp<uint64_t>(max_bytes / 4, textures.size(), UINT32_MAX);
    while (total > max_texels) {
        Size& largest = std::max_element(pool.places.begin(), pool.places.end(), [](const auto& a, const auto& b) {
                            return a.size.area() < b.size.area();
                        })->size;
        total -= largest.area();
        largest = halved(largest);
    }
    if (total < wanted) {
        pool.warning = fmt::format("The textures need {} and the device has room for {}, so the largest were reduced.",
                                   bytes_text(4 * wanted), bytes_text(max_bytes));
    }

    std::vector<bool> is_color(textures.size());
    for (const Material& material : scene.materials) {
        for (const TextureSlot* slot :
             {&material.color_map, &material.emission_map, &material.specular_color_map, &material.sheen_map}) {
            if (slot->texture >= 0) is_color.at(slot->texture) = true;
        }
    }
    uint32_t next = 0;
    for (TexelPool::Place& place : pool.places) {
        place.first = next;
        next += static_cast<uint32_t>(mip_chain_texels(place.size));
    }
    pool.texels.resize(total);
    tbb::parallel_for(size_t{0}, textures.size(), [&](size_t i) {
        write_mip_chain(textures[i], pool.places[i].size, is_color[i], pool.texels.data() + pool.places[i].first);
    });
    return pool;
}

}  // namespace gnomon
