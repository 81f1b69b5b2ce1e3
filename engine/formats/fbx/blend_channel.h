#pragma once

#include "engine/formats/fbx/document.h"

namespace gnomon::fbx {

/// A blend channel's value at rest.
double deform_percent(const Object& channel);

/// One slider of a blend shape deformer. It passes through any in-between shapes on its way to its last shape.
struct BlendChannel {
    int64_t id;
    double percent;  ///< at rest
    /// For each shape, the percentage at which it alone has full weight.
    std::vector<double> full_percents;

    BlendChannel(const Object& channel, size_t shapes);

    /// Appends the weights of its shapes at that percentage.
    void append_weights(double at, std::vector<double>& weights) const;
};

}  // namespace gnomon::fbx
