#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/formats/ifc/step.h"
#include "engine/formats/limits.h"

namespace gnomon::ifc {

constexpr double full_turn = 2 * std::numbers::pi;

/// The sizes of a project's units of length and of angle.
struct Units {
    double metres = 1;
    double radians = 1;
};

class BooleanCache;

/// The state of reading one shape. Lengths stay in the file's unit.
class Context {
public:
    explicit Context(const Units& file_units) : units(file_units), sagitta(1e-3 / file_units.metres) {}

    /// The number of chords for an arc.
    int steps_for(double angle, double radius) const {
        const double step = radius > sagitta ? 2 * std::acos(1 - sagitta / radius) : full_turn;
        const double steps = std::abs(angle) / std::clamp(step, full_turn / 360, full_turn / 24);
        return static_cast<int>(std::fmin(std::fmax(std::ceil(steps - 1e-9), 1), 360));
    }

    /// Returns `read()`, and refuses an entity that contains itself or repeats its parts without bound.
    template <class Read>
    auto within(const Value& entity, const Read& read) {
        if (++depth_ > limits::nesting)
            entity.refuse("it is part of itself, or lies more than {} deep", limits::nesting);
        spend(entity, 1);
        auto result = read();
        --depth_;
        return result;
    }

    /// Counts parts or points that the file does not list one by one.
    void spend(const Value& entity, size_t count) {
        if ((spent_ += count) > limits::generated_points)
            entity.refuse("its shape takes more than the limit of {} points", limits::generated_points);
    }

    Units units;
    double sagitta;          ///< how far a chord may lie from its curve
    size_t failed_cuts = 0;  ///< the operands of booleans that had to be passed over
    BooleanCache* booleans = nullptr;

private:
    size_t depth_ = 0;
    size_t spent_ = 0;
};

}  // namespace gnomon::ifc
