#pragma once

#include <functional>

#include "app/ui/kit/fields.h"

namespace gnomon::kit {

/// Buttons that fill the rest of the line, each as wide as its label needs. Returns the one that was pressed.
std::optional<size_t> button_strip(std::span<const Option> options, size_t current);

/// Lines as tall as a button, each in the scope of its number. Beyond `most_shown` they scroll, and follow `current`.
void scrolling_list(size_t count, size_t most_shown, size_t current, const std::function<void(size_t)>& draw_line);

/// The same in a box of that height, however many lines there are. Nothing around it moves as they come and go.
void fixed_list(size_t count, float height, size_t current, const std::function<void(size_t)>& draw_line);
float height_of_lines(float lines);

/// An open or a closed eye, on a quiet square button.
bool eye_button(std::string_view name, bool is_open, std::string_view help);

/// A coloured dot at the start of the last item, which was a `list_item` with room for it.
void bullet(ImU32 ink);
/// Or, after that gap, a triangle that says whether what it holds is listed.
void disclosure(bool is_open, float indent);
/// Words at its end.
void suffix(std::string_view words, ImU32 ink);

}  // namespace gnomon::kit
