#include "tests/app/user.h"

#include <fmt/format.h>
#include <stb_image.h>

#include <cstring>

#include "app/viewer/copy_command.h"
#include "engine/formats/npy.h"
#include "engine/support/files.h"
#include "tests/support/process.h"
#include "tests/support/program.h"

namespace gnomon::test {

Answer User::type(const std::string& line) const {
    const std::string script = fmt::format("PATH={}:$PATH; cd {} && {}",
                                           shell_word(std::filesystem::path(tested_program()).parent_path().string()),
                                           shell_word(folder.path().string()), line);
    Process shell({"sh", "-c", script}, {"XDG_CONFIG_HOME=" + (folder / "config").string()});
    const int status = shell.status();
    return {status, shell.output(), shell.messages()};
}

Answer User::run(const std::string& line) const {
    Answer answer = type(line);
    EXPECT_EQ(answer.status, 0) << line << '\n' << answer.messages;
    return answer;
}

std::vector<float> User::values_in(const std::string& name) const {
    const std::string bytes = read_file(folder / name);
    const std::string_view data = parse_npy(bytes).data;
    std::vector<float> values(data.size() / sizeof(float));
    std::memcpy(values.data(), data.data(), values.size() * sizeof(float));
    return values;
}

std::vector<uint8_t> User::pixels_in(const std::string& name) const {
    int width = 0;
    int height = 0;
    uint8_t* loaded = stbi_load((folder / name).c_str(), &width, &height, nullptr, 4);
    std::vector<uint8_t> pixels(loaded, loaded + std::ptrdiff_t{4} * width * height);
    stbi_image_free(loaded);
    return pixels;
}

}  // namespace gnomon::test
