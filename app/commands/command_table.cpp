#include "app/commands/command_table.h"

#include "app/commands/commands.h"

namespace gnomon {
namespace {

// clang-format off
constexpr uint32_t scene_topics = topic::general | topic::tracing | topic::camera | topic::lights | topic::objects |
                           topic::pose | topic::transport | topic::kernel;
constexpr uint32_t frame_topics = scene_topics | topic::launch | topic::picture | topic::study;

const auto commands = std::to_array<CommandInfo>({
    {"", "An interactive ray tracer on OpenCL. With no command it opens a window on SCENE.",
     "gnomon model.glb --sun 0.3,1,0.15", frame_topics | topic::window, true, run_window},
    {"render", "Write a picture; no display is needed",
     "gnomon render model.glb -o picture.png --size 1920x1080 --eye -11,2,0", frame_topics | topic::render, true, run_render},
    {"trace", "Trace the rays of a NumPy file",
     "gnomon trace model.ply --rays rays.npy --hits hits.npy --repeat 9 --json",
     topic::general | topic::tracing | topic::launch | topic::objects | topic::pose | topic::trace, true, run_trace},
    {"tune", "Find and store the fastest launch settings for a device",
     "gnomon tune model.glb --size 1920x1080 -o trials.csv", scene_topics | topic::tune, true, run_tune},
    {"probe", "Say why a pixel is lit or dark, or what your kernel did there",
     "gnomon probe model.glb --pixel 640,360 --sun 0.3,1,0.15", frame_topics | topic::probe, true, run_probe},
    {"audit", "Look for faults in a model that spoil its shadows",
     "gnomon audit model.glb --sun 0.3,1,0.15",
     topic::general | topic::tracing | topic::camera | topic::lights | topic::objects | topic::pose, true, run_audit},
    {"check", "Look for faults in a kernel that you wrote or edited",
     "gnomon check --kernel mine.cl --size 333x222 --work-group 16x16",
     scene_topics | topic::launch | topic::picture | topic::check, true, run_check},
    {"sun", "Add up hours of direct sun, open sky and irradiation, at points or on a grid",
     "gnomon sun site.glb --place 48.14,11.58 --date 2026-12-21 --on Garden --without Tower --report sun.html",
     topic::general | topic::tracing | topic::objects | topic::pose | topic::study | topic::sun, true, run_sun},
    {"bench", "Measure the speed of a device on a scene",
     "gnomon bench model.glb --size 1920x1080", frame_topics | topic::bench, true, run_bench},
    {"info", "Say what a file holds", "gnomon info model.obj", topic::general | topic::pose | topic::info, true, run_info},
    {"devices", "List every OpenCL device and its limits", "gnomon devices --json", topic::general, false, run_devices},
    {"doctor", "Check drivers, GL and the routes, and print a report fit for a bug tracker",
     "gnomon doctor > report.txt", topic::general, false, run_doctor},
    {"manual", "Print the man page, or a shell's completion",
     "gnomon manual --format bash > ~/.local/share/bash-completion/completions/gnomon", topic::manual, false, run_manual},
});
// clang-format on

}  // namespace

std::span<const CommandInfo> all_commands() {
    return commands;
}

}  // namespace gnomon
