#include "tests/support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "engine/support/error.h"
#include "engine/support/files.h"

namespace gnomon::test {

bool is_installed(const std::string& program) {
    return Process({"sh", "-c", "command -v \"$0\"", program}).status() == 0;
}

Process::Process(const Words& command, const Words& environment) {
    Words words = {"env", "-C", folder_.path().string()};
    words.insert(words.end(), environment.begin(), environment.end());
    words.insert(words.end(), command.begin(), command.end());
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, logs_.write("output", "").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, logs_.write("messages", "").c_str(), O_WRONLY, 0);
    const int error = posix_spawnp(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) fail("cannot start {}", command.front());
}

Process::~Process() {
    if (has_ended()) return;
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
}

bool Process::has_ended() {
    int how = 0;
    if (!status_ && waitpid(id_, &how, WNOHANG) == id_) {
        status_ = WIFEXITED(how) ? WEXITSTATUS(how) : 128 + WTERMSIG(how);
    }
    return status_.has_value();
}

int Process::status() {
    if (!eventually([this] { return has_ended(); })) fail("the program does not end: {}", messages());
    return status_.value_or(-1);
}

std::string Process::output() const {
    return read_file(logs_ / "output");
}

std::string Process::messages() const {
    return read_file(logs_ / "messages");
}

bool Process::left_files() const {
    return !std::filesystem::is_empty(folder_.path());
}

}  // namespace gnomon::test
