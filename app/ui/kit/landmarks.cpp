#include "app/ui/kit/landmarks.h"

#include <imgui.h>

namespace gnomon::kit {
namespace {

std::vector<Landmark> marks;
std::string path;

}  // namespace

void mark(std::string_view name) {
    if (!ImGui::IsItemVisible()) return;
    const ImVec2 corner = ImGui::GetItemRectMin();
    const ImVec2 size = ImGui::GetItemRectSize();
    marks.push_back({path + std::string(name), static_cast<int>(corner.x), static_cast<int>(corner.y),
                     static_cast<int>(size.x), static_cast<int>(size.y)});
}

const std::vector<Landmark>& landmarks() {
    return marks;
}

void forget_landmarks() {
    marks.clear();
}

Scope::Scope(std::string_view name) : outer_length_(path.size()) {
    path.append(name).push_back('/');
    // A hash, since ImGui reads "###" in a name as a command.
    ImGui::PushID(static_cast<int>(std::hash<std::string_view>()(name)));
}

Scope::~Scope() {
    ImGui::PopID();
    path.resize(outer_length_);
}

}  // namespace gnomon::kit
