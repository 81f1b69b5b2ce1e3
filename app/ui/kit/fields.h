#pragma once

#include <functional>
#include <span>
#include <vector>

#include "app/ui/kit/widgets.h"
#include "engine/scene/math.h"

// Rows of a label and something to edit. Each says whether the value changed, and lets only finite numbers in.
namespace gnomon::kit {

struct Range {
    double low = 0;
    double high = 1;
    const char* format = "%.2f";
    bool logarithmic = false;
    std::string caption;  ///< shows in place of the number, except while that is typed
};

bool slider_row(std::string_view label, double& value, const Range& range, std::string_view help);
bool slider_row(std::string_view label, float& value, const Range& range, std::string_view help);

bool switch_row(std::string_view label, bool& value, std::string_view help);

/// For an amount of any magnitude: dragging scales it. It is never negative.
bool amount_row(std::string_view label, double& value, std::string_view help);

/// `extent` is a length that is typical of it, which sets the speed of a drag and the decimals.
bool number_row(std::string_view label, double& value, double extent, std::string_view help);
bool vector_row(std::string_view label, dvec3& value, double extent, std::string_view help);

/// The colour is linear, and is shown in sRGB.
bool color_row(std::string_view label, vec3& value, std::string_view help);

/// The field takes that `share` of the right column.
bool text_row(std::string_view label, std::string& value, std::string_view help, float share = 1);

/// Is given what was typed, once the typing is over. It returns why that will not do, which then shows under the row,
/// or nothing.
using TextReader = std::function<std::string(std::string_view)>;

void typed_row(std::string_view label, const std::string& shown, const TextReader& read, std::string_view help);

/// A slider that shows its range's caption, and whose Ctrl+click leads to `read`. It is true only for a drag.
bool typed_slider_row(std::string_view label, double& value, const Range& range, const TextReader& read,
                      std::string_view help);

struct Option {
    std::string label;
    std::string help;
    std::string key;  ///< that picks it too
};

/// A list that drops down. Returns the option that was picked, which may be the `current` one. Each is a landmark under
/// its number.
std::optional<size_t> list_row(std::string_view label, std::span<const Option> options, size_t current,
                               std::string_view help);

// The same list, and a slider, with no label.
std::optional<size_t> list_field(std::string_view label, std::span<const Option> options, size_t current, float width,
                                 std::string_view help);
bool slider_field(std::string_view name, double& value, const Range& range, float width, std::string_view help);

/// A few buttons side by side, for an enumeration in the order of `options`.
std::optional<size_t> buttons_row(std::string_view label, std::span<const Option> options, size_t current,
                                  std::string_view help);

/// A whole number above 0, with no label. It changes only when the typing is over.
bool count_field(std::string_view name, uint32_t& value, float width, std::string_view help);

/// A line of a list, as tall as a button, that shows any text after a gap of `indent`.
bool list_item(std::string_view name, std::string_view words, bool selected, float width, float indent = 0,
               ImU32 ink = color::text);

}  // namespace gnomon::kit
