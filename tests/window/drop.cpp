#include "tests/window/drop.h"

#include <fmt/format.h>

#include <array>
#include <memory>

#include "engine/support/error.h"
#include "tests/support/process.h"
// Last, as its macros would spoil the others.
#include <X11/Xlib.h>

namespace gnomon::test {

void drop_files(unsigned long window, const std::vector<std::filesystem::path>& files) {
    std::string list;
    for (const std::filesystem::path& file : files) {
        list += "file://";
        for (const char byte : file.string())
            list += byte == '/' ? "/" : fmt::format("%{:02X}", static_cast<uint8_t>(byte));
        list += "\r\n";
    }
    const std::unique_ptr<::Display, int (*)(::Display*)> owner(XOpenDisplay(nullptr), XCloseDisplay);
    ::Display* display = owner.get();
    if (display == nullptr) fail("there is no display to drop files on");
    const auto atom = [&](const char* name) { return XInternAtom(display, name, False); };
    const Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);
    const auto tell = [&](const char* message, const std::array<unsigned long, 5>& words) {
        XEvent event{.xclient = {.type = ClientMessage, .window = window, .message_type = atom(message), .format = 32}};
        std::copy(words.begin(), words.end(), event.xclient.data.l);
        XSendEvent(display, window, False, NoEventMask, &event);
    };
    constexpr unsigned long version = 5;
    tell("XdndEnter", {source, version << 24U, atom("text/uri-list")});
    tell("XdndPosition", {source, 0, 20U << 16U | 20U, CurrentTime, atom("XdndActionCopy")});
    tell("XdndDrop", {source, 0, CurrentTime});

    XEvent event{};
    if (!eventually([&] { return XCheckTypedEvent(display, SelectionRequest, &event) != False; })) {
        fail("the window never asked for the dropped files");
    }
    const XSelectionRequestEvent asked = event.xselectionrequest;
    XChangeProperty(display, asked.requestor, asked.property, asked.target, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(list.data()), static_cast<int>(list.size()));
    event.xselection = {SelectionNotify, 0,         True, display, asked.requestor, asked.selection, asked.target,
                        asked.property,  asked.time};
    XSendEvent(display, asked.requestor, False, NoEventMask, &event);
    // The window answers the source, which has to be there for that.
    eventually([&] {
        return XCheckTypedEvent(display, ClientMessage, &event) != False &&
               event.xclient.message_type == atom("XdndFinished");
    });
}

}  // namespace gnomon::test
