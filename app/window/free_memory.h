#pragma once

namespace gnomon {

/// Hands what the program has freed back to the system. glibc otherwise keeps most of it, so a window that stays open
/// would hold as much as its largest scene, tree or compilation ever took.
void return_free_memory();

}  // namespace gnomon
