#include "engine/formats/polygons.h"

#include <algorithm>

#include "engine/formats/parallel.h"
#include "engine/support/error.h"

namespace gnomon {
namespace {

/// Positive for a left turn.
double turn(const dvec2& a, const dvec2& b, const dvec2& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Ear clipping. It also takes outlines that touch themselves, which is how faces with holes are written.
class Clipper {
public:
    void recut(std::span<uvec3> fan, const std::vector<dvec3>& positions) {
        flatten(fan, positions);
        dents_.clear();
        for (size_t corner = 0; corner < ring_.size(); ++corner) {
            if (turn_at(corner) <= 0) dents_.push_back(corner);
        }
        if (dents_.empty()) return;
        tests_ = 0;
        size_t corner = 1;
        for (size_t done = 0; done < fan.size(); ++done) {
            Corner& tip = ring_[find_ear(corner, ring_.size() - done)];
            fan[done] = {ring_[tip.previous].vertex, tip.vertex, ring_[tip.next].vertex};
            tip.clipped = true;
            ring_[tip.previous].next = tip.next;
            ring_[tip.next].previous = tip.previous;
            corner = tip.next;
        }
    }

private:
    struct Corner {
        uint32_t vertex;
        dvec2 point;
        size_t previous;
        size_t next;
        bool clipped;
    };

    /// Lays the face on the axis plane that it is nearest to, counter-clockwise.
    void flatten(std::span<const uvec3> fan, const std::vector<dvec3>& positions) {
        const dvec3& first = positions[fan[0].x];
        dvec3 normal(0);
        for (const uvec3& corners : fan) {
            normal += glm::cross(positions[corners.y] - first, positions[corners.z] - first);
        }
        int across = std::abs(normal.x) > std::abs(normal.y) ? 0 : 1;
        if (std::abs(normal.z) > std::abs(normal[across])) across = 2;
        const int x = (across + (normal[across] > 0 ? 1 : 2)) % 3;
        const int y = 3 - across - x;
        const size_t count = fan.size() + 2;
        ring_.clear();
        for (size_t at = 0; at < count; ++at) {
            const uint32_t vertex = at < 2 ? fan[0][static_cast<int>(at)] : fan[at - 2].z;
            const dvec3 point = positions[vertex] - first;
            ring_.push_back({vertex, {point[x], point[y]}, (at + count - 1) % count, (at + 1) % count, false});
        }
    }

    double turn_at(size_t corner) const {
        const Corner& tip = ring_[corner];
        return turn(ring_[tip.previous].point, tip.point, ring_[tip.next].point);
    }

    bool is_ear(size_t corner) {
        const dvec2& a = ring_[ring_[corner].previous].point;
        const dvec2& b = ring_[corner].point;
        const dvec2& c = ring_[ring_[corner].next].point;
        const double bend = turn(a, b, c);
        // A repeated corner or a spike encloses nothing, and would hide the true turn of its neighbours.
        if (bend == 0 && glm::dot(b - a, c - b) <= 0) return true;
        if (bend <= 0) return false;
        return std::none_of(dents_.begin(), dents_.end(), [&](size_t dent) {
            ++tests_;
            const dvec2& p = ring_[dent].point;
            return !ring_[dent].clipped && turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && p != a &&
                   p != b && p != c;
        });
    }

    /// An outline that crosses itself may have none; then any corner serves.
    size_t find_ear(size_t corner, size_t remaining) {
        constexpr size_t most_tests = 1'000'000'000;
        for (size_t tried = 0; tried < remaining && !is_ear(corner); ++tried) {
            corner = ring_[corner].next;
            if (++tests_ > most_tests) break;
        }
        if (tests_ > most_tests) {
            fail("a concave face of {} corners is too intricate to cut up; export triangles instead", ring_.size());
        }
        return corner;
    }

    std::vector<Corner> ring_;
    /// The corners that do not turn left. Only they can reach into an ear.
    std::vector<size_t> dents_;
    size_t tests_ = 0;
};

}  // namespace

void Polygons::recut_concave(Model& model) const {
    for_each_block(fans_.size(), 4096, [&](size_t begin, size_t end) {
        Clipper clipper;
        for (size_t index = begin; index < end; ++index) {
            const Fan& fan = fans_[index];
            clipper.recut(std::span(model.triangles).subspan(fan.first_triangle, fan.triangle_count), model.positions);
        }
    });
}

}  // namespace gnomon
