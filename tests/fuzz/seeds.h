#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace gnomon::test {

/// A valid file, in parts that are mutated one at a time.
struct Seed {
    std::string name;
    std::vector<std::string> parts;
    /// Joins the parts, so that the sizes in a container stay right. If this is empty, there is one part.
    std::function<std::string(const std::vector<std::string>&)> join;
    /// Another file that refers to this one, and is opened in its place.
    std::string opened_through;
};

/// The seeds for each parser.
std::map<std::string, std::vector<Seed>> make_seeds();

/// The files that the seeds refer to, by name.
std::map<std::string, std::string> make_neighbours();

}  // namespace gnomon::test
