#include "app/ui/state/example_kernels.h"

#include <vector>

#include "engine/support/embedded.h"
#include "engine/support/error.h"
#include "engine/support/text.h"

namespace gnomon {

std::span<const EmbeddedFile> example_kernel_files();

namespace {

constexpr std::string_view starter_path = "starter.cl";

/// The comment at the top has the title on its first line, and then the description.
ExampleKernel described(const EmbeddedFile& file) {
    ExampleKernel example{file.name, file.bytes, std::string(file.name)};
    for (const std::string_view line : split(file.bytes, '\n')) {
        if (!line.starts_with("//") || (line.size() <= 3 && !example.help.empty())) break;
        const std::string_view words = trimmed(line.substr(2, line.find('\r') - 2));
        if (line.data() == file.bytes.data()) {
            example.title = words;
        } else {
            example.help.append(example.help.empty() ? "" : " ").append(words);
        }
    }
    return example;
}

std::vector<ExampleKernel> embedded_examples(bool are_lessons) {
    std::vector<ExampleKernel> examples;
    for (const EmbeddedFile& file : example_kernel_files()) {
        if (file.name != starter_path && file.name.starts_with("lessons/") == are_lessons)
            examples.push_back(described(file));
    }
    return examples;
}

}  // namespace

std::span<const ExampleKernel> example_kernels() {
    static const std::vector<ExampleKernel> examples = embedded_examples(false);
    return examples;
}

std::span<const ExampleKernel> lesson_kernels() {
    static const std::vector<ExampleKernel> lessons = embedded_examples(true);
    return lessons;
}

std::string_view starter_kernel() {
    for (const EmbeddedFile& file : example_kernel_files()) {
        if (file.name == starter_path) return file.bytes;
    }
    fail("This copy of Gnomon was built without assets/kernels/{}.", starter_path);
}

}  // namespace gnomon
