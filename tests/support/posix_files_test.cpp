// The tests of files that take fork, limits, links, or renaming over an open file.
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "engine/platform/worker.h"
#include "engine/support/files.h"
#include "tests/support/scratch.h"

namespace gnomon::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

TEST(Files, AConfinedProcessChangesOnlyItsOwnFolderAndOpensNoSocket) {
    const Scratch folder;
    const fs::path kept = folder.write("kept.txt", "mine");
    fs::create_directory(folder / "own");
    constexpr int unsupported = 2;
    const pid_t child = fork();
    if (child == 0) {
        if (!platform::confine_to(folder / "own")) _exit(unsupported);
        std::ofstream(folder / "own/new.txt") << read_file(kept) << std::flush;
        std::ofstream(folder / "new.txt") << "theirs" << std::flush;
        std::ofstream(kept) << "theirs" << std::flush;
        unlink(kept.c_str());
        _exit(socket(AF_UNIX, SOCK_STREAM, 0) < 0 ? 0 : 1);
    }
    int status = 0;
    waitpid(child, &status, 0);
    if (WEXITSTATUS(status) == unsupported) GTEST_SKIP() << "this system has no Landlock";
    EXPECT_EQ(status, 0);
    EXPECT_EQ(read_file(folder / "own/new.txt"), "mine");
    EXPECT_EQ(read_file(kept), "mine");
    EXPECT_FALSE(fs::exists(folder / "new.txt"));
}

TEST(Files, AWriteThatRunsOutOfRoomKeepsTheOldFile) {
    const Scratch folder;
    const fs::path file = folder.write("scene.toml", "old");
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit small{100, before.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    const std::string message = error_of([&] { write_file(file, std::string(100'000, 'x')); });
    setrlimit(RLIMIT_FSIZE, &before);

    EXPECT_THAT(message, HasSubstr("scene.toml"));
    EXPECT_EQ(read_file(file), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(Files, AKillDuringAWriteLeavesOneVersionWhole) {
    const Scratch folder;
    const std::array versions{std::string(1 << 20, 'a'), std::string(1 << 19, 'b')};
    const fs::path file = folder.write("scene.toml", versions[0]);
    for (useconds_t wait = 0; wait < 20'000; wait += 1000) {
        const pid_t writer = fork();
        if (writer == 0) {
            for (size_t turn = 1;; ++turn) write_file(file, versions.at(turn % 2));
        }
        ASSERT_GT(writer, 0);
        usleep(wait);
        kill(writer, SIGKILL);
        waitpid(writer, nullptr, 0);
        EXPECT_EQ(std::count(versions.begin(), versions.end(), read_file(file)), 1) << wait;
    }
}

TEST(Files, AFileThatIsReplacedMeanwhileIsReadWhole) {
    const Scratch folder;
    const fs::path file = folder.write("store", "short");
    const std::jthread replacer([&](const std::stop_token& stop) {
        for (int turn = 0; !stop.stop_requested(); ++turn) {
            std::ofstream(folder / "next") << (turn % 2 == 0 ? "a much longer one" : "short");
            fs::rename(folder / "next", file);
        }
    });
    for (int i = 0; i < 20'000; ++i) ASSERT_THAT(read_file(file), testing::AnyOf("short", "a much longer one"));
}

TEST(Files, WritingKeepsLinksAndPermissions) {
    const Scratch folder;
    const fs::path file = folder.write("real", "old");
    fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink("real", folder / "link");
    write_file(folder / "link", "new");
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(read_file(file), "new");
    EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

}  // namespace
}  // namespace gnomon::test
