#include "app/ui/kit/landmarks.h"

#include <imgui.h>

#include <algorithm>

namespace gnomon::kit {
namespace {

std::vector<Landmark> marks;
std::string path;

}  // namespace

void mark(std::string_view name) {
    if (!ImGui::IsItemVisible()) return;
    const ImDrawList& list = *ImGui::GetWindowDrawList();
    const float left = std::max(ImGui::GetItemRectMin().x, list.GetClipRectMin().x);
    const float top = std::max(ImGui::GetItemRectMin().y, list.GetClipRectMin().y);
    const float right = std::min(ImGui::GetItemRectMax().x, list.GetClipRectMax().x);
    const float bottom = std::min(ImGui::GetItemRectMax().y, list.GetClipRectMax().y);
    marks.push_back({path + std::string(name), static_cast<int>(left), static_cast<int>(top),
                     static_cast<int>(right - left), static_cast<int>(bottom - top)});
}

const std::vector<Landmark>& landmarks() {
    return marks;
}

void forget_landmarks() {
    marks.clear();
}

Scope::Scope(std::string_view name) : outer_length_(path.size()) {
    path.append(name).push_back('/');
    // Push a hash, because ImGui treats "###" in a name specially.
    ImGui::PushID(static_cast<int>(std::hash<std::string_view>()(name)));
}

Scope::~Scope() {
    ImGui::PopID();
    path.resize(outer_length_);
}

}  // namespace gnomon::kit
