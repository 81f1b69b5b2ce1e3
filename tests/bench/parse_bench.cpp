// parse_bench [MILLIONS]            times our parsers and assimp's on a mesh of so many triangles; 2 by default
// parse_bench MILLIONS FILE.ply     only writes that mesh, as binary PLY
#include <cstdio>
#include <cstdlib>

#include "engine/formats/finish/finish.h"
#include "engine/formats/formats.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/stopwatch.h"
#include "tests/formats/mesh_files.h"
#include "tests/support/scratch.h"

namespace gnomon::test {
namespace {

constexpr int repeats = 3;

/// Rolling hills, with the six decimals that exporters write.
Mesh hills(double millions) {
    Mesh mesh = floor_mesh(10, static_cast<uint32_t>(std::lround(std::sqrt(millions * 1e6 / 2))));
    for (dvec3& point : mesh.positions) {
        point.y = std::sin(point.x) * std::cos(point.z) + 0.1 * std::sin(9 * point.x + 7 * point.z);
        point = glm::round(turned(point, 0.1) * 1e6) / 1e6;
    }
    return mesh;
}

/// The time that `assimp info -r` itself reports for the import.
double assimp_ms(const std::filesystem::path& file) {
    // The name is passed through the environment, so that the shell interprets nothing in it.
    setenv("GNOMON_BENCH_FILE", file.c_str(), 1);
    FILE* output = popen(R"(assimp info "$GNOMON_BENCH_FILE" -r)", "r");
    if (output == nullptr) fail("cannot start assimp");
    double seconds = 0;
    for (std::array<char, 512> line{}; std::fgets(line.data(), line.size(), output) != nullptr;) {
        std::sscanf(line.data(), " import took approx. %lf", &seconds);
    }
    pclose(output);
    if (seconds == 0) fail("assimp gave no time for {}; is assimp-utils installed?", file.string());
    return 1000 * seconds;
}

void compare(std::string_view format, const std::filesystem::path& file) {
    std::vector<double> parsing;
    std::vector<double> finishing;
    std::vector<double> theirs;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        theirs.push_back(assimp_ms(file));
        const Stopwatch watch;
        Model model = read_model(file);
        parsing.push_back(watch.ms());
        const Scene scene = finish(std::move(model));
        finishing.push_back(watch.ms() - parsing.back());
    }
    double load = 0;
    getloadavg(&load, 1);
    fmt::print("{:<11}{:>6}{:>10.0f}{:>11.0f}{:>7.2f}{:>11.0f}{:>6.1f}\n", format, file_size(file) / 1'000'000,
               median(parsing), median(theirs), median(parsing) / median(theirs), median(finishing), load);
    remove(file);
}

void compare_all(const Mesh& mesh) {
    const Scratch folder;
    fmt::print("{} triangles, medians of {}\n", mesh.triangles.size(), repeats);
    fmt::print("format         MB  parse ms  assimp ms  ratio  finish ms  load\n");
    std::string obj = obj_text({mesh});
    // Without this line of the file, normals are generated, as they are for the other formats.
    obj.erase(obj.find("s off\n"), 6);
    compare("OBJ", folder.write("hills.obj", obj));
    compare("text PLY", folder.write("hills.ply", ply_file(mesh, Form::text)));
    compare("binary PLY", folder.write("hills.ply", ply_file(mesh, Form::binary)));
    compare("binary STL", folder.write("hills.stl", stl_file(mesh, Form::binary)));
}

}  // namespace
}  // namespace gnomon::test

int main(int argc, char** argv) try {
    using namespace gnomon::test;
    const double millions = argc > 1 ? std::atof(argv[1]) : 2;
    if (argc > 3 || !(millions >= 0.001 && millions <= 500)) gnomon::fail("Usage: parse_bench [MILLIONS [FILE.ply]]");
    if (argc == 3) {
        gnomon::write_file(argv[2], ply_file(hills(millions), Form::binary));
    } else {
        compare_all(hills(millions));
    }
} catch (const gnomon::Error& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
