#include <algorithm>

#include "app/panels/kit/widgets.h"
#include "app/panels/panels.h"

namespace gnomon {
namespace {

using kit::px;

/// What the sidebar and the status bar take.
Size chrome(const WindowState& state) {
    return {state.sidebar_shown ? static_cast<uint32_t>(px(340)) : 0, static_cast<uint32_t>(px(26))};
}

}  // namespace

Size window_around(Size picture, const WindowState& state) {
    return {picture.width + chrome(state).width, picture.height + chrome(state).height};
}

Size picture_within(Size window, const WindowState& state) {
    return {window.width - std::min(window.width, chrome(state).width),
            window.height - std::min(window.height, chrome(state).height)};
}

void draw_panels(WindowState& state, std::string_view banner) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const ImVec2 picture(static_cast<float>(state.picture.width), static_cast<float>(state.picture.height));
    if (state.sidebar_shown && picture.y > 0) {
        const kit::Area area("sidebar", {picture.x, 0}, {window.x - picture.x, picture.y}, {0, 0});
        draw_sidebar(state);
    }
    {
        kit::Styled style;
        style.color(ImGuiCol_WindowBg, kit::color::sunken);
        const kit::Area area("status", {0, picture.y}, {window.x, window.y - picture.y}, {px(12), px(5)});
        draw_status_bar(state);
    }
    if (state.question) {
        draw_question(state);
    } else if (state.files.browser) {
        draw_open_dialog(state);
    } else if (state.guide_shown) {
        draw_key_guide(state);
    } else if (state.picture.area() > 0) {
        if (state.legend_shown) draw_legends(state);
        if (state.tuning.map_shown && state.tab == "Tuning") draw_heat_map(state);
        draw_notices(state);
        draw_loading_card(state);
    }
    if (!banner.empty()) {
        const kit::Card card("banner", {picture.x / 2, picture.y / 2}, {0.5F, 0.5F}, window);
        kit::text(kit::fitted(banner, picture.x - px(48)));
    }
}

}  // namespace gnomon
