#pragma once

#include "engine/render/settings.h"
#include "kernels/common/frame_types.h"

namespace gnomon {

/// The sky of a view that sums over days. Its samples draw from it by weight, so that any number of them is unbiased.
class MapSources {
public:
    /// Each thread keeps the last for each view, as every sample and every legend asks.
    static const MapSources& of(const Settings& settings, View view);

    /// Each has in its power what it stands for.
    std::vector<shared::Light> suns_of_sample(uint32_t sample) const;
    /// About the most that a surface can get.
    double most() const { return most_; }
    /// Why there are none, if that is so.
    const std::string& error() const { return error_; }

private:
    struct Question {
        Study study;
        SunPlace place;
        dvec3 zenith;

        bool operator==(const Question&) const = default;
    };
    struct Source {
        vec3 direction;
        float order;
        double weight;
    };

    void list(const Question& question, View view);

    std::optional<Question> question_;
    std::vector<Source> sources_;
    std::vector<double> cdf_;
    double most_ = 0;
    std::string error_;
};

}  // namespace gnomon
