#include "engine/formats/finish/fans.h"

#include <atomic>
#include <bit>
#include <numeric>

#include "engine/formats/parallel.h"

namespace gnomon {
namespace {

uint64_t hash_of(const vec3& position) {
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; ++axis) {
        // Adding zero turns -0 into 0.
        hash = (hash ^ std::bit_cast<uint32_t>(position[axis] + 0.0F)) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32U;
    }
    return hash;
}

}  // namespace

std::vector<uint32_t> weld(const std::vector<vec3>& positions) {
    // A lock-free hash table with open addressing. A slot holds a vertex's index + 1, or 0 while it is free.
    std::vector<std::atomic<uint32_t>> table(std::bit_ceil(positions.size() + positions.size() / 2 + 1));
    const size_t mask = table.size() - 1;
    std::vector<uint32_t> welded(positions.size());
    for_each_index(positions.size(), [&](size_t vertex) {
        const auto entry = static_cast<uint32_t>(vertex + 1);
        size_t slot = hash_of(positions[vertex]) & mask;
        uint32_t held = 0;
        while (!table[slot].compare_exchange_strong(held, entry) && positions[held - 1] != positions[vertex]) {
            slot = (slot + 1) & mask;
            held = 0;
        }
        // The lowest vertex wins, whichever thread came first.
        while (held > entry && !table[slot].compare_exchange_weak(held, entry)) {
        }
        welded[vertex] = static_cast<uint32_t>(slot);
    });
    for_each_index(welded.size(), [&](size_t vertex) { welded[vertex] = table[welded[vertex]] - 1; });
    return welded;
}

VertexFans::VertexFans(const Geometry& geometry) {
    const std::vector<uint32_t> welded = weld(geometry.positions);
    starts_.resize(welded.size() + 1);
    corners_.resize(3 * geometry.triangles.size());
    const auto start_for = [&](size_t corner) -> uint32_t& {
        return starts_[welded[geometry.triangles[corner / 3][static_cast<int>(corner % 3)]]];
    };
    for (size_t corner = 0; corner < corners_.size(); ++corner) ++start_for(corner);
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (size_t corner = corners_.size(); corner-- > 0;) corners_[--start_for(corner)] = static_cast<uint32_t>(corner);
}

}  // namespace gnomon
