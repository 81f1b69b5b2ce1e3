#pragma once

#include <fmt/format.h>

#include <optional>
#include <string>
#include <string_view>

#include "app/ui/kit/landmarks.h"
#include "app/ui/kit/theme.h"

// Text is shown literally, and is never read as a format string or an ID. A button's label must come from the program,
// never from the user.
namespace gnomon::kit {

/// An ImGui window at a fixed position, behind everything that floats. It is current until the object is destroyed.
class Area {
public:
    Area(const char* name, const ImVec2& corner, const ImVec2& size, const ImVec2& padding, ImGuiWindowFlags flags = 0);
    ~Area();
    Area(const Area&) = delete;
    Area& operator=(const Area&) = delete;
};

/// A window that floats over the picture, with its `pivot` (from 0 to 1 on each axis) at `position` in the
/// picture. It is as large as its content, and scrolls beyond `largest`. A `passive` card has less padding, and lets
/// mouse input through.
class Card {
public:
    Card(const char* name, const ImVec2& position, const ImVec2& pivot, const ImVec2& largest, bool passive = false);
    ~Card();
    Card(const Card&) = delete;
    Card& operator=(const Card&) = delete;
};

/// A scrolling part of the current window, of that height, or of all the remaining height for 0. Nothing in it shifts
/// under the pointer: the scroll bar's space is always reserved, and content that gets shorter leaves a gap at the end.
class Pane {
public:
    Pane(const char* name, float height, const ImVec2& padding = {0, 0});
    ~Pane();
    Pane(const Pane&) = delete;
    Pane& operator=(const Pane&) = delete;

private:
    ImGuiID scrolls_;  ///< the key under which the parent stores whether the pane scrolls
    ImGuiStorage* storage_;
};

void heading(std::string_view title, std::string_view help);

/// A heading, and the scope of the widgets under it.
class Section : Scope {
public:
    Section(std::string_view title, std::string_view help);
};

void text(std::string_view words, ImU32 ink = color::text, Font font = Font::body);
/// Wraps at `width`, or by default at the edge.
void paragraph(std::string_view words, ImU32 ink = color::dim, float width = 0, Font font = Font::body);
/// Draws text aligned to the right edge of the window or the table's cell.
void right_text(std::string_view words, ImU32 ink = color::text, Font font = Font::body);
/// Puts text on one line, and truncates it with an ellipsis if it is wider than `width` in the current font.
std::string elided(std::string_view words, float width);
/// Like `elided`, but removes the start of the text.
std::string elided_at_start(std::string_view words, float width);
float width_of(std::string_view words);

/// Shows a tooltip for the last item, once the pointer has rested on it. With `beside`, it lies to the left of the
/// current window, so that it covers none of the item's neighbours. Returns whether it shows.
bool tooltip(std::string_view help, bool beside = false);
/// The seconds until a tooltip is due, if the last frame had one waiting.
std::optional<double> tooltip_wait();

/// A `chosen` button stands out from the others in its row. Width 0 fits the label.
bool button(std::string_view label, std::string_view help, float width = 0, bool chosen = false);
/// A flat square button with a cross.
bool cross_button(std::string_view name, std::string_view help);
/// The width that each of `count` items needs for them to fill the rest of the line.
float item_width_for(size_t count);

/// Puts a label in the left column. The next item fills the right one.
void row_label(std::string_view label, std::string_view help);
/// Writes a unit between the label and the field of the last row.
void unit_mark(std::string_view unit);
void value_row(std::string_view label, std::string_view value, std::string_view help, ImU32 ink = color::text);

/// Such as "0.42 ms" or "118 ms".
std::string ms_text(double ms);
/// Such as "262,267".
std::string count_text(uint64_t count);

}  // namespace gnomon::kit
