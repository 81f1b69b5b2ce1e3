#pragma once

#include "engine/formats/fbx/curve.h"
#include "engine/formats/model.h"

namespace gnomon::fbx {

/// A curve that drives one number of a node's transform, or a blend channel's DeformPercent.
struct Track {
    size_t property = 0;  ///< for a node, an index into `transform_properties`
    int axis = 0;
    std::shared_ptr<const Curve> curve;
};

/// An animation stack. Its times are in ticks.
struct Clip {
    std::string name;
    double start = 0;
    double stop = 0;
    double ticks_per_second = 1;
    /// By the ID of the node or the blend channel.
    std::unordered_map<int64_t, std::vector<Track>> tracks;

    double seconds() const { return (stop - start) / ticks_per_second; }
    /// The tick at that many seconds into the clip.
    double time_at(double elapsed) const;
    std::span<const Track> tracks_of(int64_t id) const;
};

/// Reads the clips that animate a node or a blend shape. One that cannot be played right is left out with a warning.
/// If `obstacle` is not empty, it is the reason why none can.
std::vector<Clip> read_clips(const Document& document, const std::string& obstacle, Warnings& warnings);

}  // namespace gnomon::fbx
