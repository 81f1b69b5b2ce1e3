// What the watched variant of a user's kernel is asked, and what it writes down.
#pragma once

#include "kernels/shared.h"

#define ELEMENT_REAL 0
#define ELEMENT_SIGNED 1
#define ELEMENT_UNSIGNED 2
#define ELEMENT_BOOL 3

#define MAX_ELEMENTS 16
// A ray's record has its origin, direction, start and end, the distance of its hit, and its transmittance.
#define RAY_VALUES 12

// Stands for no call, no pixel or no component.
#define NOT_ASKED 0xffffffffU

// What a user's `printf` prints before its own text, so that the host can tell one call's output from the next.
#define PRINT_MARK "\x1e"

SHARED_BEGIN

SHARED_STRUCT(WatchQuery) {
    uint2 picture;
    uint2 pinned;    // the work-item whose calls are logged
    uint capacity;   // of its log
    uint shown;      // the call whose last value every work-item writes to a map
    uint component;  // the one that the map gets; otherwise it gets the first three
    uint unused;
};

// A log's first record holds only the number of calls, in `count`.
SHARED_STRUCT(WatchRecord) {
    uint call;
    uint type;
    uint count;
    uint unused;
    uint2 elements[MAX_ELEMENTS];  // the bits of a float, or the low and high half of an integer
};

SHARED_END
