#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace gnomon::test {

/// A sound file, in parts that are damaged one at a time.
struct Seed {
    std::string name;
    std::vector<std::string> parts;
    /// Puts the parts together, so that the sizes in a container stay right. Without it there is one part.
    std::function<std::string(const std::vector<std::string>&)> join;
    /// Another file that leads to this one, and is opened in its place.
    std::string opened_through;
};

/// By parser.
std::map<std::string, std::vector<Seed>> make_seeds();

/// The files that the seeds refer to, by name.
std::map<std::string, std::string> make_neighbours();

}  // namespace gnomon::test
