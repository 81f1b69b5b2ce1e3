// Times the loading of files that grow in two dimensions at once, at one size and at ten times that size. Each load
// runs in a new process, as a user's does, and is timed inside that process.
#include "engine/formats/load.h"
#include "engine/support/error.h"
#include "engine/support/stopwatch.h"
#include "tests/formats/mesh_files.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace gnomon::test {
namespace {

using Writer = std::function<std::filesystem::path(const Scratch&, size_t)>;

std::string triangle(size_t number) {
    return fmt::format("v {0} 0 0\nv {0} 1 0\nv {0} 0 1\nf -3/1 -2/1 -1/1\n", number);
}

/// A thousand objects for each `[[object]]` table.
Writer edits(const std::string& stem) {
    return [=](const Scratch& folder, size_t size) {
        std::string obj = "vt 0 0\n";
        std::string toml = "[[model]]\nfile = 'a.obj'\n";
        for (size_t at = 0; at < 10 * size; ++at) obj += fmt::format("o part{}\n", at) + triangle(at);
        for (size_t at = 0; at < size / 100; ++at)
            toml += fmt::format("[[object]]\nname = '{}{}'\ncasts_shadow = false\n", stem, at);
        folder.write("a.obj", obj);
        return folder.write("a.toml", toml);
    };
}

Writer textures(const std::string& stem) {
    return [=](const Scratch& folder, size_t size) {
        std::string obj = "mtllib a.mtl\nvt 0 0\n";
        std::string mtl;
        for (size_t at = 0; at < size; ++at) {
            obj += fmt::format("usemtl m{}\n", at) + triangle(at);
            mtl += fmt::format("newmtl m{0}\nmap_Kd {1}{0}.ppm\n", at, stem);
            folder.write(fmt::format("textures/image{}.ppm", at), "P6 1 1 255\nabc");
        }
        folder.write("a.mtl", mtl);
        return folder.write("a.obj", obj);
    };
}

/// Writes a hundred instances for each unit of `size`.
std::filesystem::path instances(const Scratch& folder, size_t size) {
    Dice dice(1);
    std::vector<vec3> places(100 * size);
    for (vec3& place : places) place = dice.in_cube(1000);
    return folder.write("a.glb", instanced_glb(ball(30, 0.2), places));
}

void compare(const std::string& program, std::string_view name, const Writer& write) {
    const std::array<Scratch, 2> folders;
    const std::array files{write(folders[0], 1000), write(folders[1], 10'000)};
    std::array<std::vector<double>, 2> times;
    for (size_t run = 0; run < 18; ++run) {
        Process loader({program, files[run % 2].string()});
        if (loader.status() != 0) throw Error(loader.messages());
        times[run % 2].push_back(std::stod(loader.output()));
    }
    fmt::print("{:<32}{:>9.1f}{:>9.1f}{:>7.1f}\n", name, median(times[0]), median(times[1]),
               median(times[1]) / median(times[0]));
}

}  // namespace
}  // namespace gnomon::test

int main(int argc, char** argv) try {
    using namespace gnomon::test;
    if (argc > 1) {
        const gnomon::Stopwatch watch;
        const gnomon::Scene scene = gnomon::load_scene(argv[1], {}, {gnomon::Instancing::automatic});
        fmt::print("{}\n", watch.ms());
        return 0;
    }
    const std::string program = std::filesystem::absolute(argv[0]);
    fmt::print("medians of 9                       1x, ms  10x, ms  ratio\n");
    compare(program, "tables that name objects", edits("part"));
    compare(program, "tables with stale names", edits("gone"));
    compare(program, "textures in another case", textures("Textures/IMAGE"));
    compare(program, "textures by a Windows path", textures(R"(C:\Work\Maps\image)"));
    compare(program, "textures that are missing", textures("gone"));
    compare(program, "instances", instances);
} catch (const gnomon::Error& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
