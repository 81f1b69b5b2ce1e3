#include "tests/support/process.h"
#include "tests/windows/skip.h"

namespace gnomon::test {

bool is_installed(const std::string& /*program*/) {
    skip_test("it runs one of Linux's programs");
}

Process::Process(const Words& command, const Words& /*environment*/) {
    is_installed(command.front());
}

Process::~Process() = default;

int Process::status() {
    std::terminate();
}

std::string Process::output() const {
    std::terminate();
}

std::string Process::messages() const {
    std::terminate();
}

}  // namespace gnomon::test
