#include <gmock/gmock.h>

#include <thread>

#include "app/desktop/desktop_window.h"
#include "app/desktop/picture_clipboard.h"
#include "engine/platform/files.h"
#include "engine/platform/gl_sharing.h"
#include "engine/platform/process.h"
#include "engine/platform/user.h"
#include "engine/platform/win32.h"
#include "engine/platform/worker.h"
#include "engine/support/files.h"
#include "engine/support/user_folders.h"
#include "tests/support/scratch.h"
#include "tests/support/variable.h"
// These headers need <windows.h> to be included first.
#define GLFW_EXPOSE_NATIVE_WIN32
#define GLFW_EXPOSE_NATIVE_WGL
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>

namespace gnomon::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

fs::path gnomon_program() {
    return fs::path(platform::own_executable()).replace_filename("gnomon.exe");
}

/// What cl_khr_gl_sharing asks for: the HGLRC, and the HDC of the window that it was made for.
void expect_properties_of(GLFWwindow* window) {
    const std::vector<cl_context_properties> properties = platform::gl_context_properties();
    ASSERT_THAT(properties, ElementsAre(0x2008, platform::property(glfwGetWGLContext(window)), 0x200B, testing::_));
    EXPECT_EQ(WindowFromDC(reinterpret_cast<HDC>(properties[3])), glfwGetWin32Window(window));
}

TEST(Windows, SharingNamesTheContextOfTheCallingThread) {
    const DesktopWindow window("Gnomon");
    expect_properties_of(window.handle());
    std::thread([&] {
        EXPECT_THAT(platform::gl_context_properties(), testing::IsEmpty());
        glfwMakeContextCurrent(window.offscreen());
        expect_properties_of(window.offscreen());
        glfwMakeContextCurrent(nullptr);
    }).join();
}

TEST(Windows, TheProgramHasAnIconAndAsksForTheDiscreteGpu) {
    HMODULE program = LoadLibraryExW(gnomon_program().c_str(), nullptr, DONT_RESOLVE_DLL_REFERENCES);
    ASSERT_NE(program, nullptr);
    EXPECT_NE(LoadImageW(program, L"GLFW_ICON", IMAGE_ICON, 32, 32, 0), nullptr);
    for (const char* name : {"NvOptimusEnablement", "AmdPowerXpressRequestHighPerformance"}) {
        const auto* value = reinterpret_cast<const DWORD*>(reinterpret_cast<void*>(GetProcAddress(program, name)));
        EXPECT_THAT(value, testing::Pointee(1U)) << name;
    }
}

TEST(Windows, APathsTextIsUtf8BothWays) {
    const std::string text = "é 模型 😀.glb";
    EXPECT_EQ(fs::path(text).native(), L"\u00E9 \u6A21\u578B \xD83D\xDE00.glb");
    EXPECT_EQ(fs::path(text).string(), text);
    EXPECT_EQ(fs::path("😀").native().size(), 2);
    EXPECT_EQ(fs::path("gr\xFCn caf\xE9").native(), L"gr\uFFFDn caf\uFFFD");
}

TEST(Windows, ANetworkPathIsRefusedWithTheWayOut) {
    EXPECT_THAT(error_of([] { expand_home(R"(\\server\share\a.glb)"); }), HasSubstr("drive letter"));
    EXPECT_EQ(expand_home(R"(\models\a.glb)"), R"(\models\a.glb)");
}

TEST(Windows, AChildGetsItsArgumentsAsTheyAre) {
    const Scratch folder;
    const std::string word = R"(模型 "a" \" %PATH% & b\)";
    EXPECT_FALSE(
        platform::PipedProcess({gnomon_program().string(), "render", "--view", word}, folder / "log").finish());
    EXPECT_THAT(read_file(folder / "log"), HasSubstr(word));
}

TEST(Windows, AProgramInTheWorkingFolderIsNotStarted) {
    const Scratch folder;
    fs::copy_file(gnomon_program(), folder / "planted.exe");
    const fs::path former = fs::current_path();
    fs::current_path(folder.path());
    EXPECT_FALSE(platform::PipedProcess({"planted", "--version"}, folder / "log").has_started());
    fs::current_path(former);
    const Variable path("PATH", folder.path().string());
    EXPECT_TRUE(platform::PipedProcess({"planted", "--version"}, folder / "log").finish());
}

TEST(Windows, AWordIsQuotedAsPowerShellReadsIt) {
    EXPECT_EQ(platform::quoted_for_shell(R"(C:\my 模型\a&b.glb)"), R"("C:\my 模型\a&b.glb")");
    EXPECT_EQ(platform::quoted_for_shell("$(calc) `n \"a\" ”"), "\"`$(calc) ``n \"\"a\"\" `”\"");
}

TEST(Windows, APictureIsOnTheClipboardAsABitmapAndAsPng) {
    const std::array<uint8_t, 8> red_over_blue{255, 0, 0, 255, 0, 0, 255, 255};
    copy_picture({1, 2}, red_over_blue);
    ASSERT_NE(OpenClipboard(nullptr), 0);
    const auto bytes_of = [](UINT format) {
        HANDLE memory = GetClipboardData(format);
        return memory != nullptr ? std::string(static_cast<const char*>(GlobalLock(memory)), GlobalSize(memory)) : "";
    };
    EXPECT_THAT(bytes_of(RegisterClipboardFormatW(L"PNG")), testing::StartsWith("\x89PNG"));
    EXPECT_EQ(bytes_of(CF_DIB).substr(sizeof(BITMAPINFOHEADER), 8), std::string("\xFF\0\0\xFF\0\0\xFF\xFF", 8));
    CloseClipboard();
}

TEST(Windows, AWriteWaitsForAReaderButNotForEver) {
    const Scratch folder;
    const fs::path file = folder.write("scene.toml", "old");
    std::FILE* reader = platform::open_file(file, "rb");
    EXPECT_THAT(error_of([&] { write_file(file, "new"); }), HasSubstr("scene.toml"));
    EXPECT_EQ(read_file(file), "old");
    const std::jthread closer([&] {
        Sleep(100);
        std::fclose(reader);
    });
    write_file(file, "new");
    EXPECT_EQ(read_file(file), "new");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(Windows, TwoSavesWithinASecondHaveDifferentStamps) {
    const Scratch folder;
    for (int turn = 0; turn < 3; ++turn) {
        const platform::FileStamp first = platform::stamp_of(folder.write("a.cl", "1"));
        Sleep(50);
        EXPECT_NE(platform::stamp_of(folder.write("a.cl", "2")), first);
    }
}

TEST(Windows, TheUsersFoldersAreInAppDataAndReportsHideTheName) {
    const Variable unset("XDG_CONFIG_HOME", "");
    const Variable home("USERPROFILE", "C:\\Users\\用户");
    const Variable local("LOCALAPPDATA", "C:\\Users\\用户\\AppData\\Local");
    EXPECT_EQ(without_home(config_folder().string()), "~\\AppData\\Local\\gnomon\\config");
    EXPECT_EQ(expand_home("~\\a.glb"), "C:\\Users\\用户\\a.glb");
}

}  // namespace
}  // namespace gnomon::test
