#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gnomon::kit {

/// Where the visible part of a widget lies in the window, in pixels. Its name is its path, such as "Camera/Eye/X".
struct Landmark {
    std::string name;
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

/// Names the item that was drawn last, if it can be seen.
void mark(std::string_view name);

/// Those of the last frame.
const std::vector<Landmark>& landmarks();
void forget_landmarks();

/// While it lives, its name is part of every widget's ImGui ID and landmark.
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
