// fuzz PARSER CASES [SEED] loads damaged files. Each must be read or refused with an Error, quickly, in little memory
// and with no leak. The seed is GNOMON_SEED if none is given, or else a new one. The first line of output names it, and
// the folder that still holds the file after a failure.
#include <sys/time.h>
#include <unistd.h>

#include <fstream>
#include <random>

#include "engine/formats/epw/epw.h"
#include "engine/formats/load.h"
#include "engine/formats/ray_files.h"
#include "engine/scene/measures.h"
#include "engine/scene/validation.h"
#include "engine/study/files/sensor_file.h"
#include "engine/support/error.h"
#include "tests/fuzz/mutator.h"
#include "tests/fuzz/seeds.h"

// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" const char* __asan_default_options() {
    return "max_allocation_size_mb=128:hard_rss_limit_mb=1024:quarantine_size_mb=32:detect_leaks=1:handle_abort=1";
}

// assimp leaks nodes when it gives up on a file, so its leaks are suppressed.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" const char* __lsan_default_suppressions() {
    return "leak:libassimp";
}

namespace gnomon::test {
namespace {

namespace fs = std::filesystem;

/// Limits processor time, not wall time, so that a busy machine causes no failure. When the time runs out, the signal
/// ends the program.
void allow_seconds(time_t seconds) {
    const itimerval timer{{0, 0}, {seconds, 0}};
    setitimer(ITIMER_PROF, &timer, nullptr);
}

/// A scene that loads but is invalid counts as a bug in the parser, not as a refusal.
void check_promises(const Scene& scene) {
    try {
        validate(scene);
        validate(*scene.geometry);
    } catch (const Error& error) {
        throw std::logic_error(fmt::format("a scene was loaded, but {}", error.what()));
    }
}

void check_instances(const fs::path& file) {
    Scene scene = load_scene(file, {}, {Instancing::two_level, true});
    try {
        validate(scene);
        validate(*scene.geometry);
    } catch (const Error& error) {
        throw std::logic_error(error.what());
    }
    if (!scene.geometry->clips.empty()) scene.playhead = {0, 0.5};
    bounds_over_clip(scene);
}

void try_case(const fs::path& folder, const Seed& seed) {
    std::ofstream(folder / seed.name, std::ios::binary) << (seed.join ? seed.join(seed.parts) : seed.parts[0]);
    const fs::path file = folder / (seed.opened_through.empty() ? seed.name : seed.opened_through);
    allow_seconds(10);
    if (file.extension() == ".npy") {
        read_rays(file, dvec3(0));
    } else if (file.extension() == ".csv") {
        load_sensors(file);
    } else if (file.extension() == ".epw") {
        load_weather(file);
    } else {
        check_promises(load_scene(file));
        if (file.extension() == ".glb" || file.extension() == ".toml" || file.extension() == ".ifc")
            check_instances(file);
    }
}

void fuzz(const std::vector<Seed>& seeds, size_t cases, uint32_t number) {
    const fs::path folder = fs::temp_directory_path() / fmt::format("gnomon-fuzz-{}", getpid());
    fs::create_directory(folder);
    fmt::print(stderr, "Seed {}. Cases are written to {}\n", number, folder.string());
    for (const auto& [name, bytes] : make_neighbours()) std::ofstream(folder / name, std::ios::binary) << bytes;
    // Every seed must load, or most of its parser would go untested.
    for (const Seed& seed : seeds) try_case(folder, seed);

    Mutator mutator(number);
    size_t refused = 0;
    for (size_t index = 0; index < cases; ++index) {
        Seed seed = seeds[index % seeds.size()];
        for (size_t changes = 1 + mutator.below(2) * mutator.below(5); changes > 0; --changes) {
            mutator.mutate(seed.parts[mutator.below(4) == 0 ? seed.parts.size() - 1 : 0]);
        }
        try {
            try_case(folder, seed);
        } catch (const Error&) {
            ++refused;
        }
    }
    fs::remove_all(folder);
    fmt::print("{} cases: {} read, {} refused\n", cases, cases - refused, refused);
}

}  // namespace
}  // namespace gnomon::test

int main(int argc, char** argv) {
    const auto seeds = gnomon::test::make_seeds();
    if (argc < 3 || argc > 4 || !seeds.contains(argv[1])) {
        fmt::print(stderr, "Usage: fuzz obj|mtl|ply|stl|gltf|toml|npy|off|3mf|ifc|csv|epw CASES [SEED]\n");
        return 2;
    }
    const char* seed = argc == 4 ? argv[3] : std::getenv("GNOMON_SEED");
    gnomon::test::fuzz(seeds.at(argv[1]), std::stoul(argv[2]),
                       seed != nullptr ? static_cast<uint32_t>(std::stoul(seed)) : std::random_device()());
}
