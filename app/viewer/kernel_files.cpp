#include "app/viewer/kernel_files.h"

#include "app/desktop/recent_files.h"
#include "engine/platform/files.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/user_folders.h"

namespace gnomon {
namespace {

namespace fs = std::filesystem;

/// Returns false, and writes nothing, if anything has that name.
bool write_if_absent(const fs::path& file, std::string_view text) {
    std::error_code error;
    fs::create_directories(file.parent_path(), error);
    if (error) fail("The folder {} cannot be made: {}.", file.parent_path().string(), error.message());
    const platform::FolderLock lock(file.parent_path());
    if (fs::exists(fs::symlink_status(file, error))) return false;
    write_file(file, text);
    return true;
}

}  // namespace

fs::path own_kernels_folder() {
    return data_folder() / "kernels";
}

void open_kernel(ViewerState& state, const fs::path& file) {
    if (std::error_code unknown; !fs::is_regular_file(file, unknown))
        fail("{} {}.", file.string(), fs::exists(file, unknown) ? "is not a file" : "does not exist");
    const fs::path before = state.editor.settings().kernel.file;
    state.editor.change([&](Settings& settings) {
        if (std::error_code unknown; !fs::equivalent(file, before, unknown))
            settings.kernel = {.file = fs::absolute(file)};
        settings.view = View::kernel;
        if (settings.compare && is_users(*settings.compare)) settings.compare.reset();
    });
    state.files.recent = note_recent_file(file);
    state.workspace.tab = "Kernel";
    state.workspace.probe.pin.reset();
    state.workspace.kernel.seen.clear();
    state.workspace.kernel.only_call.reset();
}

void open_new_kernel(ViewerState& state) {
    fs::path file = own_kernels_folder() / "kernel.cl";
    for (int number = 2; !write_if_absent(file, starter_kernel()); ++number)
        file.replace_filename(fmt::format("kernel-{}.cl", number));
    open_kernel(state, file);
    state.workspace.message = "Wrote " + file.string();
}

void open_example(ViewerState& state, const ExampleKernel& example) {
    const fs::path file = (own_kernels_folder() / example.path).lexically_normal();
    write_if_absent(file, example.text);
    open_kernel(state, file);
    state.workspace.message = read_file(file) == example.text
                                  ? "This copy is yours to edit"
                                  : "This is your edited copy. Delete its file to get the original again";
}

void close_kernel(ViewerState& state) {
    const fs::path before = state.editor.settings().kernel.file;
    state.editor.change([](Settings& settings) { settings.kernel = {}; });
    follow_kernel_file(state, before);
}

void follow_kernel_file(ViewerState& state, const fs::path& before) {
    if (state.editor.settings().kernel.file == before) return;
    state.editor.change([](Settings& settings) {
        if (!settings.kernel.file.empty()) {
            settings.view = View::kernel;
            return;
        }
        if (is_users(settings.view)) settings.view = View::shaded;
        if (is_users(settings.compare.value_or(View::shaded)) || settings.compare == settings.view)
            settings.compare.reset();
    });
}

}  // namespace gnomon
