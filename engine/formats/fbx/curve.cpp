#include "engine/formats/fbx/curve.h"

#include <algorithm>
#include <bit>

#include "engine/support/error.h"

namespace gnomon::fbx {
namespace {

// The bits of KeyAttrFlags.
constexpr uint32_t key_constant = 0x2;
constexpr uint32_t key_cubic = 0x8;
constexpr uint32_t key_constant_next = 0x100;
constexpr uint32_t key_tcb = 0x200;
constexpr uint32_t key_user_tangents = 0x400;
constexpr uint32_t key_clamp = 0x1000;
constexpr uint32_t key_time_independent = 0x2000;
constexpr uint32_t key_clamp_progressive = 0x4000;
constexpr uint32_t key_weighted_out = 0x1000000;
constexpr uint32_t key_weighted_next_in = 0x2000000;

float narrowed(double number) {
    if (!(std::abs(number) <= std::numeric_limits<float>::max())) fail("a key is not a finite number");
    return static_cast<float>(number);
}

std::vector<float> key_attributes(const Document& document, const Record& record) {
    std::vector<float> attributes;
    if (document.has_integer_key_attributes()) {
        for (const int64_t bits : record.integers())
            attributes.push_back(std::bit_cast<float>(static_cast<uint32_t>(bits)));
    } else {
        for (const double number : record.numbers()) attributes.push_back(static_cast<float>(number));
    }
    return attributes;
}

double bezier(double a, double b, double c, double d, double t) {
    const double s = 1 - t;
    return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d);
}

}  // namespace

Curve::Curve(const Document& document, const Object& source) {
    const std::vector<int64_t> times = source["KeyTime"].integers();
    const std::vector<double> values = source["KeyValueFloat"].numbers();
    if (times.empty() || times.size() != values.size())
        fail("a curve has {} values for {} keys", values.size(), times.size());
    if (!std::is_sorted(times.begin(), times.end())) fail("a curve's times fall");
    keys_.reserve(times.size());
    for (size_t key = 0; key < times.size(); ++key)
        keys_.push_back({static_cast<double>(times[key]), narrowed(values[key])});

    // The flags and attributes are run-length encoded.
    const std::vector<int64_t> lengths = source["KeyAttrRefCount"].integers();
    const std::vector<int64_t> flags = source["KeyAttrFlags"].integers();
    std::vector<float> attributes = key_attributes(document, source["KeyAttrDataFloat"]);
    attributes.resize(4 * flags.size());
    const double ticks_per_second = document.ticks_per_second();
    size_t key = 0;
    for (size_t run = 0; run < std::min(lengths.size(), flags.size()); ++run) {
        const float* own = &attributes[4 * run];
        for (int64_t left = lengths[run]; left > 0 && key < keys_.size(); --left)
            set_interpolation(key++, static_cast<uint32_t>(flags[run]), {own[0], own[1], own[2], own[3]},
                              ticks_per_second);
    }
    // Keys that state no interpolation are linear.
    for (; key < keys_.size(); ++key) set_interpolation(key, 0, {}, ticks_per_second);

    const auto extrapolation = [](const Record& record) {
        // The type is a letter, which a text file writes as it is.
        const Value type = record["Type"].value();
        const bool is_letter = type.bytes.size() == 1;
        return Extrapolation{is_letter ? type.bytes[0] : type.integer(),
                             record["Repetition"] ? record["Repetition"].value().integer() : -1};
    };
    before_ = extrapolation(source["Pre-Extrapolation"]);
    after_ = extrapolation(source["Post-Extrapolation"]);
}

std::pair<double, double> Curve::secants(size_t index) const {
    const auto secant = [](const Key& from, const Key& to) {
        return to.time > from.time ? (double{to.value} - from.value) / (to.time - from.time) : 0;
    };
    return {index > 0 ? secant(keys_[index - 1], keys_[index]) : 0,
            index + 1 < keys_.size() ? secant(keys_[index], keys_[index + 1]) : 0};
}

/// A key's attributes are its out-slope, the next key's in-slope, and the weights of those two tangents. An automatic
/// tangent has its bias in place of its slope, and a TCB key has its tension, continuity and bias instead.
void Curve::set_interpolation(size_t index, uint32_t flags, const Attributes& attributes, double ticks_per_second) {
    Key& key = keys_[index];
    Tangent unused;
    Tangent& next_in = index + 1 < keys_.size() ? keys_[index + 1].in : unused;
    const auto [left, right] = secants(index);
    if ((flags & key_constant) != 0) {
        key.interpolation = (flags & key_constant_next) != 0 ? Interpolation::constant_next : Interpolation::constant;
        return;
    }
    if ((flags & key_cubic) == 0) {
        key.interpolation = Interpolation::linear;
        key.out.slope = next_in.slope = narrowed(right);
        return;
    }
    key.interpolation = Interpolation::cubic;
    if ((flags & key_tcb) != 0) {
        // Kochanek and Bartels, "Interpolating Splines with Local Tension, Continuity, and Bias Control", 1984.
        const auto [tension, continuity, bias, padding] = attributes;
        const double scale = (1.0 - tension) / (index == 0 || index + 1 == keys_.size() ? 1 : 2);
        const double behind = scale * (1 + bias) * left;
        const double ahead = scale * (1 - bias) * right;
        key.in.slope = narrowed(behind * (1 - continuity) + ahead * (1 + continuity));
        key.out.slope = narrowed(behind * (1 + continuity) + ahead * (1 - continuity));
        return;
    }
    // The two weights share one float's bits, in ten-thousandths.
    const auto weights = std::bit_cast<uint32_t>(attributes[2]);
    const auto weight = [](uint32_t bits) { return std::min(static_cast<float>(bits) / 10'000, 1.0F); };
    if ((flags & key_weighted_out) != 0) key.out.weight = weight(weights & 0xFFFFU);
    if ((flags & key_weighted_next_in) != 0) next_in.weight = weight(weights >> 16U);
    next_in.slope = narrowed(attributes[1] / ticks_per_second);
    if ((flags & key_user_tangents) != 0) {
        key.out.slope = narrowed(attributes[0] / ticks_per_second);
        return;
    }
    if (index > 0 && keys_[index - 1].interpolation == Interpolation::cubic)
        key.in.slope = auto_slope(index, flags, -key.in.slope * ticks_per_second / 100, ticks_per_second);
    key.out.slope = auto_slope(index, flags, attributes[0] / 100.0, ticks_per_second);
}

/// A bias of 1 turns the tangent toward the next key, and one of -1 toward the previous key. Beyond 5 it
/// also steepens the tangent outright.
float Curve::auto_slope(size_t index, uint32_t flags, double bias, double ticks_per_second) const {
    const Key& key = keys_[index];
    const double span_before = index > 0 ? key.time - keys_[index - 1].time : 0;
    const double span_after = index + 1 < keys_.size() ? keys_[index + 1].time - key.time : 0;
    const auto [left, right] = secants(index);
    const bool is_end = span_before == 0 || span_after == 0;
    if ((flags & key_clamp_progressive) != 0 && is_end) return 0;
    if ((flags & key_clamp) != 0 && (is_end ? left + right == 0 : left == 0 || right == 0)) return 0;
    // Catmull-Rom's slope.
    double slope = is_end ? left + right : (left * span_before + right * span_after) / (span_before + span_after);
    if ((flags & key_time_independent) == 0) {
        if (!is_end) slope = (left + right) / 2;
        const double turn = is_end ? 0 : (bias > 0 ? right : left) - slope;
        const double excess = std::max(std::abs(bias) - 5, 0.0);
        const double direction = std::abs(turn) * ticks_per_second > 1e-5 ? turn : bias;
        slope += std::abs(bias) * turn + std::copysign(40 * excess * excess, direction) / ticks_per_second;
    }
    if ((flags & key_clamp_progressive) == 0) return narrowed(slope);
    // Neither handle may overshoot the neighbouring key's value.
    if (left * slope <= 0 || right * slope <= 0) return 0;
    const double limit = std::min(std::abs(left) / key.in.weight, std::abs(right) / key.out.weight);
    return narrowed(std::clamp(slope, -limit, limit));
}

double Curve::interpolate(double time) const {
    const auto next =
        std::partition_point(keys_.begin(), keys_.end(), [&](const Key& key) { return key.time <= time; });
    if (next == keys_.begin()) return next->value;
    const Key& key = *std::prev(next);
    if (next == keys_.end() || time == key.time || key.interpolation == Interpolation::constant) return key.value;
    if (key.interpolation == Interpolation::constant_next) return next->value;
    const double span = next->time - key.time;
    const double fraction = (time - key.time) / span;
    if (key.interpolation == Interpolation::linear) return glm::mix<double>(key.value, next->value, fraction);
    // Time is a Bézier curve too if the tangents are weighted. It is monotonic, so bisection inverts it.
    double t = fraction;
    if (key.out.weight != Tangent().weight || next->in.weight != Tangent().weight) {
        t = 0.5;
        for (double step = 0.25; step > 1e-12; step /= 2)
            t += bezier(0, key.out.weight, 1.0 - next->in.weight, 1, t) < fraction ? step : -step;
    }
    return bezier(key.value, key.value + span * key.out.weight * key.out.slope,
                  next->value - span * next->in.weight * next->in.slope, next->value, t);
}

double Curve::at(double time) const {
    const Key& first = keys_.front();
    const Key& last = keys_.back();
    const double period = last.time - first.time;
    const bool is_before = time < first.time;
    if (period == 0 || (!is_before && time <= last.time)) return interpolate(time);
    const auto [type, repetitions] = is_before ? before_ : after_;
    const Key& end = is_before ? first : last;
    if (type == 'K') return end.value + (time - end.time) * (is_before ? first.out : last.in).slope;
    if ((type != 'R' && type != 'M' && type != 'A') || repetitions == 0) return end.value;

    double distance = std::abs(time - end.time);
    double cycle = std::floor(distance / period) + 1;
    if (repetitions > 0) cycle = std::min(cycle, static_cast<double>(repetitions));
    distance = std::min(distance - (cycle - 1) * period, period);
    const bool is_mirrored = type == 'M' && std::fmod(cycle, 2) == 1;
    const double value = interpolate(is_before == is_mirrored ? first.time + distance : last.time - distance);
    return type == 'A' ? value + (is_before ? -cycle : cycle) * (double{last.value} - first.value) : value;
}

bool Curve::is_constant_at(double value) const {
    return std::all_of(keys_.begin(), keys_.end(),
                       [&](const Key& key) { return key.value == static_cast<float>(value); });
}

}  // namespace gnomon::fbx
