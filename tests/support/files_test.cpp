#include "engine/support/files.h"

#include <gmock/gmock.h>

#include <optional>

#include "engine/platform/files.h"
#include "tests/support/scratch.h"

namespace gnomon::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(Files, ReadsBackWhatWasWritten) {
    const Scratch folder;
    const std::string bytes("a\0b\r\n{}", 7);
    EXPECT_EQ(read_file(folder.write("é {}.bin", bytes)), bytes);
}

TEST(Files, ErrorsNameTheFileAndTheCause) {
    const Scratch folder;
    EXPECT_THAT(error_of([&] { read_file(folder / "gone.obj"); }), AllOf(HasSubstr("gone.obj"), HasSubstr("No such")));
    EXPECT_THAT(error_of([&] { read_file(folder.path()); }), HasSubstr("is a folder"));
    EXPECT_THAT(error_of([&] { write_file(folder / "no/x.png", "x"); }), HasSubstr("no/x.png"));
    EXPECT_THAT(error_of([&] { require_writable(folder / "no/x.png"); }), HasSubstr("no/x.png"));
}

TEST(Files, AFolderHasOneLockEvenWithinAThread) {
    const Scratch folder;
    const auto is_taken = [&] { return platform::FolderLock(folder.path(), std::try_to_lock).is_taken(); };
    std::optional<platform::FolderLock> lock(folder.path());
    EXPECT_TRUE(is_taken());
    EXPECT_FALSE(platform::FolderLock(Scratch().path(), std::try_to_lock).is_taken());
    lock.reset();
    EXPECT_FALSE(is_taken());
}

}  // namespace
}  // namespace gnomon::test
