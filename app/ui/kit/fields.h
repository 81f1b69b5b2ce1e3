#pragma once

#include <functional>
#include <span>
#include <vector>

#include "app/ui/kit/widgets.h"
#include "engine/scene/math.h"

// Rows of a label and an editing widget. Each returns whether the value changed, and accepts only finite numbers.
namespace gnomon::kit {

struct Range {
    double low = 0;
    double high = 1;
    const char* format = "%.2f";
    bool logarithmic = false;
    std::string caption;  ///< shown in place of the number, except while the number is typed
};

bool slider_row(std::string_view label, double& value, const Range& range, std::string_view help);
bool slider_row(std::string_view label, float& value, const Range& range, std::string_view help);

bool switch_row(std::string_view label, bool& value, std::string_view help);

/// A row for a non-negative amount of any magnitude. Dragging changes it in proportion to its value.
bool amount_row(std::string_view label, double& value, std::string_view help);

/// `extent` is a typical magnitude of the value, which sets the speed of a drag and the number of decimals.
bool number_row(std::string_view label, double& value, double extent, std::string_view help);
bool vector_row(std::string_view label, dvec3& value, double extent, std::string_view help);

/// The colour is linear, and is shown in sRGB.
bool color_row(std::string_view label, vec3& value, std::string_view help);

/// The field takes that `fraction` of the right column.
bool text_row(std::string_view label, std::string& value, std::string_view help, float fraction = 1);

/// Receives the typed text when editing ends. It returns an error message, which is shown under the row, or an empty
/// string on success.
using TextReader = std::function<std::string(std::string_view)>;

void typed_row(std::string_view label, const std::string& shown, const TextReader& read, std::string_view help);

/// A slider that shows its range's caption. Ctrl+click opens a text field, whose text goes to `read`. Returns true only
/// for a drag.
bool typed_slider_row(std::string_view label, double& value, const Range& range, const TextReader& read,
                      std::string_view help);

struct Option {
    std::string label;
    std::string help;
    std::string key;  ///< the shortcut that also picks the option
};

/// A drop-down list. Returns the option that was picked, which may be the `current` one. Each option is a landmark,
/// named by its index.
std::optional<size_t> list_row(std::string_view label, std::span<const Option> options, size_t current,
                               std::string_view help);

// A drop-down list and a slider without a label.
std::optional<size_t> list_field(std::string_view label, std::span<const Option> options, size_t current, float width,
                                 std::string_view help);
bool slider_field(std::string_view name, double& value, const Range& range, float width, std::string_view help);

/// A few buttons side by side, for an enumeration in the order of `options`.
std::optional<size_t> buttons_row(std::string_view label, std::span<const Option> options, size_t current,
                                  std::string_view help);

/// A field for a positive integer, without a label. The value changes only when editing ends.
bool count_field(std::string_view name, uint32_t& value, float width, std::string_view help);

/// A list item as tall as a button, which shows arbitrary text after a gap of `indent`.
bool list_item(std::string_view name, std::string_view words, bool selected, float width, float indent = 0,
               ImU32 ink = color::text);

}  // namespace gnomon::kit
