#pragma once

#include <cstring>

#include "engine/compute/pinned_memory.h"
#include "engine/render/device/render_device.h"

namespace gnomon {

/// Traces any number of rays in double-buffered pieces. While the device traces one piece, the host consumes the
/// previous one and fills the next. A ray that starts or ends on a surface, within rounding, does not hit it there.
class RayStream {
public:
    struct Piece {
        size_t slot = 0;   ///< 0 or 1. A piece is consumed before its slot is filled again
        size_t first = 0;  ///< the index of its first ray among all rays
        std::span<shared::RayRecord> rays;
        std::span<std::byte> hits;

        shared::Hit hit(size_t index) const {
            // Without a TLAS, stored hits lack their last word, the instance.
            shared::Hit found{.instance = NO_INSTANCE};
            constexpr size_t narrow = offsetof(shared::Hit, instance);
            if (hits.size() == narrow * rays.size()) {
                std::memcpy(static_cast<void*>(&found), &hits[narrow * index], narrow);
            } else {
                std::memcpy(&found, &hits[sizeof found * index], sizeof found);
            }
            return found;
        }
    };
    using Stage = std::function<void(const Piece&)>;

    /// The device must outlive the stream.
    explicit RayStream(RenderDevice& device) : device_(device) {}

    /// `fill` writes a piece's rays, in the device's coordinates and with directions of about unit length, and `take`
    /// reads its hits. They run one at a time, on any thread, and can stop the stream by throwing. `origin_error`
    /// bounds, along each axis, the rounding that the origins had before they were moved to the device's coordinates.
    void trace(size_t count, RayQuery query, const vec3& origin_error, const Stage& fill, const Stage& take);

private:
    struct Slot {
        Slot(const Context& context, size_t count)
            : rays(context, count * sizeof(shared::RayRecord)),
              hits(context, count * sizeof(shared::Hit)),
              capacity(count) {}

        PinnedMemory rays;
        PinnedMemory hits;
        size_t capacity;
    };

    void trace(const Piece& piece, RayQuery query, const vec3& origin_error);

    RenderDevice& device_;
    std::array<std::optional<Slot>, 2> slots_;
    Buffer<shared::RayRecord> rays_;
    Buffer<shared::Hit> hits_;
};

}  // namespace gnomon
