// No kernel kills or hangs a command.
#include <fmt/format.h>

#include <csignal>
#include <fstream>
#include <iterator>
#include <sstream>

#include "engine/support/files.h"
#include "tests/app/user.h"
#include "tests/support/process.h"
#include "tests/support/program.h"

namespace gnomon::test {
namespace {

using testing::HasSubstr;

class FaultyKernels : public User {
protected:
    FaultyKernels() {
        folder.write("faulty.cl", R"(
kernel void faulty(volatile global float4* image, uint2 size, int shift /* 0, from 0 to 9999 */, int spins /* 0, from 0 to 1 */) {
    if (get_global_id(0) + get_global_id(1) == 0) image[shift] = 1;
    while (spins) image[1] = 2;
})");
    }

    std::string failure_of(const std::string& line) const {
        const Answer answer = type(line);
        EXPECT_EQ(answer.status, 1) << line;
        EXPECT_EQ(answer.output, "");
        EXPECT_FALSE(std::filesystem::exists(folder / "a.png"));
        EXPECT_THAT(answer.messages, testing::Not(HasSubstr("driver")));
        return answer.messages;
    }
};

TEST_F(FaultyKernels, EveryCommandNamesAWritePastThePicture) {
    for (const char* command : {"render -o a.png", "bench", "tune --no-store"}) {
        EXPECT_THAT(failure_of(fmt::format("gnomon {} --json --size 16x8 --kernel faulty.cl --set shift=130", command)),
                    HasSubstr("past the end of the buffer \"image\", which has 128 elements of 16 bytes"));
    }
}

TEST_F(FaultyKernels, NoOtherDeviceTakesOver) {
    const std::string messages = failure_of(
        "POCL_DEVICES='pthread pthread' gnomon render -o a.png --device all --size 16x8 --kernel faulty.cl --set "
        "spins=1 "
        "--time-limit 0.2");
    EXPECT_THAT(messages, HasSubstr("faulty made no progress for 0.2 s"));
}

TEST_F(FaultyKernels, AnEarlyReturnInAnEditedKernelIsNotBlamedOnTheDriver) {
    std::string source = read_file(GNOMON_KERNELS "/film/develop.cl");
    folder.write("mine/develop.cl", source.insert(source.find("COUNT_COMPLETION"), "if (ITEM.y > 5) return;"));
    EXPECT_THAT(failure_of("gnomon render -o a.png --size 64x64 --samples 1 --kernels mine"),
                HasSubstr("develop did not run to its end"));
}

/// The fields of /proc/ID/stat that follow the name, or none if the process is gone.
Words status_fields(const std::filesystem::path& process) {
    std::string line;
    std::getline(std::ifstream(process / "stat"), line);
    std::istringstream fields(line.substr(line.rfind(')') + 1));
    return {std::istream_iterator<std::string>(fields), {}};
}

TEST_F(FaultyKernels, TheWorkerEndsWithAProgramThatIsKilled) {
    const std::string kernel = folder / "faulty.cl";
    run("gnomon render -o a.npy --size 16x8 --kernel faulty.cl");  // so that nothing is left to compile
    Process program({tested_program(), "render", "-o", "a.npy", "--size", "16x8", "--kernel", kernel, "--set",
                     "spins=1", "--time-limit", "1000"});
    enum Field : uint8_t { state = 0, parent = 1, group = 2, user_ticks = 11 };
    std::filesystem::path worker;
    ASSERT_TRUE(eventually([&] {
        for (const std::filesystem::path& process : std::filesystem::directory_iterator("/proc")) {
            const Words fields = status_fields(process);
            if (fields.size() > user_ticks && std::stoi(fields[parent]) == program.id() &&
                std::stoi(fields[user_ticks]) > 70)
                worker = process;
        }
        return !worker.empty();
    }));
    // Ctrl-C goes to the program's process group.
    EXPECT_EQ(status_fields(worker).at(group), worker.filename());
    kill(program.id(), SIGKILL);
    EXPECT_TRUE(eventually([&] {
        const Words fields = status_fields(worker);
        return fields.empty() || fields[state] == "Z";
    }));
}

}  // namespace
}  // namespace gnomon::test
