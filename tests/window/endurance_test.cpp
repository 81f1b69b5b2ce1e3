// Random actions in the window. GNOMON_ACTIONS sets how many, and GNOMON_SEED which.
#include <gmock/gmock.h>

#include <fstream>
#include <regex>

#include "engine/support/stopwatch.h"
#include "tests/support/shapes.h"
#include "tests/window/driven_window.h"

namespace gnomon::test {
namespace {

uint32_t number_in(const char* variable, uint32_t otherwise) {
    const char* text = std::getenv(variable);
    return text != nullptr ? static_cast<uint32_t>(std::stoul(text)) : otherwise;
}

class Endurance : public DrivenWindow {
protected:
    int below(size_t end) { return static_cast<int>(dice.unit() * static_cast<double>(end)); }

    template <class List>
    auto one_of(const List& list) {
        return list.at(static_cast<size_t>(below(list.size())));
    }

    glm::ivec2 in_picture() { return {below(state["size"][0]), below(state["size"][1])}; }

    /// Any but those that write files, browse the disk or take minutes.
    void click_a_widget(const std::string& start) {
        static const std::regex spared(
            "File/|Question/Save|Save picture|Open|Recent|Tuner/(Sweep|Auto)|Export|CSV|JSON|Samples|Sky/Kind/Picture|"
            "Manual|New kernel|Examples/|Lessons/|Tuner/(Pin|Keep)");
        std::vector<std::array<int, 4>> boxes;
        for (const auto& [name, box] : state["widgets"].items()) {
            if (name.starts_with(start) && !std::regex_search(name, spared)) boxes.push_back(box);
        }
        if (boxes.empty()) return xdotool({"key", "Tab"});
        const std::array<int, 4> box = one_of(boxes);
        point_at(std::max(box[0] + below(box[2]), 0), box[1] + box[3] / 2);
        xdotool({"mousedown", "1", "mouseup", "1"});
        catch_up();
    }

    /// Opens a tab, and picks from one of its rows.
    void choose(const std::string& tab, const std::string& row) {
        xdotool({"key", "Escape"});
        click_a_widget("Tabs/" + tab);
        click_a_widget(row);
        click_a_widget(row);
    }

    void act() {
        static const Words keys{"p",
                                "1",
                                "1",
                                "1",
                                "2",
                                "4",
                                "9",
                                "0",
                                "shift+1",
                                "shift+8",
                                "shift+9",
                                "c",
                                "i",
                                "l",
                                "f",
                                "Home",
                                "w",
                                "a",
                                "Escape",
                                "Return",
                                "F1",
                                "ctrl+z",
                                "ctrl+shift+z",
                                "KP_7",
                                "KP_5",
                                "KP_4",
                                "x",
                                "m",
                                "k",
                                "h",
                                "alt+h",
                                "ctrl+a",
                                "Delete",
                                "g",
                                "v",
                                "n",
                                "alt+Left",
                                "alt+Right"};
        switch (below(16)) {
            case 0: return resize({static_cast<uint32_t>(300 + below(200)), static_cast<uint32_t>(1 + below(560))});
            case 1: return drop({one_of(files)});
            case 2: return choose("Device", below(2) == 0 ? "Device/" : "Route to the screen/");
            case 3: return choose("Tuning", "Work-group/");
            case 4:
            case 5: return drag(1 + below(3), in_picture(), in_picture());
            case 6: return xdotool({"click", "--repeat", "2", "--delay", "1", below(2) == 0 ? "4" : "5"});
            case 7: return click_a_widget("Picture");
            case 8:
            case 9:
            case 10: return xdotool({"key", "--delay", "0", one_of(keys)});
            case 11: return click_a_widget("Tabs/");
            default: return click_a_widget("");
        }
    }

    /// Events are taken in order, so once the window has seen this one it has seen all before it.
    void catch_up() {
        mark = 1 + mark % 50;
        point_at(mark, 0);
        state = wait_until([&](const json& now) { return now["pointer"] == json{mark, 0}; });
    }

    double resident_mb() {
        std::ifstream file("/proc/" + std::to_string(program().id()) + "/statm");
        double pages = 0;
        file >> pages >> pages;
        return pages * 4096 / 1e6;
    }

    /// Makes the seed's actions, and returns the memory after each.
    std::vector<double> resident_over(uint32_t actions) {
        dice = Dice(number_in("GNOMON_SEED", 1));
        std::vector<double> memory;
        for (catch_up(); memory.size() < actions; memory.push_back(resident_mb())) {
            act();
            catch_up();
            for (const std::string notice : state["notices"]) {
                EXPECT_THAT(notice, testing::Not(testing::ContainsRegex("CL_|OpenGL|cannot be|device fail|failing")))
                    << "after action " << memory.size();
            }
            for (const char* key : {"device", "present", "view", "mode", "work_group", "file", "size", "probe"})
                visited[key].insert(state[key].dump());
        }
        return memory;
    }

    Dice dice{0};
    std::map<std::string, std::set<std::string>> visited;
    std::vector<std::filesystem::path> files{scratch().write("ball.obj", obj_text({ball(12, 0.1), floor_mesh(2)})),
                                             scratch().write("soup.obj", obj_text({soup(200, 0.3, 1)})),
                                             scratch().write("cut.obj", "v 0 0 0\nf 1 2 3\n"),
                                             scratch() / "two spheres.toml"};
    json state;
    int mark = 0;
};

TEST_F(Endurance, RandomActionsLeaveNoErrorAndNoGrowingMemory) {
    const uint32_t actions = number_in("GNOMON_ACTIONS", 100);
    Words environment{"POCL_DEVICES=pthread pthread", "OPENCL_LAYERS=" GNOMON_LAYER, "GNOMON_LAYER_SHARING=1"};
    // PoCL's compiler takes some 200 MB for good when it first runs. With nothing cached, that is at the start.
    environment.push_back("XDG_CACHE_HOME=" + (scratch() / "cache").string());
    // glibc keeps freed memory in an arena for each thread, and which thread compiles a kernel varies between runs.
    environment.emplace_back("MALLOC_ARENA_MAX=1");
    open({"--size", "120x560"}, environment);
    // A leak comes back whenever the actions do. A cost that is paid once, such as the first run of one of a driver's
    // compilers, can fall on any action, but not in every round.
    std::optional<double> allowed;
    double growth = HUGE_VAL;
    for (int round = 0; round < 3 && !(growth < allowed); ++round) {
        const std::vector<double> memory = resident_over(actions);
        const auto quarter = [&](size_t which) {
            return median({&memory[which * actions / 4], memory.data() + (which + 1) * actions / 4});
        };
        std::cout << "median MB in each quarter: " << quarter(0) << ' ' << quarter(1) << ' ' << quarter(2) << ' '
                  << quarter(3) << '\n';
        // Caches fill up at first, so the first quarter does not count.
        const double settled = std::min(quarter(1), quarter(2));
        allowed = allowed.value_or(0.1 * settled);
        growth = quarter(3) - settled;
    }
    EXPECT_LT(growth, allowed);
    for (const auto& [key, values] : visited) std::cout << values.size() << " values of " << key << '\n';
    EXPECT_GT(visited["view"].size(), 1U);
    // The last action may have left a question open.
    while (state["widgets"].contains("Question/Cancel")) {
        xdotool({"key", "Escape"});
        catch_up();
    }
    resize({500, 560});
    wait_until([](const json& now) { return now["size"][1] > 500; });
    ask_to_quit();
    EXPECT_EQ(program().status(), 0) << program().messages();
}

}  // namespace
}  // namespace gnomon::test
