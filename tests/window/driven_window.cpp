#include "tests/window/driven_window.h"

#include <stb_image.h>

#include <algorithm>
#include <utility>

#include "engine/support/error.h"
#include "engine/support/files.h"
#include "tests/window/drop.h"

namespace gnomon::test {
namespace {

constexpr std::string_view scene_text = R"(format = 1
camera = { eye = [0, 0, 8], target = [0, 0, 0], fov = 60 }
sphere = [{ center = [0, 0, 0], radius = 1, color = [0.8, 0.2, 0.2] },
          { center = [0.9, 1.2, 1.1], radius = 0.3, color = [0.2, 0.8, 0.2] }]
light = [{ kind = "sun", direction = [1, 1.2, 1.5] }]
)";

Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::string output_of(const Words& command) {
    Process process(command);
    if (process.status() != 0) fail("{} {} failed: {}", command[0], command[1], process.messages());
    return process.output();
}

}  // namespace

Picture read_png(const std::filesystem::path& file) {
    int width = 0;
    int height = 0;
    const std::unique_ptr<uint8_t, void (*)(void*)> rgb(stbi_load(file.c_str(), &width, &height, nullptr, 3),
                                                        stbi_image_free);
    if (!rgb) fail("cannot read {}", file.string());
    const Size size{static_cast<uint32_t>(width), static_cast<uint32_t>(height)};
    return {size, {rgb.get(), rgb.get() + 3 * size.area()}};
}

int difference(const Picture& window, const Picture& picture) {
    int largest = 0;
    const size_t row = size_t{3} * picture.size.width;
    constexpr Size axes{96, 126};
    const bool has_axes = std::min(picture.size.width, picture.size.height) >= 210;
    for (size_t i = 0; i < picture.rgb.size(); ++i) {
        if (i % row + 3 * axes.width >= row && i / row < axes.height && has_axes) continue;
        const size_t in_window = i / row * 3 * window.size.width + i % row;
        largest = std::max(largest, std::abs(window.rgb.at(in_window) - picture.rgb[i]));
    }
    return largest;
}

Camera camera_in(const json& state) {
    const json& camera = state.at("camera");
    const auto point = [&](const char* key) {
        const auto xyz = camera.at(key).get<std::array<double, 3>>();
        return dvec3(xyz[0], xyz[1], xyz[2]);
    };
    return {point("eye"), point("target"), point("up"), camera.at("fov").get<double>()};
}

Words DrivenWindow::command(const Words& options, const std::filesystem::path& scene) const {
    Words words = Words{(scene.empty() ? scratch_.write("two spheres.toml", scene_text) : scene).string()} + options;
    const auto by_default = [&](const char* option, const char* value) {
        if (std::find(options.begin(), options.end(), option) == options.end()) words = words + Words{option, value};
    };
    // Tall enough for the sidebar, and few pixels to trace.
    by_default("--size", "300x600");
    by_default("--samples", "1");
    return words;
}

void DrivenWindow::start(const Words& options, const Words& environment) {
    std::filesystem::remove(scratch_ / "state.json");
    menu_bar_ = std::count(environment.begin(), environment.end(), "GNOMON_UI_SCALE=2") > 0 ? 64 : 32;
    const Words outputs = {"--json", "--screenshot", (scratch_ / "window.png").string()};
    program_ = std::make_unique<Process>(Words{tested_program()} + command(options) + outputs,
                                         environment + Words{"GNOMON_UI_STATE=" + (scratch_ / "state.json").string(),
                                                             "XDG_STATE_HOME=" + (scratch_ / ".state").string(),
                                                             "XDG_DATA_HOME=" + (scratch_ / ".data").string()});
}

void DrivenWindow::open(const Words& options, const Words& environment, bool wait_for_rest) {
    start(options, environment);
    wait_until([&](const json& state) { return state["frames"] > 0 && (state["idle"] == true || !wait_for_rest); });
    window_ = std::to_string(std::stoul(output_of({"xdotool", "search", "--onlyvisible", "--classname", "gnomon"})));
    xdotool({"windowfocus", "--sync", window_});
}

void DrivenWindow::open_file(const std::filesystem::path& file, const Words& options) {
    open(options);
    drop({file});
    settle([](const json& state) { return state["opened"] == 2 && state["loading"] == false; });
}

json DrivenWindow::outcome() {
    EXPECT_EQ(program_->status(), 0) << program_->messages();
    EXPECT_FALSE(program_->left_files());
    return json::parse(program_->output());
}

void DrivenWindow::ask_to_quit() {
    const auto asks = [&] {
        return json::parse(read_file(scratch_ / "state.json"))["widgets"].contains("Question/Discard");
    };
    xdotool({"key", "ctrl+q"});
    eventually([&] { return program_->has_ended() || asks(); });
    if (!program_->has_ended()) click("Question/Discard");
}

json DrivenWindow::quit() {
    ask_to_quit();
    return outcome();
}

std::string DrivenWindow::title() const {
    const std::string line = output_of({"xdotool", "getwindowname", window_});
    return line.substr(0, line.find('\n'));
}

json DrivenWindow::wait_until(const Condition& condition) {
    const std::filesystem::path file = scratch_ / "state.json";
    json state;
    const bool met = eventually([&] {
        if (program_->has_ended()) fail("the program ended with {}: {}", program_->status(), program_->messages());
        if (!std::filesystem::exists(file)) return false;
        state = json::parse(read_file(file));
        for (json& box : state["widgets"]) box[1] = box[1].get<int>() - menu_bar_;
        state["pointer"][1] = state["pointer"][1].get<double>() - menu_bar_;
        return condition(state);
    });
    if (!met) fail("the window never got there. Its state is {}", state.dump());
    return state;
}

json DrivenWindow::settle(const Condition& condition) {
    return wait_until([&](const json& state) { return state["idle"] == true && condition(state); });
}

json DrivenWindow::wait_for_widget(const std::string& name) {
    return wait_until([&](const json& state) { return state["widgets"].contains(name); })["widgets"][name];
}

void DrivenWindow::xdotool(const Words& words) {
    output_of(Words{"xdotool"} + words);
}

void DrivenWindow::point_at(int x, int y) const {
    xdotool({"mousemove", "--window", window_, std::to_string(x), std::to_string(y + menu_bar_)});
}

glm::ivec2 DrivenWindow::middle_of(const std::string& widget) {
    const auto box = wait_for_widget(widget).get<std::array<int, 4>>();
    return {box[0] + box[2] / 2, box[1] + box[3] / 2};
}

void DrivenWindow::drop(const std::vector<std::filesystem::path>& files) const {
    drop_files(std::stoul(window_), files);
}

void DrivenWindow::hover(const std::string& widget) {
    // The window takes events in order, so once it has seen this move it has laid itself out for all before it.
    for (glm::ivec2 middle = middle_of(widget);;) {
        glm::ivec2 place = middle;
        const auto has_seen = [&](const json& state) { return state["pointer"] == json{place.x, place.y}; };
        if (has_seen(wait_until([](const json&) { return true; }))) ++place.x;
        point_at(place.x, place.y);
        wait_until(has_seen);
        if (std::exchange(middle, middle_of(widget)) == middle) return;
    }
}

void DrivenWindow::click(const std::string& widget) {
    hover(widget);
    xdotool({"click", "1"});
}

void DrivenWindow::pick_from_menu(const Words& path) {
    std::string widget = "Menu";
    for (const std::string& name : path) click(widget += '/' + name);
}

void DrivenWindow::type_into(const std::string& widget, const std::string& text) {
    click(widget);
    xdotool({"key", "ctrl+a", "type", "--", text});
    xdotool({"key", "Return"});
}

void DrivenWindow::drag(int button, glm::ivec2 from, glm::ivec2 to) const {
    point_at(from.x, from.y);
    xdotool({"mousedown", std::to_string(button)});
    point_at(to.x, to.y);
    xdotool({"mouseup", std::to_string(button)});
}

void DrivenWindow::resize(Size window) const {
    xdotool({"windowsize", window_, std::to_string(window.width), std::to_string(window.height)});
}

Picture DrivenWindow::rendered(const Words& options, const std::filesystem::path& scene) const {
    const std::filesystem::path file = scratch_ / "render.png";
    output_of(Words{tested_program(), "render"} + command(options, scene) + Words{"-o", file.string()});
    return read_png(file);
}

Picture DrivenWindow::screenshot() const {
    Picture window = screenshot_with_menu_bar();
    window.size.height -= menu_bar_;
    window.rgb.erase(window.rgb.begin(), window.rgb.end() - static_cast<ptrdiff_t>(3 * window.size.area()));
    return window;
}

Picture DrivenWindow::screenshot_with_menu_bar() const {
    return read_png(scratch_ / "window.png");
}

}  // namespace gnomon::test
