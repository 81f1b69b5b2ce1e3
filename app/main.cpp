#include <cstdio>

#include "app/commands/command_line.h"
#include "engine/compute/isolation.h"
#include "engine/formats/assimp/trial.h"
#include "engine/platform/process.h"

namespace {

enum ExitStatus : uint8_t { done = 0, failed = 1, wrong_usage = 2 };

ExitStatus complain(const char* message, ExitStatus status) {
    std::fprintf(stderr, "gnomon: %s\n", message);
    if (status == wrong_usage) std::fputs("Add --help to see the options.\n", stderr);
    gnomon::platform::show_last_words(message);
    return status;
}

}  // namespace

int main(int argc, char** argv) {
    gnomon::enable_workers(argc, argv);
    gnomon::enable_trial_imports(argc, argv);
    gnomon::platform::prepare_console();
    try {
        if (const auto invocation = gnomon::parse_command_line({argv + 1, argv + argc})) {
            invocation->command->run(invocation->options);
        }
        return std::fflush(stdout) == 0 ? done : complain("cannot write to standard output", failed);
    } catch (const gnomon::UsageError& error) {
        return complain(error.what(), wrong_usage);
    } catch (const std::bad_alloc&) {
        return complain("out of main memory; try a smaller scene or picture", failed);
    } catch (const std::exception& error) {
        return complain(error.what(), failed);
    }
}
