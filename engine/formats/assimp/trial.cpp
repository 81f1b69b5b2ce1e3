#include "engine/formats/assimp/trial.h"

#include "engine/formats/formats.h"
#include "engine/formats/limits.h"
#include "engine/platform/process.h"
#include "engine/platform/worker.h"
#include "engine/support/error.h"

namespace gnomon {
namespace {

constexpr std::string_view trial_argument = "--serve-as-trial";
bool can_start_trial = false;
bool is_trial = false;

}  // namespace

void enable_trial_imports(int argc, const char* const* argv) {
    can_start_trial = true;
    is_trial = argc == 3 && argv[1] == trial_argument;
    if (is_trial) platform::serve_trial([&] { read_model(argv[2]); });
}

void trial_import(const Input& input, const std::function<void()>& import) {
    if (is_trial) platform::serve_trial(import);
    if (input.bytes.size() > limits::trial_import_bytes) return;
    std::vector<std::string> command;
    if (can_start_trial) command = {platform::own_executable(), std::string(trial_argument), input.file.string()};
    const platform::Ending ending = platform::try_in_isolation(import, command, limits::import_seconds,
                                                               [&] { input.progress.report(0, "Importing"); });
    if (ending == platform::Ending::out_of_time)
        fail("assimp did not finish reading it in {} seconds", limits::import_seconds);
    if (ending == platform::Ending::crashed)
        fail(
            "assimp crashes on it: it may be damaged, have nodes that form a cycle, or hold something that assimp does "
            "not know");
}

}  // namespace gnomon
