#pragma once

#include <memory>

#include "engine/render/settings.h"
#include "kernels/common/frame_types.h"

namespace gnomon {

/// The sun positions and sky patches of a view that sums over days. Samples draw from them in proportion to their
/// weights, so the estimate is unbiased for any number of samples.
class MapSources {
public:
    /// The last few results are cached, because every sample and every legend asks for one.
    static std::shared_ptr<const MapSources> of(const Settings& settings, View view);

    /// Each sun's power is its Monte Carlo weight.
    std::vector<shared::Light> suns_of_sample(uint32_t sample) const;
    /// Roughly the largest value that a surface can get.
    double max_value() const { return max_value_; }
    /// Why the sources could not be listed. Empty if they could.
    const std::string& error() const { return error_; }

private:
    struct CacheKey {
        Study study;
        SunPlace place;
        dvec3 zenith;
        View view;

        bool operator==(const CacheKey&) const = default;
    };
    struct Source {
        vec3 direction;
        float order;
        double weight;
    };

    void list(const CacheKey& key);

    CacheKey key_;
    std::vector<Source> sources_;
    std::vector<double> cumulative_weights_;
    double max_value_ = 0;
    std::string error_;
};

}  // namespace gnomon
