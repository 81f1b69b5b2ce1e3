#include "engine/formats/assimp/guards.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "engine/formats/limits.h"
#include "engine/formats/text/text_reader.h"

namespace gnomon::imported {
namespace {

[[noreturn]] void run_as_child(const std::function<void()>& import) {
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    const rlimit seconds{limits::import_seconds, limits::import_seconds + 1};
    setrlimit(RLIMIT_CPU, &seconds);
    for (const int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGXCPU}) std::signal(signal, SIG_DFL);
    close(STDERR_FILENO);
    try {
        import();
    } catch (...) {
        // The real run meets the same error, and reports it.
    }
    _exit(0);
}

void next_row(TextReader& reader) {
    while (!reader.has_word() && !reader.at_end()) reader.next_line();
}

}  // namespace

void rehearse(const Input& input, const std::function<void()>& import) {
    if (input.bytes.size() > limits::rehearsed_bytes) return;
    const pid_t child = fork();
    if (child == 0) run_as_child(import);
    int status = 0;
    try {
        while (child > 0 && waitpid(child, &status, WNOHANG) == 0) {
            input.progress.report(0, "Importing");
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        }
    } catch (...) {
        kill(child, SIGKILL);
        waitpid(child, &status, 0);
        throw;
    }
    if (!WIFSIGNALED(status)) return;
    if (WTERMSIG(status) == SIGXCPU) fail("assimp did not finish reading it in {} seconds", limits::import_seconds);
    fail("assimp crashes on it: it is damaged, or its nodes form a cycle");
}

void check_off(std::string_view bytes) {
    TextReader reader(bytes, bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    next_row(reader);
    const std::string_view keyword = TextReader(reader).word();
    if (keyword.ends_with("OFF")) reader.word();
    const auto count = [&] {
        next_row(reader);
        return reader.number();
    };
    if (keyword.ends_with("nOFF")) count();
    const double vertices = count();
    const double faces = count();
    for (int64_t row = 0; static_cast<double>(row) < vertices + faces; ++row) {
        reader.next_line();
        next_row(reader);
        if (reader.at_end()) {
            reader.refuse("the header promises {} vertices and {} faces; the file may have been cut short", vertices,
                          faces);
        }
        if (static_cast<double>(row) < vertices) continue;
        for (int64_t corners = reader.integer(); corners > 0; --corners) {
            const double index = reader.number();
            if (index >= 0 && index < vertices) continue;
            reader.refuse("the index {} is out of range: there are {} vertices, counted from 0", index, vertices);
        }
    }
}

}  // namespace gnomon::imported
