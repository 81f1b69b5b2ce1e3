// What one row of the table of fields says. The rows themselves are in fields.cpp.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/scene/field_value.h"
#include "engine/settings/topics.h"

namespace gnomon {

/// What a number, or each number of a vector, may be.
struct Range {
    double min = -1e30;
    double max = 1e30;
    bool is_open = false;  ///< the two ends themselves are ruled out
    std::string_view wording = "a finite number";
    bool is_uniform = false;    ///< one number may stand for all three of a vector, as it always may for a colour
    bool is_direction = false;  ///< the vector must not be zero

    constexpr bool allows(double value) const {
        return is_open ? value > min && value < max : value >= min && value <= max;
    }
};

namespace allowed {
constexpr Range any_number;
constexpr Range direction{.is_direction = true};
constexpr Range non_negative{0, 1e30, false, "0 or more"};
constexpr Range positive{0, 1e30, true, "more than 0"};
constexpr Range fraction{0, 1, false, "from 0 to 1"};
constexpr Range stops{-64, 64, false, "from -64 to 64 stops"};
constexpr Range hour{0, 24, false, "from 0 to 24 hours"};
constexpr Range latitude{-90, 90, false, "from -90 to 90 degrees"};
constexpr Range longitude{-180, 180, false, "from -180 to 180 degrees"};
constexpr Range utc_offset{-24, 24, false, "from -24 to 24 hours"};
constexpr Range weather_shift{-1440, 1440, false, "from -1440 to 1440 minutes"};
}  // namespace allowed

/// How a value is spelled in a scene file and in an option.
enum class FieldType : uint8_t { flag, count, float32, float64, vector2, vector3, color, text, choice };

/// All that is known of a saved field, but for where it is in memory.
struct Field {
    std::string key;  ///< in the scene file, with its table's, such as "render.bounces"
    FieldType type = FieldType::text;
    Range range;
    std::vector<std::string_view> (*choices)() = nullptr;  ///< the names that a choice may take
    /// The generic reader and writer of scene files pass over it, as it has a spelling of its own.
    bool has_custom_syntax = false;

    std::string_view option;       ///< empty if it has none, or one that does more than set it
    std::string_view placeholder;  ///< for the option's value in the help; if empty, the choices are shown
    std::string_view help;
    uint32_t topics = topic::picture;
    std::optional<Range> option_range;  ///< if the option takes less than a file may hold
    bool is_for_paths = false;          ///< direct mode ignores it

    /// A field that is not undoable is saved too, but changing it does not mark the document as unsaved.
    bool is_undoable = true;
    /// Fields with the same tie only make sense together, so they are saved and merged as one.
    std::string_view tie;
    /// The tie of fields that are not undoable themselves, but are restored when this field is undone.
    std::string_view undone_with;
    /// The table that overrides this field while it exists, as a sun's `place` does its `direction`.
    std::string_view overridden_by;

    /// The part of the key before its dot, or empty.
    std::string_view table() const {
        const size_t dot = key.find('.');
        return std::string_view(key).substr(0, dot == std::string::npos ? 0 : dot);
    }
    /// The key within its table.
    std::string_view name() const { return std::string_view(key).substr(key.find('.') + 1); }
    const Range& range_of_option() const { return option_range ? *option_range : range; }
};

/// A field, and how to reach it in an `Owner`.
template <class Owner>
struct Row : Field {
    std::function<FieldValue(const Owner&)> get;
    /// An optional table, such as the ground, comes and goes with the value of its first row. Its other rows are
    /// ignored while it is absent.
    std::function<void(Owner&, const FieldValue&)> set;
};

}  // namespace gnomon
