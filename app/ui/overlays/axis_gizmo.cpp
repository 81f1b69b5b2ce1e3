#include <algorithm>

#include "app/ui/kit/drawing.h"
#include "app/ui/kit/system_text.h"
#include "app/ui/overlays/overlays.h"
#include "app/ui/state/actions.h"
#include "engine/study/upright.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

constexpr float gizmo_radius = 42;

/// One end of one axis.
struct Ball {
    int axis;
    dvec3 direction;
    dvec2 place;
    double depth;
    bool is_hot = false;

    bool is_positive() const { return direction[axis] > 0; }
};

Side side_toward(const dvec3& direction, const dvec3& zenith) {
    std::pair<double, Side> best(-HUGE_VAL, Side::top);
    for (size_t index = 0; index < side_names.size(); ++index) {
        const auto side = static_cast<Side>(index);
        best = std::max(best, {glm::dot(looking_from(side, {}, zenith, 0).eye, direction), side});
    }
    return best.second;
}

void follow_mouse(Ball& ball, const Ui& ui) {
    const std::string name = fmt::format("{}{:c}", ball.is_positive() ? '+' : '-', 'X' + ball.axis);
    const kit::Grip grip =
        kit::grip(name, ball.place, {px(18), px(18)},
                  fmt::format("Click to look from {0}.\nRight-click to stand the model with {0} up.", name));
    ball.is_hot = grip.hot;
    // If the camera already looks along this axis, the far end is hidden behind the near one, so a click flips the
    // view.
    if (grip.pressed)
        ui.emit(LookFrom{
            side_toward(ball.depth < -0.9999 ? -ball.direction : ball.direction, ui.settings.lighting.zenith)});
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) ui.emit(SetUpAxis{ball.direction});
}

void paint(const Ball& ball, const dvec2& middle) {
    ImDrawList* list = ImGui::GetWindowDrawList();
    const ImU32 ink = ball.is_hot ? color::text : ink_of_axis(ball.axis);
    const ImVec2 place = kit::point_of(ball.place);
    if (!ball.is_positive()) {
        list->AddCircleFilled(place, px(6), kit::faded(ink, 0.35F));
        return list->AddCircle(place, px(6), ink, 0, 1.2F * kit::ui_scale());
    }
    list->AddLine(kit::point_of(middle - 0.5), kit::point_of(ball.place - 0.5), ink, px(2));
    list->AddCircleFilled(place, px(9), ink);
    kit::Styled style;
    style.font(kit::Font::heading);
    const std::string letter(1, static_cast<char>('X' + ball.axis));
    kit::draw_text(kit::point_of(glm::round(ball.place - dvec2(kit::width_of(letter), ImGui::GetFontSize()) / 2.0)),
                   color::sunken, letter);
}

void draw_upright_button(const dvec2& top, const Ui& ui) {
    const dvec3 up = other_up(ui);
    const kit::Grip grip = kit::grip("Upright", top + dvec2(0, px(12)), {px(2 * gizmo_radius - 12), px(24)},
                                     "Does the model lie on its side? CAD programs and 3D printers have Z up, and most "
                                     "others Y.");
    kit::tag(top, {0.5F, 0}, up.z > 0 ? "Set Z up" : "Set Y up", grip.hot ? color::accent : color::text);
    if (grip.pressed) ui.emit(SetUpAxis{up});
}

}  // namespace

void draw_axis_gizmo(const Ui& ui) {
    const ImVec2 picture = kit::extent_of(ui.picture);
    if (std::min(picture.x, picture.y) < px(5 * gizmo_radius)) return;
    const kit::Scope scope("Axes");
    const dvec2 middle(picture.x - px(gizmo_radius + 10), px(gizmo_radius + 10));
    const Axes axes = axes_of(ui.settings.camera);
    std::vector<Ball> balls;
    for (int end = 0; end < 6; ++end) {
        dvec3 direction(0);
        direction[end / 2] = end % 2 == 0 ? 1 : -1;
        const dvec2 aside(glm::dot(direction, axes.right), -glm::dot(direction, axes.up));
        balls.push_back(
            {end / 2, direction, middle + double{px(gizmo_radius - 12)} * aside, glm::dot(direction, axes.forward)});
    }
    // The nearest ball gets the mouse first, and is painted last.
    std::stable_sort(balls.begin(), balls.end(), [](const Ball& a, const Ball& b) { return a.depth < b.depth; });
    for (Ball& ball : balls) follow_mouse(ball, ui);
    ImGui::GetWindowDrawList()->AddCircleFilled(kit::point_of(middle), px(gizmo_radius),
                                                kit::faded(color::panel, 0.55F), 48);
    for (auto ball = balls.rbegin(); ball != balls.rend(); ++ball) paint(*ball, middle);
    if (is_lone_model(ui.scene) && leaves_up_open(ui.scene))
        draw_upright_button(middle + dvec2(0, px(gizmo_radius + 6)), ui);
}

}  // namespace gnomon
