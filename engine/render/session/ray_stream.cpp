#include "engine/render/session/ray_stream.h"

#include <tbb/parallel_invoke.h>

namespace gnomon {

void RayStream::trace(size_t count, RayQuery query, const vec3& origin_error, const Stage& fill, const Stage& take) {
    if (count == 0) return;
    const Context& context = device_.compute().context;
    const Device& device = context.device();
    // A GPU needs many rays to fill it, while on a CPU a piece should finish soon.
    const size_t max_rays =
        std::min<size_t>({count, device.kind == DeviceKind::cpu ? 1U << 18U : 1U << 20U,
                          std::min(device.max_allocation, device.global_memory / 8) / sizeof(shared::RayRecord)});
    const size_t pieces = (count + max_rays - 1) / max_rays;
    for (size_t slot = 0; slot < std::min(pieces, slots_.size()); ++slot) {
        if (!slots_[slot] || slots_[slot]->capacity < max_rays) slots_[slot].emplace(context, max_rays);
    }
    rays_.reserve(context, max_rays, "the rays");
    hits_.reserve(context, max_rays, "the hits");
    const size_t hit_bytes =
        device_.device_scene().levels().is_two_level() ? sizeof(shared::Hit) : offsetof(shared::Hit, instance);
    const auto piece = [&](size_t index) {
        const size_t length = std::min(max_rays, count - index * max_rays);
        const Slot& slot = *slots_[index % 2];
        return Piece{index % 2, index * max_rays, slot.rays.as<shared::RayRecord>(length),
                     slot.hits.as<std::byte>(length * hit_bytes)};
    };

    fill(piece(0));
    for (size_t index = 0; index < pieces; ++index) {
        const auto on_device = [&] { trace(piece(index), query, origin_error); };
        const auto on_host = [&] {
            if (index > 0) take(piece(index - 1));
            if (index + 1 < pieces) fill(piece(index + 1));
        };
        pieces == 1 ? on_device() : tbb::parallel_invoke(on_host, on_device);
    }
    take(piece(pieces - 1));
}

void RayStream::trace(const Piece& piece, RayQuery query, const vec3& origin_error) {
    const Size size{static_cast<uint32_t>(piece.rays.size()), 1};
    const auto step = [&](const RayKernel& kernel) {
        return device_.prepare_rays(size, query, Traversal::bvh, {}, kernel);
    };
    const Coherence coherence = coherence_of(piece.rays, device_.bounds().diagonal());
    rays_.write(piece.rays);
    device_.launcher().run([&] {
        device_.launch(step({.pass = &pass::cast_rays, .coherence = coherence}), rays_, hits_, size.width,
                       vec4(origin_error, 0));
        device_.launch(step({.pass = &pass::recast_rays}), rays_, hits_, vec4(origin_error, 0));
    });
    hits_.read_as(piece.hits);
}

}  // namespace gnomon
