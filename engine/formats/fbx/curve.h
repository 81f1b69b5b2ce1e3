#pragma once

#include "engine/formats/fbx/document.h"

namespace gnomon::fbx {

/// An animation curve: one number as a function of time. Times are in the file's ticks.
class Curve {
public:
    explicit Curve(double constant) : keys_{{.value = static_cast<float>(constant)}} {}
    /// Reads an AnimationCurve that has keys. Throws if they are invalid.
    Curve(const Document& document, const Object& source);

    double at(double time) const;
    double first_time() const { return keys_.front().time; }
    double last_time() const { return keys_.back().time; }
    bool is_constant_at(double value) const;

private:
    enum class Interpolation : uint8_t { constant, constant_next, linear, cubic };

    struct Tangent {
        float slope = 0;          ///< per tick
        float weight = 1.0F / 3;  ///< the length of the Bézier handle in time, as a fraction of its segment
    };

    struct Key {
        double time = 0;
        float value = 0;
        Interpolation interpolation = Interpolation::constant;  ///< toward the next key
        Tangent in;
        Tangent out;
    };

    /// What happens before the first key or after the last.
    struct Extrapolation {
        int64_t type = 'C';        ///< Constant, Keep the slope, Repeat, Mirror, or repeat and Accumulate
        int64_t repetitions = -1;  ///< endless if negative
    };

    using Attributes = std::array<float, 4>;

    void set_interpolation(size_t index, uint32_t flags, const Attributes& attributes, double ticks_per_second);
    float auto_slope(size_t index, uint32_t flags, double bias, double ticks_per_second) const;
    /// The slopes of the straight lines from the previous key and to the next, which are 0 where there is no such key.
    std::pair<double, double> secants(size_t index) const;
    double interpolate(double time) const;

    std::vector<Key> keys_;
    Extrapolation before_;
    Extrapolation after_;
};

}  // namespace gnomon::fbx
