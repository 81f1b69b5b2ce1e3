#include "engine/formats/finish/textures.h"

#include <atomic>

#include "engine/formats/parallel.h"
#include "engine/formats/text/encoding.h"

namespace gnomon {
namespace {

struct Job {
    bool wanted = false;
    std::optional<Texture> texture;
    Warnings warnings;
    int number = -1;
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

}  // namespace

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
        job.number = static_cast<int>(geometry.textures.size());
        job.texture->name = readable(job.texture->name);
        geometry.textures.push_back(std::move(*job.texture));
    }
    for (Material& material : scene.materials) {
        for (TextureSlot* slot : slots_of(material)) {
            if (slot->texture >= 0) slot->texture = jobs[slot->texture].number;
        }
    }
}

}  // namespace gnomon
