#include "engine/render/session/ray_stream.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <mutex>

namespace gnomon {
namespace {

/// The indices, in any order, of the few hits that `cast_rays` has marked for `recast_rays`.
std::vector<size_t> marked_hits_of(const RayStream::Piece& piece) {
    constexpr size_t grain = 16'384;
    std::vector<size_t> marked;
    std::mutex mutex;
    tbb::parallel_for(tbb::blocked_range<size_t>(0, piece.rays.size(), grain), [&](const auto& range) {
        std::vector<size_t> found;
        const size_t hit_bytes = piece.hits.size() / piece.rays.size();
        for (size_t i = range.begin(); i < range.end(); ++i) {
            float u = 0;
            std::memcpy(&u, &piece.hits[i * hit_bytes + offsetof(shared::Hit, u)], sizeof u);
            if (std::signbit(u)) found.push_back(i);
        }
        const std::lock_guard lock(mutex);
        marked.insert(marked.end(), found.begin(), found.end());
    });
    return marked;
}

}  // namespace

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
    hits_.reserve(context, max_rays * sizeof(shared::Hit), "the hits");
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

template <class... Arguments>
void RayStream::launch(const Piece& piece, RayQuery query, const RayKernel& kernel, const Arguments&... arguments) {
    const Size size{static_cast<uint32_t>(piece.rays.size()), 1};
    rays_.write(piece.rays);
    device_.launcher().run([&] {
        device_.launch(device_.prepare_rays(size, query, Traversal::bvh, {}, kernel), rays_, hits_, arguments...);
    });
    hits_.read_as(piece.hits);
}

void RayStream::trace(const Piece& piece, RayQuery query, const vec3& origin_error) {
    const Coherence coherence = coherence_of(piece.rays, device_.bounds().diagonal());
    launch(piece, query, {.pass = &pass::cast_rays, .coherence = coherence}, static_cast<uint32_t>(piece.rays.size()),
           vec4(origin_error, 0));

    const std::vector<size_t> marked = marked_hits_of(piece);
    if (marked.empty()) return;
    const size_t hit_bytes = piece.hits.size() / piece.rays.size();
    std::vector<shared::RayRecord> rays(marked.size());
    std::vector<std::byte> hits(marked.size() * hit_bytes);
    for (size_t i = 0; i < marked.size(); ++i) {
        rays[i] = piece.rays[marked[i]];
        std::memcpy(&hits[i * hit_bytes], &piece.hits[marked[i] * hit_bytes], hit_bytes);
    }
    hits_.write(hits);
    launch({.rays = rays, .hits = hits}, query, {.pass = &pass::recast_rays}, vec4(origin_error, 0));
    for (size_t i = 0; i < marked.size(); ++i)
        std::memcpy(&piece.hits[marked[i] * hit_bytes], &hits[i * hit_bytes], hit_bytes);
}

}  // namespace gnomon
