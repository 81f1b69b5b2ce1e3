#include "tests/present/virtual_display.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>

#include "engine/support/error.h"

namespace gnomon::test {
namespace {

/// The server picks a free display, and writes its number to `report` once it takes clients.
pid_t start_server(Size screen, int report) {
    const std::string geometry = fmt::format("{}x{}x24", screen.width, screen.height);
    const std::string report_name = std::to_string(report);
    const pid_t server = fork();
    if (server != 0) return server;
    prctl(PR_SET_PDEATHSIG, SIGTERM);  // a test that crashes leaves no server behind
    fcntl(report, F_SETFD, 0);
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);  // Xvfb complains about each display that is taken
    execlp("Xvfb", "Xvfb", "-displayfd", report_name.c_str(), "-screen", "0", geometry.c_str(), "-nolisten", "tcp",
           "-noreset", nullptr);
    _exit(EXIT_FAILURE);
}

std::string read_line(int file) {
    std::string line;
    for (char letter = 0; read(file, &letter, 1) == 1 && letter != '\n';) line += letter;
    return line;
}

void stop(pid_t server) {
    if (server <= 0) return;
    kill(server, SIGTERM);
    waitpid(server, nullptr, 0);
}

}  // namespace

VirtualDisplay::VirtualDisplay(Size screen) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) fail("cannot make a pipe to Xvfb");
    server_ = start_server(screen, ends[1]);
    close(ends[1]);
    const std::string number = read_line(ends[0]);
    close(ends[0]);
    if (number.empty()) {
        stop(server_);
        fail("Xvfb did not start. Install the package xvfb.");
    }
    name_ = ":" + number;
    if (const char* former = std::getenv("DISPLAY")) former_name_ = former;
    setenv("DISPLAY", name_.c_str(), 1);
    // GLFW 3.4 would otherwise open its windows on the user's Wayland desktop.
    unsetenv("WAYLAND_DISPLAY");
    setenv("XDG_SESSION_TYPE", "x11", 1);
}

VirtualDisplay::~VirtualDisplay() {
    stop(server_);
    if (former_name_) {
        setenv("DISPLAY", former_name_->c_str(), 1);
    } else {
        unsetenv("DISPLAY");
    }
}

}  // namespace gnomon::test
