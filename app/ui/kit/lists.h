#pragma once

#include <functional>

#include "app/ui/kit/fields.h"

namespace gnomon::kit {

/// Buttons that fill the rest of the line, each as wide as its label needs. Returns the one that was pressed.
std::optional<size_t> button_strip(std::span<const Option> options, size_t current);

/// A list of lines as tall as a button, each in a scope named by its index. With more than `max_shown` lines, the list
/// scrolls and keeps `current` in view.
void scrolling_list(size_t count, size_t max_shown, size_t current, const std::function<void(size_t)>& draw_line);

/// Like `scrolling_list`, but of a fixed height, so that nothing around the list moves when lines are added or removed.
void fixed_list(size_t count, float height, size_t current, const std::function<void(size_t)>& draw_line);
float height_of_lines(float lines);

/// A flat square button that shows an open or a closed eye.
bool eye_button(std::string_view name, bool is_open, std::string_view help);

/// Draws a coloured dot at the start of the last item, which must be a `list_item` with room for it.
void bullet(ImU32 ink);
/// Draws a disclosure triangle on the last item, after `indent`, to show whether the item is expanded.
void disclosure(bool is_open, float indent);
/// Draws text at the right end of the last item.
void suffix(std::string_view words, ImU32 ink);

}  // namespace gnomon::kit
