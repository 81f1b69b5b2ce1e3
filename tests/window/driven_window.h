#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "engine/scene/camera.h"
#include "tests/present/virtual_display.h"
#include "tests/support/process.h"
#include "tests/support/program.h"

namespace gnomon::test {

using nlohmann::json;

/// RGB, top row first.
struct Picture {
    Size size;
    std::vector<uint8_t> rgb;

    std::array<int, 3> at(size_t x, size_t y) const {
        const size_t first = 3 * (y * size.width + x);
        return {rgb.at(first), rgb.at(first + 1), rgb.at(first + 2)};
    }
};

Picture read_png(const std::filesystem::path& file);
/// The largest difference in any channel between `picture` and the top left corner of `window`, but for the axes
/// that the window draws over its picture.
int difference(const Picture& window, const Picture& picture);

Camera camera_in(const json& state);

/// Starts the real program on a display of its own, and works it with real mouse and key events. The scene is a
/// sphere of radius 1 at the origin, with a small one that casts a shadow on it, seen from (0, 0, 8).
///
/// Positions are in pixels from the picture's top left corner, under the menu bar: those that the methods take, those
/// in the states that they return, and those in `screenshot`.
class DrivenWindow : public testing::Test {
protected:
    using Condition = std::function<bool(const json&)>;

    /// Starts the window, and waits for its first finished picture.
    void open(const Words& options = {}, const Words& environment = {}, bool wait_for_rest = true);
    /// The same, and then drops that file on it.
    void open_file(const std::filesystem::path& file, const Words& options = {});
    /// Starts the window, for a run that ends by itself.
    void start(const Words& options, const Words& environment = {});
    /// Waits for the end, expects success, and returns what --json printed.
    json outcome();
    /// Presses Ctrl+Q, and gives up what is unsaved.
    void ask_to_quit();
    /// The same, and then its `outcome`.
    json quit();
    std::string title() const;

    /// The first state that meets the condition. Throws if the program ends first, or takes minutes.
    json wait_until(const Condition& condition);
    /// Waits until the condition holds and the window idles.
    json settle(const Condition& condition);
    json wait_for_widget(const std::string& name);

    static void xdotool(const Words& words);
    void point_at(int x, int y) const;
    glm::ivec2 middle_of(const std::string& widget);
    /// Brings the pointer over it, wherever the events before have moved it to.
    void hover(const std::string& widget);
    void click(const std::string& widget);
    void pick_from_menu(const Words& path);
    void type_into(const std::string& widget, const std::string& text);
    void drag(int button, glm::ivec2 from, glm::ivec2 to) const;
    void resize(Size window) const;
    void drop(const std::vector<std::filesystem::path>& files) const;

    /// What `gnomon render` makes of the same scene, or of another.
    Picture rendered(const Words& options, const std::filesystem::path& scene = {}) const;
    Picture screenshot() const;
    Picture screenshot_with_menu_bar() const;
    const Scratch& scratch() const { return scratch_; }
    Process& program() { return *program_; }

private:
    Words command(const Words& options, const std::filesystem::path& scene = {}) const;

    VirtualDisplay display_{{1600, 1600}};
    Scratch scratch_;
    std::unique_ptr<Process> program_;
    std::string window_;
    int menu_bar_ = 0;  ///< its height
};

}  // namespace gnomon::test
