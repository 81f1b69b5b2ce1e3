#include <algorithm>

#include "app/commands/commands.h"
#include "app/viewer/screen_check.h"
#include "engine/compute/drivers.h"
#include "engine/platform/machine.h"
#include "engine/platform/user.h"
#include "engine/render/device/render_device.h"
#include "engine/render/film/open_image_denoise.h"
#include "engine/results/json.h"
#include "engine/support/files.h"
#include "engine/support/text.h"
#include "engine/support/user_folders.h"

namespace gnomon {
namespace {

namespace fs = std::filesystem;

/// Only `failed` keeps Gnomon from drawing anything.
enum class Status : uint8_t { ok, note, failed };
constexpr std::array<std::string_view, 3> status_names{"ok", "note", "failed"};

struct Diagnosis {
    std::string subject;
    Status status;
    std::string detail;
};
using Diagnoses = std::vector<Diagnosis>;

void check_build(Diagnoses& diagnoses) {
    diagnoses.push_back(
        {"Gnomon", Status::ok,
         fmt::format("{}, {} MPI, {} Open Image Denoise", GNOMON_VERSION, GNOMON_HAS_MPI ? "with" : "without",
                     has_open_image_denoise() ? "with" : "without")});
    diagnoses.push_back({"system", Status::ok, platform::system_name()});
}

/// Builds a BVH around one sphere, and traces a ray whose hit is known.
void try_tracing(const Device& device) {
    const Context context(require_usable(device));
    RenderDevice render_device(context);
    render_device.set_builder(Builder::device);
    render_device.set_scene({.objects = {{"ball", {dvec3(-1), dvec3(1)}}}, .spheres = {{}}, .materials = {{}}});
    const shared::RayRecord ray{{0, 0, 5, 0}, {0, 0, -1, HUGE_VALF}};
    const float distance = render_device.trace({&ray, 1}, RayQuery::nearest).front().t;
    if (!(std::abs(distance - 4) < 1e-4F))
        fail("a test ray hit at {} and not at 4, so the driver computes wrongly; update it", distance);
}

/// Returns the devices that work.
std::vector<Device> check_devices(Diagnoses& diagnoses) {
    std::vector<Device> all;
    try {
        all = list_devices();
        for (const std::string& problem : driver_problems()) diagnoses.push_back({"driver", Status::note, problem});
    } catch (const Error& error) {
        diagnoses.push_back({"OpenCL", Status::failed, error.what()});
    }
    std::vector<Device> working;
    for (const Device& device : all) {
        Diagnosis diagnosis{fmt::format("device {}", device.index), Status::ok,
                            fmt::format("{} ({}, {}), {}, driver {}", device.name, name_of(device.kind),
                                        bytes_text(device.global_memory), device.version, device.driver)};
        try {
            try_tracing(device);
            working.push_back(device);
        } catch (const Error& error) {
            diagnosis = {diagnosis.subject, Status::note, fmt::format("{}: {}", diagnosis.detail, error.what())};
        }
        diagnoses.push_back(diagnosis);
    }
    if (!all.empty() && working.empty())
        diagnoses.push_back(
            {"OpenCL", Status::failed,
             fmt::format("no device can trace. To run on the CPU, install {}.", platform::packages().cpu_opencl)});
    return working;
}

void check_gpu_drivers(std::span<const Device> devices, Diagnoses& diagnoses) {
    const std::set<uint32_t> present = platform::gpu_vendors();
    for (const GpuMaker& maker : gpu_makers()) {
        const auto drives_it = [&](const Device& device) {
            return device.kind == DeviceKind::gpu && device.pci_vendor == maker.pci_vendor;
        };
        if (!present.contains(maker.pci_vendor) || std::any_of(devices.begin(), devices.end(), drives_it)) continue;
        diagnoses.push_back(
            {"GPU", Status::note,
             fmt::format("there is one from {} with no working OpenCL driver. Install {}.", maker.name, maker.advice)});
    }
    if (std::none_of(devices.begin(), devices.end(),
                     [](const Device& device) { return device.kind == DeviceKind::gpu; })) {
        diagnoses.push_back(
            {"GPU", Status::note, "OpenCL has none, so Gnomon will be slow. A GPU needs its maker's OpenCL driver."});
    }
}

void check_window(std::span<const Device> devices, Diagnoses& diagnoses) {
    try {
        const ScreenCheck screen = check_screen(devices);
        diagnoses.push_back({"OpenGL", Status::ok, screen.gl});
        for (const RouteCheck& route : screen.routes) {
            diagnoses.push_back({fmt::format("device {} {}", route.device, name_of(route.route)),
                                 route.failure.empty() ? Status::ok : Status::note,
                                 route.failure.empty() ? "the test pattern came through" : route.failure});
        }
    } catch (const Error& error) {
        diagnoses.push_back({"OpenGL", Status::note, error.what()});
    }
}

void check_folder(const std::string& subject, const fs::path& folder, Diagnoses& diagnoses) {
    try {
        std::error_code reported_below;
        fs::create_directories(folder, reported_below);
        require_writable(folder / "check");
        diagnoses.push_back({subject, Status::ok, folder.string()});
    } catch (const Error& error) {
        diagnoses.push_back({subject, Status::note, fmt::format("nothing can be kept: {}", error.what())});
    }
}

}  // namespace

void run_doctor(const Options& options) {
    Diagnoses diagnoses;
    check_build(diagnoses);
    const std::vector<Device> devices = check_devices(diagnoses);
    check_gpu_drivers(devices, diagnoses);
    check_window(devices, diagnoses);
    check_folder("kernel cache", cache_folder(), diagnoses);
    check_folder("tuning", config_folder(), diagnoses);
    check_folder("recent files", state_folder(), diagnoses);

    std::vector<Json> list;
    for (const Diagnosis& diagnosis : diagnoses) {
        const std::string_view status = status_names.at(static_cast<size_t>(diagnosis.status));
        const std::string detail = without_home(diagnosis.detail);
        list.push_back(Json::object({{"subject", diagnosis.subject}, {"status", status}, {"detail", detail}}));
        if (!options.json) fmt::print("{:<8}{:<19}{}\n", status, diagnosis.subject, detail);
    }
    if (options.json) print_json({{"ok", !devices.empty()}, {"checks", list}});
    if (devices.empty()) fail("nothing can be drawn until there is a working OpenCL device");
}

}  // namespace gnomon
