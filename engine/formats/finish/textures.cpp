#include "engine/formats/finish/textures.h"

#include <atomic>

#include "engine/formats/parallel.h"
#include "engine/support/encoding.h"

namespace gnomon {
namespace {

struct Job {
    bool wanted = false;
    std::optional<Texture> texture;
    Warnings warnings;
    int texture_index = -1;
};

std::vector<Job> plan_jobs(size_t count, Scene& scene, const Geometry& geometry) {
    std::vector<Job> jobs(count);
    const auto want = [&](uint32_t material) {
        for (const TextureSlot* slot : slots_of(scene.materials[material])) {
            if (slot->texture >= 0) jobs[slot->texture].wanted = true;
        }
    };
    for (const Part& part : geometry.parts) want(part.material);
    for (const Sphere& sphere : scene.spheres) want(sphere.material);
    return jobs;
}

AlphaMode alpha_mode_of(const Texture& texture) {
    constexpr int margin = 8;
    size_t transparent = 0;
    size_t partial = 0;
    for (size_t at = 3; at < texture.rgba.size(); at += 4) {
        if (texture.rgba[at] < UINT8_MAX - margin) ++(texture.rgba[at] < margin ? transparent : partial);
    }
    // An alpha channel that is all zeros was never filled in.
    if (transparent + partial == 0 || transparent == texture.size.area()) return AlphaMode::opaque;
    // Partial alpha along an outline is only antialiasing, so it still counts as a mask.
    return 2 * partial > texture.size.area() - transparent ? AlphaMode::blend : AlphaMode::mask;
}

}  // namespace

void infer_alpha_modes(std::span<const uint32_t> materials, Scene& scene, const Geometry& geometry) {
    if (materials.empty()) return;
    std::vector<AlphaMode> modes(geometry.textures.size());
    for_each_block(modes.size(), 1,
                   [&](size_t index, size_t) { modes[index] = alpha_mode_of(geometry.textures[index]); });
    for (const uint32_t index : materials) {
        Material& material = scene.materials[index];
        if (material.alpha_mode == AlphaMode::opaque && material.color_map.texture >= 0)
            material.alpha_mode = modes[material.color_map.texture];
    }
}

void decode_textures(const std::vector<TextureSource>& sources, Scene& scene, Geometry& geometry,
                     const Progress& progress) {
    std::vector<Job> jobs = plan_jobs(sources.size(), scene, geometry);
    std::atomic<size_t> started = 0;
    for_each_block(jobs.size(), 1, [&](size_t index, size_t) {
        progress.report(static_cast<double>(started++) / static_cast<double>(jobs.size()), "Decoding textures");
        Job& job = jobs[index];
        if (job.wanted) job.texture = try_to_decode(sources[index], job.warnings);
    });
    for (Job& job : jobs) {
        scene.warnings.insert(scene.warnings.end(), job.warnings.begin(), job.warnings.end());
        if (!job.texture) continue;
        job.texture_index = static_cast<int>(geometry.textures.size());
        job.texture->name = readable(job.texture->name);
        geometry.textures.push_back(std::move(*job.texture));
    }
    for (Material& material : scene.materials) {
        for (TextureSlot* slot : slots_of(material)) {
            if (slot->texture >= 0) slot->texture = jobs[slot->texture].texture_index;
        }
    }
}

}  // namespace gnomon
