#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gnomon::kit {

/// The visible rectangle of a widget in the window, in pixels. The name is the widget's path, such as "Camera/Eye/X".
struct Landmark {
    std::string name;
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

/// Registers the last item as a landmark, if it is visible.
void mark(std::string_view name);

/// The landmarks of the last frame.
const std::vector<Landmark>& landmarks();
void forget_landmarks();

/// While a scope exists, its name is part of every widget's ImGui ID and landmark.
class Scope {
public:
    explicit Scope(std::string_view name);
    ~Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

private:
    size_t outer_length_;
};

}  // namespace gnomon::kit
